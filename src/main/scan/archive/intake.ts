import { setImmediate as nextTurn } from 'node:timers/promises'
import { codeOf, messageOf, ProblemError } from '../../../shared/problem'
import type { UnstudiedItem } from '../../store/archive/unstudied'
import type { Store } from '../../store/store'
import type { Engine } from '../engine'
import { startPolling } from '../polling'
import { analyse, type Studied } from './analysis'
import { dropHeldCounts } from './counting'
import { classifyTaken } from './curation/classifying'
import type { Study } from './study'

export interface IntakeOptions {
  /** Only what scans have stored or changed for this source. */
  source?: number
  /** Asked before each batch, with the number of items so far. */
  goesOn?(count: number): boolean
}

/** An item comes again whenever it changes, so each step replaces what it wrote. */
function commit(engine: Engine, items: UnstudiedItem[], studies: Study[]): void {
  const { store } = engine
  store.transaction(() => {
    const studied: Studied[] = []
    for (const [at, item] of items.entries()) {
      const study = studies[at]
      if (!study || !store.unstudied.claim(item)) continue
      if (item.isPurged) store.facts.forget(item.seq)
      else studied.push({ item, study })
    }
    const batch = analyse(store, studied)
    store.index.write(batch.map(({ item, study }) => ({ seq: item.seq, entry: study.entry })))
    classifyTaken(engine, batch)
    store.facts.announce(batch.filter(({ item }) => item.hasArrived).map(({ item }) => item.source))
  })
}

/** Lets an item that cannot be studied go on without its analysis, and says so in its source's log. */
function setAside({ store, now }: Engine, item: UnstudiedItem, error: unknown): void {
  store.transaction(() => {
    if (!store.unstudied.claim(item)) return
    store.facts.begin(item, item.sourceLanguage ?? item.declaredLanguage)
    store.copies.leave(item.seq, 0)
    store.stories.put(item.seq, null)
    store.facts.announce([item.source])
    const message = `“${item.title?.slice(0, 80) ?? 'An item'}” is stored, but could not be analysed: ${messageOf(error)}`
    store.log.add(item.source, now(), { level: 'warn', kind: 'state', message })
  })
}

const isFaultOfDatabase = (error: unknown): boolean =>
  error instanceof ProblemError ? error.problem.code === 'disk-full' : /^SQLITE_(?:BUSY|CORRUPT)/.test(codeOf(error))

async function takeBatch(engine: Engine, items: UnstudiedItem[]): Promise<void> {
  try {
    commit(engine, items, await engine.pool.study({ items }))
  } catch (error) {
    dropHeldCounts(engine.store)
    if (isFaultOfDatabase(error)) throw error
    // A worker that fails with no item at all is no item's fault.
    await engine.pool.study({ items: [] })
    for (const item of items) {
      if (items.length === 1) setAside(engine, item, error)
      else await takeBatch(engine, [item])
    }
  }
}

const lastTurns = new WeakMap<Store, Promise<unknown>>()

/** Callers take turns, a batch each, so that none studies what another has in hand. */
function takeNext(engine: Engine, source: number | undefined): Promise<number> {
  const { store } = engine
  const turn = (lastTurns.get(store) ?? Promise.resolve()).then(async () => {
    const items = store.unstudied.next(source)
    if (items.length > 0) await takeBatch(engine, items)
    return items.length
  })
  lastTurns.set(
    store,
    turn.catch(() => {}),
  )
  return turn
}

/** Analyses and indexes the items that wait for it. False if `goesOn` stopped it first. */
export async function takeIn(engine: Engine, { source, goesOn = () => true }: IntakeOptions = {}): Promise<boolean> {
  for (let total = 0; goesOn(total); await nextTurn()) {
    const count = await takeNext(engine, source)
    if (count === 0 && (source !== undefined || !engine.store.index.tidy())) return true
    total += count
  }
  return false
}

/** Takes in whatever comes to wait, from any process, until the function that it returns is called. */
export function startIntake(engine: Engine, onFailure: (error: unknown) => void): () => Promise<void> {
  return startPolling((signal) => takeIn(engine, { goesOn: () => !signal.aborted }), onFailure)
}
