import { LIMITS } from '../../../../shared/limits'
import { type Problem, ProblemError } from '../../../../shared/problem'
import { type Filterable, termOf, testOf } from '../../../extract/filter'
import type { StoredFilter } from '../../../store/archive/filters'
import { within } from '../../time-limit'

export interface Sifted {
  /** For each item, the first filter that catches it. */
  catchers: (StoredFilter | null)[]
  /** Patterns that ran out of time on one item, which they let through. */
  misses: { source: number; message: string }[]
  /** Patterns that ran out of time too often to go on with. */
  runaways: { id: number; problem: Problem }[]
}

/** For one pattern in one batch. */
const MOST_TIMEOUTS = 4

const tooSlow = (pattern: string) => `The filter /${pattern}/ took more than ${LIMITS.rulesMsPerPage / 1000} s`

const runaway = (pattern: string): Problem => ({
  code: 'filter-timed-out',
  message: `${tooSlow(pattern)} again and again, and is switched off.`,
  fix: 'Remove it, and add one that neither repeats a repeat, as (a+)+ does, nor begins with .*',
})

function endsInTime(filter: StoredFilter, work: () => void): boolean {
  try {
    if (filter.kind === 'regex') within(LIMITS.rulesMsPerPage, work, runaway(filter.value))
    else work()
    return true
  } catch (error) {
    // The engine's own stack can overflow too.
    if (error instanceof ProblemError || error instanceof RangeError) return false
    throw error
  }
}

/** Runs in a worker. A pattern goes on past a text that it runs away on, so no site's one text can switch it off. */
export function sift({ filters, items }: { filters: StoredFilter[]; items: (Filterable & { source: number })[] }) {
  const sifted: Sifted = { catchers: items.map(() => null), misses: [], runaways: [] }
  for (const filter of filters) {
    const isFoundIn = testOf(termOf(filter))
    let at = 0
    function seek(): void {
      for (let item = items[at]; item; item = items[++at]) {
        const applies = !sifted.catchers[at] && (filter.source ?? item.source) === item.source
        if (applies && isFoundIn(item)) sifted.catchers[at] = filter
      }
    }
    for (let timeouts = 1, from = 0; !endsInTime(filter, seek); timeouts++, from = at) {
      if (timeouts === MOST_TIMEOUTS) {
        sifted.runaways.push({ id: filter.id, problem: runaway(filter.value) })
        break
      }
      // An item is passed over only once it has had the whole limit to itself.
      const item = at === from ? items[at++] : undefined
      if (!item) continue
      const message = `${tooSlow(filter.value)} on “${item.title?.slice(0, 80) ?? 'an item'}”, and let it through.`
      sifted.misses.push({ source: item.source, message })
    }
  }
  return sifted
}
