import { setImmediate as nextTurn } from 'node:timers/promises'
import { groupBy } from '../../../../shared/group-by'
import { problemOf } from '../../../../shared/problem'
import { describeTerm, type Filterable, filterReason, isFileReason, termOf } from '../../../extract/filter'
import type { StoredFilter, Unjudged } from '../../../store/archive/filters'
import type { Engine } from '../../engine'
import { sourceOf } from '../../sources/catalogue'
import type { IntakeOptions } from '../intake'
import type { Sifted } from './sieve'

export const reasonOf = (filter: StoredFilter): string =>
  `a filter for ${filter.source === null ? 'all sources' : 'this source'} excludes ${describeTerm(termOf(filter))}`

const wording = ({ title, text, author }: Filterable): Filterable => ({ title, text, author })

export async function siftInWorker(
  { pool }: Engine,
  filters: StoredFilter[],
  items: (Filterable & { source: number })[],
): Promise<Sifted> {
  if (filters.length === 0 || items.length === 0) return { catchers: [], misses: [], runaways: [] }
  return pool.run('sift', { filters, items: items.map((item) => ({ ...wording(item), source: item.source })) })
}

/** What their source files' filters say now of the items that wait for that, by `seq`. */
async function fileReasonsOf({ store, pool }: Engine, batch: Unjudged[]): Promise<Map<number, string | null>> {
  const reasons = new Map<number, string | null>()
  const due = batch.filter(({ isForFile, ownReason }) => isForFile && (ownReason === null || isFileReason(ownReason)))
  for (const [key, items] of groupBy(due, ({ source }) => source)) {
    const source = sourceOf(store.sources.byKey(key))
    if (!source) continue
    try {
      const verdicts = await pool.run('filter', { filter: source.filter ?? {}, items: items.map(wording) })
      for (const [at, verdict] of verdicts.entries()) reasons.set(items[at]?.seq ?? 0, filterReason(verdict))
    } catch (error) {
      if (problemOf(error).code !== 'rules-timed-out') throw error
      // The source's next scan meets the same pattern, and reports it.
      store.filters.giveUpOnFile(key)
    }
  }
  return reasons
}

/** Judges a batch of the items that wait, of one source or of all. Returns their number. */
export async function judgeBatch(engine: Engine, sourceKey?: number): Promise<number> {
  const { store, now } = engine
  const { version } = store.filters
  const batch = store.filters.next(sourceKey)
  const [first] = batch
  if (!first) return 0
  const filters = store.filters.applyingTo([...new Set(batch.map(({ source }) => source))])
  const { catchers, misses, runaways } = await siftInWorker(engine, filters, batch)
  const fileReasons = await fileReasonsOf(engine, batch)

  store.transaction(() => {
    for (const { id, problem } of runaways) {
      store.filters.switchOff(id, problem)
      const source = filters.find((filter) => filter.id === id)?.source ?? first.source
      store.log.add(source, now(), { level: 'warn', kind: 'state', message: `${problem.message} ${problem.fix}` })
    }
    if (runaways.length > 0 || store.filters.version !== version) return
    for (const { source, message } of misses)
      if (store.sources.byKey(source)) store.log.add(source, now(), { level: 'warn', kind: 'state', message })
    for (const [at, item] of batch.entries()) {
      if (!store.filters.take(item)) continue
      const catcher = catchers[at]
      const ownReason = fileReasons.get(item.seq)
      const verdict = { filter: catcher?.id ?? null, filterReason: catcher ? reasonOf(catcher) : null }
      const change = { ...((catcher || !item.stoppedHolder) && verdict), ...(ownReason !== undefined && { ownReason }) }
      store.withheld.amend(item.seq, change, now(), !!item.isFresh)
    }
  })
  return batch.length
}

/** Judges all that waits. False if `goesOn` stopped it first. */
export async function judgeWaiting(
  engine: Engine,
  { source, goesOn = () => true }: IntakeOptions = {},
): Promise<boolean> {
  for (let total = 0; goesOn(total); await nextTurn()) {
    const count = await judgeBatch(engine, source)
    if (count === 0) return true
    total += count
  }
  return false
}
