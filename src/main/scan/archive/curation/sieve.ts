import { LIMITS } from '../../../../shared/limits'
import { type Problem, ProblemError } from '../../../../shared/problem'
import { type Filterable, termOf, testOf } from '../../../extract/filter'
import type { StoredFilter } from '../../../store/archive/filters'
import { within } from '../../time-limit'

export interface Sifted {
  /** For each item, the first filter that catches it. */
  catchers: (StoredFilter | null)[]
  runaways: { id: number; problem: Problem }[]
}

const runaway = (pattern: string): Problem => ({
  code: 'filter-timed-out',
  message: `The filter /${pattern}/ took more than ${LIMITS.rulesMsPerPage / 1000} s, and is switched off.`,
  fix: 'Remove it, and add one that does not repeat a repeat, as (a+)+ does, or begin with .*',
})

/** Runs in a worker. Each pattern has its own time limit, so that a runaway one leaves the others' verdicts whole. */
export function sift({ filters, items }: { filters: StoredFilter[]; items: (Filterable & { source: number })[] }) {
  const sifted: Sifted = { catchers: items.map(() => null), runaways: [] }
  for (const filter of filters) {
    const isFoundIn = testOf(termOf(filter))
    const seek = () =>
      items.map((item, at) => !sifted.catchers[at] && (filter.source ?? item.source) === item.source && isFoundIn(item))
    try {
      const found = filter.kind === 'regex' ? within(LIMITS.rulesMsPerPage, seek, runaway(filter.value)) : seek()
      for (const [at, isFound] of found.entries()) if (isFound) sifted.catchers[at] = filter
    } catch (error) {
      // The engine's own stack can overflow too.
      if (!(error instanceof ProblemError || error instanceof RangeError)) throw error
      sifted.runaways.push({ id: filter.id, problem: runaway(filter.value) })
    }
  }
  return sifted
}
