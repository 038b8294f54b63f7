import { setImmediate as nextTurn } from 'node:timers/promises'
import { DAY_MS } from '../../shared/duration'
import type { Engine } from './engine'

const BATCH_SIZE = 200

/** Goes through the items that were first seen over `days` ago, in short transactions, and counts them. */
async function eachExpired(
  { store, now }: Engine,
  days: number,
  act: (seqs: number[]) => void,
  signal?: AbortSignal,
): Promise<number> {
  const beforeMs = now() - days * DAY_MS
  let total = 0
  for (let after: number | undefined = 0; after !== undefined && !signal?.aborted; await nextTurn()) {
    const from: number = after
    after = store.transaction(() => {
      const old = store.retention.after(from, BATCH_SIZE).filter(({ firstSeenMs }) => firstSeenMs < beforeMs)
      const seqs = old.filter(({ mayGo }) => mayGo).map(({ seq }) => seq)
      if (seqs.length > 0) act(seqs)
      total += seqs.length
      return old.at(-1)?.seq
    })
  }
  return total
}

export const countExpired = (engine: Engine, days: number): Promise<number> => eachExpired(engine, days, () => {})

/** Purges what the operator's retention, if there is one, no longer keeps. */
export async function purgeExpired(engine: Engine, signal?: AbortSignal): Promise<number> {
  const { store, now } = engine
  const days = store.settings.get('retentionDays')
  if (!days) return 0
  const count = await eachExpired(engine, days, (seqs) => store.retention.purge(seqs, now()), signal)
  while (!signal?.aborted && store.index.tidy()) await nextTurn()
  if (!signal?.aborted) store.settings.set('lastPurgeMs', now())
  return count
}

/** Once a day is enough. */
export async function purgeIfDue(engine: Engine, signal?: AbortSignal): Promise<void> {
  const sinceMs = engine.now() - (engine.store.settings.get('lastPurgeMs') ?? 0)
  if (Math.abs(sinceMs) >= DAY_MS) await purgeExpired(engine, signal)
}

/** Purges daily, until the function that it returns is called. A purge that fails is tried again within the hour. */
export function startPurging(engine: Engine, onFailure: (error: unknown) => void): () => Promise<void> {
  const stop = new AbortController()
  let running = Promise.resolve()
  const purge = () => {
    running = running.then(() => purgeIfDue(engine, stop.signal)).catch(onFailure)
  }
  const timer = setInterval(purge, DAY_MS / 24)
  purge()
  return () => {
    clearInterval(timer)
    stop.abort()
    return running
  }
}
