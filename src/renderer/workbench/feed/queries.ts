import { useInfiniteQuery, useQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { SourceDetail } from '../../../shared/api'
import { call, fetchFeed } from '../../api/client'
import { type Loadable, loadable, STORED } from '../../api/queries'
import { download } from '../../common/download'

const PAGE_ITEMS = 100

export function useStoredItems(id: string) {
  const query = useInfiniteQuery({
    queryKey: [STORED, 'items', id],
    queryFn: ({ pageParam }) => call('listItems', { id, limit: PAGE_ITEMS, after: pageParam || undefined }),
    initialPageParam: '',
    getNextPageParam: (page) => (page.length === PAGE_ITEMS ? page.at(-1)?.id : undefined),
    gcTime: 0,
  })
  const items = useMemo(() => query.data?.pages.flat(), [query.data])
  return {
    items: loadable({ data: items, error: query.error }),
    more: query.hasNextPage ? () => query.fetchNextPage() : null,
  }
}

export function useStoredRss({ id, feeds }: SourceDetail, isWanted: boolean): Loadable<string> {
  return loadable(
    useQuery({
      queryKey: [STORED, 'rss', id, feeds.rss],
      queryFn: async () => (await fetchFeed(feeds.rss)).text(),
      enabled: isWanted,
      gcTime: 0,
    }),
  )
}

export async function exportStoredCsv({ id, feeds, items }: SourceDetail): Promise<void> {
  download(`${id}.csv`, await (await fetchFeed(`${feeds.csv}?limit=${items}`)).blob())
}
