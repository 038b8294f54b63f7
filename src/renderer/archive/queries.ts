import { skipToken, useQuery } from '@tanstack/react-query'
import { use, useMemo } from 'react'
import type { Count, SearchOrder, SearchQuery } from '../../shared/archive'
import type { FeedFormat } from '../../shared/item'
import { call } from '../api/client'
import { loadable, monitorQuery, queryClient } from '../api/queries'
import { downloadFrom } from '../common/download'
import { IsOnScreen } from '../common/Screen'

/** Starts every key here. Whatever changes rubrics, filters or hidden items invalidates it. */
export const ARCHIVE = 'archive'

const ANALYSIS_POLL_MS = 3000
const TOPICS_POLL_MS = 60_000

/** Every source, as a facet with nothing in it. */
export function useSourceNames(): Count[] {
  const { data } = useQuery({ ...monitorQuery, subscribed: use(IsOnScreen) })
  return useMemo(() => data?.sources.map(({ id, title }) => ({ value: id, label: title, count: 0 })) ?? [], [data])
}

/** A removed source's items stay. */
export const useIsSourceRemoved = (id: string): boolean =>
  useQuery({
    ...monitorQuery,
    select: ({ sources }) => !sources.some((source) => source.id === id),
    subscribed: use(IsOnScreen),
  }).data ?? false

export function useArchivedItem(id: string | null, text: string) {
  return useQuery({
    queryKey: [ARCHIVE, 'item', id, text],
    queryFn: id ? ({ signal }) => call('getArchivedItem', { id, text }, { signal }) : skipToken,
    gcTime: 0,
  })
}

export function useTopics(hours: number) {
  const topics = useQuery({
    queryKey: [ARCHIVE, 'topics', hours],
    queryFn: ({ signal }) => call('getTopics', { hours }, { signal }),
    refetchInterval: use(IsOnScreen) && TOPICS_POLL_MS,
  })
  return loadable(topics)
}

/** How many items wait for analysis. */
export function useWaiting(): number {
  const { data } = useQuery({
    queryKey: [ARCHIVE, 'analysis'],
    async queryFn({ queryKey }) {
      const { waiting } = await call('getAnalysis', undefined)
      const hasFinished = waiting === 0 && Boolean(queryClient.getQueryData(queryKey))
      for (const name of hasFinished ? ['item', 'topics'] : [])
        void queryClient.invalidateQueries({ queryKey: [ARCHIVE, name] })
      return waiting
    },
    refetchInterval: use(IsOnScreen) && ANALYSIS_POLL_MS,
  })
  return data ?? 0
}

export async function redoAnalysis(): Promise<void> {
  await call('redoAnalysis', undefined)
  await queryClient.invalidateQueries({ queryKey: [ARCHIVE, 'analysis'] })
}

export async function exportResults(query: SearchQuery, order: SearchOrder, format: FeedFormat): Promise<void> {
  downloadFrom((await call('exportSearch', { query, order, format })).path)
}
