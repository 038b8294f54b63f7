import type { SearchOrder, SearchQuery } from '../../../shared/archive'
import { LIMITS } from '../../../shared/limits'
import { termsOf } from '../../analyze/search/query'
import type { Condition } from '../../store/archive/conditions'
import type { Watch } from '../../store/archive/finder'
import { newestFirst, type Spot } from '../../store/archive/shards'
import type { Store } from '../../store/store'
import { conditionOf, textCondition, wholeQuery } from './matching'

/** What is left of a result. It holds the ranking itself, so that no later item or change of scores can shift a page. */
export interface Rest {
  /** These come first. */
  ranked: number[]
  /** Then those older than this, the newest first: all for `start`, none for null. */
  after: Spot | 'start' | null
  /** The older ones that were ranked. */
  skipped: number[]
}

export interface Search {
  query: SearchQuery
  order: SearchOrder
}

/** More than any bm25 share, so an item that matches by its title alone comes before all that do not. */
const TITLE_SCORE = 1
const BATCH_SIZE = 20_000

function inTitle(condition: Condition): Condition {
  if (condition.kind === 'text') return { ...condition, field: condition.field ?? 'title' }
  return 'parts' in condition ? { ...condition, parts: condition.parts.map(inTitle) } : condition
}

/** Scoring costs too much for every match, so it ranks the newest ones, and the newest that match in their titles. */
export function startOf(store: Store, { query, order }: Search, watch?: Watch): Rest {
  const terms = termsOf(wholeQuery(query)).map(textCondition)
  if (order === 'newest' || terms.length === 0) return { ranked: [], after: 'start', skipped: [] }
  const condition = conditionOf(store, query)
  const recent = store.finder.newest(condition, LIMITS.rankedItems, { watch })
  const titled = recent.length > 0 ? store.finder.newest(inTitle(condition), LIMITS.rankedItems, { watch }) : []
  const last = recent[LIMITS.rankedItems - 1]
  const older = last ? titled.filter((spot) => newestFirst(spot, last) > 0) : []
  const candidates = recent.concat(older)
  const scores = store.finder.scores(terms, candidates, watch)
  for (const { seq } of titled) scores.set(seq, (scores.get(seq) ?? 0) + TITLE_SCORE)
  const ranked = candidates.map(({ seq }) => seq).sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0))
  return { ranked, after: last ?? null, skipped: older.map(({ seq }) => seq) }
}

/** The next items of a result, and what is then left of it. */
export function take(
  store: Store,
  query: SearchQuery,
  { ranked, after, skipped }: Rest,
  count: number,
  watch?: Watch,
): { seqs: number[]; rest: Rest | null } {
  // Some may have been hidden or purged since they were ranked.
  const standing: Condition = { kind: 'standing', standings: [query.standing ?? 'shown'] }
  const first = store.finder.among(standing, ranked.slice(0, count))
  if (ranked.length > count) return { seqs: first, rest: { ranked: ranked.slice(count), after, skipped } }
  if (!after) return { seqs: first, rest: null }

  const [room, shown] = [count - first.length, new Set(skipped)]
  const spots = store.finder
    .newest(conditionOf(store, query), room + shown.size + 1, { after: after === 'start' ? undefined : after, watch })
    .filter(({ seq }) => !shown.has(seq))
  return {
    seqs: first.concat(spots.slice(0, room).map(({ seq }) => seq)),
    rest: spots.length > room ? { ranked: [], after: spots[room - 1] ?? after, skipped } : null,
  }
}

/** A result's items in its order, and whether there are more than `limit`. */
export function resultOf(store: Store, search: Search, limit = Number.POSITIVE_INFINITY) {
  const batches: number[][] = []
  let rest: Rest | null = startOf(store, search)
  for (let left = limit; rest && left > 0; left -= batches.at(-1)?.length ?? 0) {
    const next = take(store, search.query, rest, Math.min(left, BATCH_SIZE))
    batches.push(next.seqs)
    rest = next.rest
  }
  return { seqs: batches.flat(), hasMore: rest !== null }
}
