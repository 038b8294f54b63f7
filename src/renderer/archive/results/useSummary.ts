import { skipToken, useQuery } from '@tanstack/react-query'
import type { Count, SearchQuery, SearchSummary } from '../../../shared/archive'
import { call } from '../../api/client'
import { type Loadable, loadable } from '../../api/queries'
import { useLastKnown } from '../../common/state'
import { ARCHIVE } from '../queries'
import { FACETS } from '../search/query'
import type { Listing } from './useResults'

const { timeZone } = Intl.DateTimeFormat().resolvedOptions()

export const summarise = (query: SearchQuery, signal: AbortSignal): Promise<SearchSummary> =>
  call('summariseSearch', { query, timeZone }, { signal })

export interface Counts extends SearchSummary {
  /** Whether any facet was counted on only the newest of its items. */
  areFacetsPartial: boolean
}

export interface Summary {
  counts: Loadable<Counts>
  /** They are still those of the search before. */
  isOutdated: boolean
  isFetching: boolean
}

/** A facet with chosen values is counted without them, so that it still offers its others. */
async function countsOf(query: SearchQuery, signal: AbortSignal): Promise<Counts> {
  const summary = await summarise(query, signal)
  const counts = { ...summary, areFacetsPartial: summary.isPartial }
  for (const { name } of FACETS.filter(({ name }) => query[name]?.length)) {
    const wider = await summarise({ ...query, [name]: undefined }, signal)
    counts.facets[name] = widened(wider.facets[name], summary.facets[name])
    counts.areFacetsPartial ||= wider.isPartial
  }
  return counts
}

// The narrower search reaches further back, so its counts are the better ones.
const widened = (wider: Count[], own: Count[]): Count[] => [
  ...new Map([...wider, ...own].map((count) => [count.value, count])).values(),
]

/** The figures of a listing. Like it, they stand still while items arrive. */
export function useSummary(listing: Listing | null): Summary {
  const { data, error, isFetching } = useQuery({
    queryKey: [ARCHIVE, 'summary', listing?.serial, listing?.query],
    queryFn: listing ? ({ signal }) => countsOf(listing.query, signal) : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
  })
  const last = useLastKnown(data)
  return { counts: loadable({ data: error || !listing ? data : last, error }), isOutdated: !data && !error, isFetching }
}
