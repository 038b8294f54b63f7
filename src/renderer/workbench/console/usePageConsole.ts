import { skipToken, useQuery } from '@tanstack/react-query'
import { useEffect, useEffectEvent } from 'react'
import type { DraftRef, PageInfo } from '../../../shared/api'
import { type Problem, problemOf } from '../../../shared/problem'
import { call } from '../../api/client'
import { loadable } from '../../api/queries'
import { useStateOf } from '../../common/state'
import { moved, NO_HISTORY, type Visit, withVisit } from './history'

export type PageConsole = ReturnType<typeof usePageConsole>

interface Loaded {
  visit: Visit | null
  page: PageInfo | null
  problem: Problem | null
}

const NOTHING: Loaded = { visit: null, page: null, problem: null }

async function fetchPage(visit: Visit, source: DraftRef | undefined, signal: AbortSignal): Promise<PageInfo> {
  const open = () => call('openPage', { url: visit.url, source, reload: visit.isReload }, { signal })
  const key = visit.sample?.pageKey
  if (!key) return open()
  return call('getPage', { key }, { signal }).catch((error: unknown) => {
    if (problemOf(error).code === 'page-expired') return open()
    throw error
  })
}

/** The page on view, and the way back and forward. Each source has its own; `source` gives the requests their settings. */
export function usePageConsole(sourceId: string | undefined, source: DraftRef | undefined) {
  const [history, setHistory] = useStateOf(sourceId, NO_HISTORY)
  const [loaded, setLoaded] = useStateOf(sourceId, NOTHING)
  const visit = history.visits[history.index]

  const load = useEffectEvent(async (wanted: Visit, signal: AbortSignal) => {
    const outcome = await fetchPage(wanted, wanted.isApart ? undefined : source, signal).then(
      (page) => ({ page, problem: null }),
      (error: unknown) => ({ page: null, problem: problemOf(error) }),
    )
    if (!signal.aborted) setLoaded({ visit: wanted, ...outcome })
  })
  useEffect(() => {
    if (!visit) return
    const loading = new AbortController()
    void load(visit, loading.signal)
    return () => loading.abort()
  }, [visit])

  const key = loaded.page?.key
  const views = useQuery({
    queryKey: ['page-views', key],
    queryFn: key ? () => call('getPageViews', { key }) : skipToken,
    gcTime: 30_000,
  })
  const isLoading = !!visit && visit !== loaded.visit

  return {
    visit,
    /** The page before stays on view while the next one loads. */
    page: loaded.page,
    problem: isLoading ? null : loaded.problem,
    isLoading,
    views: loadable(views),
    canGoBack: history.index > 0,
    canGoForward: history.index < history.visits.length - 1,
    go: (next: Visit) => setHistory((last) => withVisit(last, next)),
    move: (step: 1 | -1) => setHistory((last) => moved(last, step)),
  }
}
