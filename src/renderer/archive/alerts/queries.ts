import { queryOptions, useQuery } from '@tanstack/react-query'
import { use } from 'react'
import type { SearchQuery } from '../../../shared/archive'
import { call } from '../../api/client'
import { queryClient, refreshPulse } from '../../api/queries'
import { IsOnScreen } from '../../common/Screen'
import { ARCHIVE } from '../queries'

const DELIVERIES_POLL_MS = 3000
const SEARCHES_POLL_MS = 10_000
const ALERTS = [ARCHIVE, 'alerts']

const savedSearchesQuery = queryOptions({
  queryKey: [...ALERTS, 'searches'],
  queryFn: () => call('listSavedSearches', undefined),
})

export const useSavedSearches = () =>
  useQuery({ ...savedSearchesQuery, refetchInterval: use(IsOnScreen) && SEARCHES_POLL_MS })

/** Every item, if the search has been removed. */
export async function savedQueryOf(id: number): Promise<SearchQuery> {
  const searches = await queryClient.fetchQuery(savedSearchesQuery)
  return searches.find((search) => search.id === id)?.query ?? { text: '' }
}

export const useAlertSettings = () =>
  useQuery({ queryKey: [...ALERTS, 'settings'], queryFn: () => call('getAlertSettings', undefined) })

export const useDeliveries = () =>
  useQuery({
    queryKey: [...ALERTS, 'deliveries'],
    queryFn: () => call('listDeliveries', undefined),
    refetchInterval: use(IsOnScreen) && DELIVERIES_POLL_MS,
    gcTime: 0,
  })

/** Waits for a change, and then until it shows. */
export async function changing(change: Promise<unknown>): Promise<void> {
  await change
  await Promise.all([queryClient.invalidateQueries({ queryKey: ALERTS }), refreshPulse()])
}
