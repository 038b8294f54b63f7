import type { SearchOrder, SearchQuery } from '../../../shared/archive'
import { LIMITS } from '../../../shared/limits'
import { typedPatternsOf } from '../../analyze/search/patterns'
import { type Query, type Term, termsOf } from '../../analyze/search/query'
import type { Condition } from '../../store/archive/conditions'
import type { Watch } from '../../store/archive/finder'
import type { Spot } from '../../store/archive/shards'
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

const BATCH_SIZE = 20_000

const longestFirst = (a: Term, b: Term) => b.words.join().length - a.words.join().length

/** The terms that an item is wanted for, each with what it is scored by. */
function tellingTermsOf(store: Store, terms: Term[]): Map<Term, Term[]> {
  const wordTermsOf = (term: Term): Term[] =>
    term.words.map((word, at) => ({ ...term, words: [word], isPrefix: term.isPrefix && at === term.words.length - 1 }))
  // A word that many items have says little, and its list is the longest to read.
  const isTelling = (word: Term) =>
    (word.isPrefix && terms.length === 1) || !store.finder.isCommon(textCondition({ ...word, field: null }))
  const telling = new Map(terms.map((term) => [term, wordTermsOf(term).filter(isTelling)]))
  const hasAny = [...telling.values()].some((words) => words.length > 0)
  for (const [term, words] of telling) {
    if (words.length === term.words.length || (!hasAny && term.words.length === 1)) telling.set(term, [term])
    else if (!hasAny) telling.set(term, wordTermsOf(term).sort(longestFirst).slice(0, 1))
  }
  return telling
}

const hasAlternatives = (query: Query): boolean =>
  query.kind === 'or' ? termsOf(query).length > 0 : query.kind === 'and' && query.parts.some(hasAlternatives)

/** The same query, with its telling terms in the title. */
function inTitle(query: Query, telling: Map<Term, Term[]>): Query {
  if ('parts' in query) return { ...query, parts: query.parts.map((part) => inTitle(part, telling)) }
  if (query.kind !== 'term' || query.field) return query
  const terms = telling.get(query) ?? []
  const titled = terms.map((term): Term => ({ ...term, field: 'title' }))
  return { kind: 'and', parts: terms.includes(query) ? titled : [...titled, query] }
}

/** Scoring costs too much for every match, so it ranks the newest ones, and older ones that match in their titles. */
export function startOf(store: Store, { query, order }: Search, watch?: Watch): Rest {
  const whole = wholeQuery(query)
  const terms = termsOf(whole)
  if (order === 'newest' || terms.length === 0) return { ranked: [], after: 'start', skipped: [] }
  const telling = tellingTermsOf(store, terms)
  // A single word's matches are read straight off its list. Several words' must be sought among many more.
  const enough = terms.flatMap(({ words }) => words).length > 1 ? LIMITS.leastRankedItems : LIMITS.rankedItems
  const recent = store.finder.newest(conditionOf(store, query, { whole }), LIMITS.rankedItems, { enough, watch })
  const last = recent.length >= enough ? recent.at(-1) : undefined
  const titled = () => conditionOf(store, query, { whole: inTitle(whole, telling) })
  const older = last ? store.finder.newest(titled(), LIMITS.rankedTitles, { after: last, watch }) : []
  const candidates = recent.concat(older)
  const scored = [...telling.values()].flat()
  const asTyped = scored
    .map((term) => ({ ...textCondition(term), patterns: typedPatternsOf(term) }))
    .filter(({ patterns }) => patterns.length > 0)
  const scoring = { terms: scored.map(textCondition), areAlternatives: hasAlternatives(whole), asTyped }
  const scores = store.finder.scores(scoring, candidates, watch)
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
  // As of one moment, since an item whose date is changed between two batches would be in both or in neither.
  return store.snapshot(() => {
    const batches: number[][] = []
    let rest: Rest | null = startOf(store, search)
    for (let left = limit; rest && left > 0; left -= batches.at(-1)?.length ?? 0) {
      const next = take(store, search.query, rest, Math.min(left, BATCH_SIZE))
      batches.push(next.seqs)
      rest = next.rest
    }
    return { seqs: batches.flat(), hasMore: rest !== null }
  })
}
