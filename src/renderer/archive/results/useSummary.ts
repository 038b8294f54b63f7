import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query'
import { use } from 'react'
import type { SearchSummary } from '../../../shared/archive'
import { call } from '../../api/client'
import { type Loadable, loadable } from '../../api/queries'
import { IsOnScreen } from '../../common/Screen'
import { ARCHIVE } from '../queries'
import type { Listing } from './useResults'

const ARRIVALS_POLL_MS = 5000
const { timeZone } = Intl.DateTimeFormat().resolvedOptions()

export interface Summary {
  counts: Loadable<SearchSummary>
  /** They are still those of the search before. */
  isOutdated: boolean
}

/** The figures of a listing. Like it, they stand still while items arrive. */
export function useSummary(listing: Listing | null): Summary {
  const summary = useQuery({
    queryKey: [ARCHIVE, 'summary', listing?.serial, listing?.query],
    queryFn: listing
      ? ({ signal }) => call('summariseSearch', { query: listing.query, timeZone }, { signal })
      : skipToken,
    staleTime: Number.POSITIVE_INFINITY,
    placeholderData: keepPreviousData,
  })
  return { counts: loadable(summary), isOutdated: summary.isPlaceholderData }
}

/** How many matches have come since the listing was made. */
export function useArrivals(listing: Listing | null, summary: Summary): number {
  const { data } = useQuery({
    queryKey: [ARCHIVE, 'arrivals', listing?.serial],
    queryFn: listing
      ? ({ signal }) => call('summariseSearch', { query: listing.query, timeZone }, { signal })
      : skipToken,
    refetchInterval: use(IsOnScreen) && ARRIVALS_POLL_MS,
    gcTime: 0,
  })
  if (!data || summary.isOutdated || summary.counts.kind !== 'ready') return 0
  return Math.max(0, data.total - summary.counts.value.total)
}
