import type { SearchQuery } from '../../../shared/archive'
import { patternsOf } from '../../analyze/search/patterns'
import { type Facet, parseQuery, type Query, type Term, timeOf } from '../../analyze/search/query'
import type { Condition, TextCondition } from '../../store/archive/conditions'
import type { Store } from '../../store/store'

const MANY_SOURCES = 24
/** Of the archive. Among fewer items, a page of matches is too far apart to look for one by one. */
const MANY_SOURCES_SHARE = 0.04

const caseless = (name: string) => name.normalize('NFC').toLowerCase()

/** A name that nothing has matches nothing, so a saved search outlives what it names. */
function facetCondition(store: Store, facet: Facet, values: string[]): Condition {
  if (facet === 'lang') return { kind: 'languages', codes: values }
  const wanted = new Set(values.map(caseless))
  const isWanted = (name: string) => wanted.has(caseless(name))
  if (facet === 'rubric')
    return { kind: 'rubrics', keys: store.facets.rubrics().flatMap(({ key, name }) => (isWanted(name) ? key : [])) }
  const all = store.facets.sources()
  const ids = new Set(all.map(({ id }) => caseless(id)))
  const chosen = all.filter(({ id, title, tags }) =>
    facet === 'tag' ? tags.some(isWanted) : isWanted(id) || (isWanted(title) && !ids.has(caseless(title))),
  )
  const sizeOf = (sources: typeof all) => sources.reduce((sum, { itemCount }) => sum + itemCount, 0)
  const areMany = chosen.length > MANY_SOURCES && sizeOf(chosen) >= sizeOf(all) * MANY_SOURCES_SHARE
  return { kind: 'sources', keys: chosen.map(({ key }) => key), areMany }
}

/** The sources or the rubrics that a name stands for in a query. */
export function keysNamed(store: Store, facet: 'source' | 'rubric', name: string): number[] {
  const condition = facetCondition(store, facet, [name])
  return 'keys' in condition ? condition.keys : []
}

export const textCondition = (term: Term): TextCondition => ({
  kind: 'text',
  patterns: patternsOf(term),
  field: term.field,
})

function resolved(store: Store, query: Query): Condition {
  if (query.kind === 'term') return textCondition(query)
  if (query.kind === 'facet') return facetCondition(store, query.facet, query.values)
  if (query.kind === 'not') return { kind: 'not', part: resolved(store, query.part) }
  return 'parts' in query ? { kind: query.kind, parts: query.parts.map((part) => resolved(store, part)) } : query
}

/** The text and the filters as one. */
export function wholeQuery({ text, sources, tags, languages, rubrics, from, to }: SearchQuery): Query {
  const typed = parseQuery(text)
  const facet = (facet: Facet, values?: string[]): Query[] => (values?.length ? [{ kind: 'facet', facet, values }] : [])
  const bound = (kind: 'after' | 'before', time?: string): Query[] => (time ? [{ kind, timeMs: timeOf(time) }] : [])
  const facets = [facet('source', sources), facet('tag', tags), facet('lang', languages), facet('rubric', rubrics)]
  return { kind: 'and', parts: [typed ?? [], ...facets, bound('after', from), bound('before', to)].flat() }
}

/** `whole` stands in for the query's text and filters. */
export function conditionOf(
  store: Store,
  query: SearchQuery,
  { whole = wholeQuery(query), withWaiting = false } = {},
): Condition {
  const { story, standing = 'shown' } = query
  const parts: Condition[] = [
    ...(story === undefined ? [] : [{ kind: 'stories' as const, keys: [story] }]),
    resolved(store, whole),
    { kind: 'standing', standings: withWaiting && standing === 'shown' ? ['waiting', 'shown'] : [standing] },
  ]
  return { kind: 'and', parts }
}

/** Throws `wrong-query`, with a fix, where a search could not be run. */
export const checkQuery = (query: SearchQuery): void => void wholeQuery(query)

/** Which of some indexed items a query matches, in their order. One that is about to arrive counts as shown. */
export const matching = (store: Store, query: SearchQuery, seqs: number[]): number[] =>
  store.finder.among(conditionOf(store, query, { withWaiting: true }), seqs)

/** The last matches to have been stored, the last first, so that a feed misses no back-dated one. */
export const latestMatching = (store: Store, query: SearchQuery, count: number): number[] =>
  store.finder.lastStored(conditionOf(store, query), count)
