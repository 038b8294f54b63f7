import { useThrottledValue } from '@mantine/hooks'
import { skipToken, useQuery } from '@tanstack/react-query'
import { use } from 'react'
import { monitorQuery } from '../../api/queries'
import { IsOnScreen } from '../../common/Screen'
import { ARCHIVE } from '../queries'
import { yardstickOf } from './arrivals'
import type { Listing } from './useResults'
import { type Summary, summarise } from './useSummary'

const LEAST_GAP_MS = 4000

/** How many matches have come since the listing was made. They are counted only after the data folder has changed. */
export function useArrivals(listing: Listing | null, { counts, isOutdated, isFetching }: Summary): number {
  const isOnScreen = use(IsOnScreen)
  const { data: latest } = useQuery({ ...monitorQuery, select: ({ stamp }) => stamp, subscribed: isOnScreen })
  const stamp = useThrottledValue(latest, LEAST_GAP_MS)
  const yardstick = listing && counts.kind === 'ready' && !isOutdated && yardstickOf(listing.query, counts.value)

  const { data: total } = useQuery({
    queryKey: [ARCHIVE, 'arrivals', listing?.serial, stamp],
    queryFn: yardstick ? async ({ signal }) => (await summarise(yardstick.query, signal)).total : skipToken,
    enabled: isOnScreen && latest !== listing?.stamp,
    placeholderData: (last, lastQuery) => (lastQuery?.queryKey[2] === listing?.serial ? last : undefined),
    gcTime: 0,
  })
  if (!yardstick || total === undefined || isFetching) return 0
  // The summary is made a moment after the list, and may already count an item that the list lacks.
  return Math.max(0, total - (listing.isWhole ? listing.hits.length : yardstick.total))
}
