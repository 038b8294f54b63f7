import { useInfiniteQuery } from '@tanstack/react-query'
import { useMemo } from 'react'
import type { Hit, SearchOrder, SearchPage, SearchQuery } from '../../../shared/archive'
import { type Problem, problemOf } from '../../../shared/problem'
import { call } from '../../api/client'
import { type Loadable, loadable, monitorQuery, queryClient } from '../../api/queries'
import { useLastKnown } from '../../common/state'
import { ARCHIVE } from '../queries'
import { completed, orderOf, parted } from '../search/query'
import type { View } from '../useView'

interface Asked {
  query: SearchQuery
  order: SearchOrder
  after?: string
}

/** The results of one search. `query` is the one that gave them. */
export interface Listing extends Asked {
  serial: number
  hits: Hit[]
  /** The text matched nothing, so its last word was taken for the beginning of one, or its unspaced words were parted. */
  isCompleted: boolean
  isWhole: boolean
  /** Of the data folder, when the search began. */
  stamp: string | undefined
}

export interface Results {
  /** The last search's stay until the next has its own. */
  listing: Loadable<Listing>
  isOutdated: boolean
  wrongQuery: Problem | null
  /** Why the list could not be continued, or brought up to date. */
  failure: Problem | null
  more: (() => void) | undefined
  retry: () => void
}

async function fetchPage(asked: Asked, signal: AbortSignal): Promise<SearchPage & Asked> {
  const page = await call('search', asked, { signal })
  const text = page.hits.length === 0 && !asked.after && (parted(asked.query.text) ?? completed(asked.query.text))
  if (text) {
    // Otherwise the list would empty in the middle of every word that is typed.
    const wider = { ...asked, query: { ...asked.query, text } }
    const widerPage = await call('search', wider, { signal }).catch(() => page)
    if (widerPage.hits.length > 0) return { ...widerPage, ...wider }
  }
  return { ...page, ...asked }
}

export function useResults(view: View): Results {
  const { serial, query } = view
  const first: Asked = { query, order: orderOf(view) }
  const { data, error, hasNextPage, isFetching, isFetchNextPageError, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: [ARCHIVE, 'results', serial],
    async queryFn({ pageParam, signal }) {
      const stamp = queryClient.getQueryData(monitorQuery.queryKey)?.stamp
      return { ...(await fetchPage(pageParam, signal)), stamp }
    },
    initialPageParam: first,
    getNextPageParam: ({ query, order, next }) => (next ? { query, order, after: next } : undefined),
    staleTime: Number.POSITIVE_INFINITY,
  })
  const current = useMemo((): Listing | undefined => {
    const [page] = data?.pages ?? []
    if (!data || !page) return undefined
    // An item whose date was changed meanwhile may come again on a later page.
    const byId = new Map(data.pages.flatMap(({ hits }) => hits).map((hit) => [hit.id, hit]))
    return {
      serial,
      query: page.query,
      order: page.order,
      hits: [...byId.values()],
      isCompleted: page.query.text !== query.text,
      isWhole: !data.pages.at(-1)?.next,
      stamp: page.stamp,
    }
  }, [data, serial, query.text])
  const last = useLastKnown(current)

  const problem = error && problemOf(error)
  const wrongQuery = problem?.code === 'wrong-query' ? problem : null
  return {
    listing: loadable({ data: problem && !wrongQuery ? current : last, error }),
    isOutdated: !current,
    wrongQuery,
    failure: current && !isFetching ? problem : null,
    more: hasNextPage && !isFetching && !error ? () => void fetchNextPage({ cancelRefetch: false }) : undefined,
    retry: () => void (isFetchNextPageError ? fetchNextPage() : refetch()),
  }
}
