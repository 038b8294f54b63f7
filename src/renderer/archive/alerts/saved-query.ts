import type { SearchQuery } from '../../../shared/archive'
import { FACETS } from '../search/query'

/** What of a search can be followed: a period or a story is over, and would keep every new item out. */
export function lastingPart(query: SearchQuery): SearchQuery {
  const facets = FACETS.flatMap(({ name }) => (query[name]?.length ? [[name, query[name].toSorted()]] : []))
  return { text: query.text.trim(), ...Object.fromEntries(facets) }
}

export const isSameSearch = (one: SearchQuery, other: SearchQuery): boolean =>
  (one.standing ?? 'shown') === (other.standing ?? 'shown') &&
  JSON.stringify(lastingPart(one)) === JSON.stringify(lastingPart(other))
