import type { Channel, Delivery } from '../../../../shared/archive'
import { MINUTE_MS } from '../../../../shared/duration'
import { type Problem, problemOf } from '../../../../shared/problem'
import { digest } from '../../../extract/digest'
import { alertOf } from '../../../publish/alerts/alert'
import { type Content, channelKey, type StoredDelivery } from '../../../store/archive/outbox'
import type { Store } from '../../../store/store'
import type { Engine } from '../../engine'
import { type RemoteChannel, send } from './channels'

/** A server stays, so it can wait for the scans under way and make one message of them all. */
export interface Gathering {
  isScanning(): boolean
}

const MOST_LISTED = 100
const FIRST_RETRY_MS = 5000
const LONGEST_RETRY_MS = 30 * MINUTE_MS

export function enqueue(store: Store, channels: Channel[], content: Content, nowMs: number): void {
  const alert = alertOf(store, content)
  if (alert) for (const channel of channels) store.outbox.add(channel, alert.subject, content, nowMs)
}

export const listDeliveries = (store: Store): Delivery[] =>
  store.outbox.latest(MOST_LISTED).map(({ seq, createdMs, sentMs, ...rest }) => ({
    ...rest,
    created: new Date(createdMs).toISOString(),
    state: sentMs === null ? 'waiting' : 'sent',
  }))

/** What waits for a channel that was taken away goes to the one put in its place, as when an address is corrected. */
export function redirectWaiting(store: Store, search: number | null, before: Channel[], after: Channel[]): void {
  const without = (some: Channel[], others: Channel[]) =>
    some.filter((each) => !others.some((other) => channelKey(other) === channelKey(each)))
  const added = without(after, before)
  for (const gone of without(before, after)) {
    const at = added.findIndex(({ kind }) => kind === gone.kind)
    store.outbox.redirect(search, gone, at < 0 ? undefined : added.splice(at, 1)[0])
  }
}

/** Null if it has arrived, or has nothing left to tell. */
async function attempt(
  engine: Engine,
  channel: RemoteChannel,
  delivery: StoredDelivery,
  signal: AbortSignal,
): Promise<Problem | null> {
  const { store, now } = engine
  const content = store.outbox.contentOf(delivery)
  if (!content) return null
  const alert = alertOf(store, content)
  if (!alert) {
    store.outbox.drop(delivery.key)
    return null
  }
  // First, so that a full disk stops a message whose arrival could not be noted, and which would go out at every poll.
  store.outbox.countTry(delivery.key)
  try {
    await send(engine, channel, alert, delivery, signal)
  } catch (error) {
    signal.throwIfAborted()
    store.outbox.markFailed(delivery.key, problemOf(error))
    return problemOf(error)
  }
  store.outbox.markSent(delivery.key, now())
  return null
}

/**
 * Sends what waits for one receiver, in order, unless another process is at it. After a failure the least tried goes
 * next, so that a message that is always refused holds up no other; a second failure means that the receiver is down.
 */
export async function deliverTo(engine: Engine, channel: RemoteChannel, signal: AbortSignal): Promise<Problem | null> {
  const { store, now } = engine
  const lock = store.tryLock(`outbox-${digest(channelKey(channel))}`)
  if (!lock) return null
  try {
    const queue = store.outbox.waitingFor(channel)
    const lastSeq = queue.at(-1)?.seq ?? 0
    let failure: { problem: Problem; tries: number } | undefined
    for (let next = queue.shift(); next; next = queue.shift()) {
      const problem = await attempt(engine, channel, next, signal)
      if (!problem) continue
      if (failure) break
      failure = { problem, tries: next.tries }
      queue.sort((one, other) => one.tries - other.tries)
    }
    if (failure)
      store.outbox.postpone(channel, lastSeq, now() + Math.min(FIRST_RETRY_MS * 2 ** failure.tries, LONGEST_RETRY_MS))
    return failure?.problem ?? null
  } finally {
    lock.release()
  }
}

export const receiversDue = ({ store, now }: Engine): RemoteChannel[] =>
  store.outbox.channelsDue(now()).filter((channel) => channel.kind !== 'desktop')
