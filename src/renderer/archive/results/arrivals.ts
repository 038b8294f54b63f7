import type { SearchQuery, SearchSummary } from '../../../shared/archive'

/**
 * A query whose total rises with each new match, and what that total is now. A total that is cut off cannot rise, so
 * then only the later bars are watched: a match that is older than those would be thousands of rows down the list.
 */
export function yardstickOf(
  query: SearchQuery,
  { total, isPartial, histogram }: Omit<SearchSummary, 'facets'>,
): { query: SearchQuery; total: number } {
  if (!isPartial) return { query, total }
  let watched = { query, total: 0 }
  // The first bar is the one that was cut.
  for (const { from, count } of histogram.bars.slice(1).reverse()) {
    if (watched.total > 0 && watched.total + count > total / 2) break
    watched = { query: { ...query, from }, total: watched.total + count }
  }
  return watched.total > 0 ? watched : { query, total }
}
