import { QueryClient, queryOptions, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ScanProgress } from '../../shared/api'
import type { Monitor, Pulse, QueueStatus } from '../../shared/monitor'
import { type Problem, problemOf } from '../../shared/problem'
import { call } from './client'

const BUSY_PULSE_MS = 1000
const IDLE_PULSE_MS = 2500

/** Starts the key of each query that reads the data folder: `[STORED, name, id]` is asked again when that source changes. */
export const STORED = 'stored'

// The server is on this machine, so the browser's idea of being offline does not apply.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
})

/** Every source. After the first time, only those that changed are fetched. */
export const monitorQuery = queryOptions({
  queryKey: [STORED, 'monitor'],
  async queryFn({ queryKey }): Promise<Monitor> {
    const last = queryClient.getQueryData<Monitor>(queryKey)
    const next = await call('getMonitor', { since: last?.stamp })
    if (!last || next.isWhole) return next
    const byId = new Map([...last.sources, ...next.sources].map((source) => [source.id, source]))
    return { ...next, sources: [...byId.values()] }
  },
  staleTime: Number.POSITIVE_INFINITY,
})

function refreshChanged(ids: string[] | null): void {
  const changed = new Set<unknown>(ids)
  void queryClient.invalidateQueries({
    queryKey: [STORED],
    predicate: ({ queryKey }) => !ids || changed.has(queryKey[2]),
  })
}

const pulseQuery = queryOptions({
  queryKey: ['pulse'],
  async queryFn({ queryKey }): Promise<Pulse> {
    const last = queryClient.getQueryState<Pulse>(queryKey)
    const pulse = await call('pulse', { since: last?.data?.stamp })
    // What was asked while the server was away has failed too.
    if (last?.errorUpdatedAt && last.errorUpdatedAt > last.dataUpdatedAt) refreshChanged(null)
    else if (last?.data && last.data.stamp !== pulse.stamp) refreshChanged(pulse.changed)
    if (queryClient.getQueryData(monitorQuery.queryKey)?.stamp !== pulse.stamp)
      void queryClient.invalidateQueries({ queryKey: monitorQuery.queryKey }, { cancelRefetch: false })
    return pulse
  },
  staleTime: BUSY_PULSE_MS,
})

export const refreshPulse = (): Promise<void> => queryClient.invalidateQueries({ queryKey: pulseQuery.queryKey })

/** After the operator has changed something, which may also have started a scan. */
export async function refreshStored(): Promise<void> {
  await refreshPulse()
  await queryClient.invalidateQueries({ queryKey: [STORED] })
}

export type Loadable<Value> =
  { kind: 'loading' } | { kind: 'failed'; problem: Problem } | { kind: 'ready'; value: Value }

/** What was once loaded stays on show when asking again fails. */
export function loadable<Value>({ data, error }: { data: Value | undefined; error: unknown }): Loadable<Value> {
  if (data !== undefined) return { kind: 'ready', value: data }
  return error ? { kind: 'failed', problem: problemOf(error) } : { kind: 'loading' }
}

const NO_SCANS: ScanProgress[] = []

export const useScans = (): ScanProgress[] =>
  useQuery({ ...pulseQuery, select: (pulse) => pulse.scans }).data ?? NO_SCANS

export const useIsSchedulePaused = (): boolean =>
  useQuery({ ...pulseQuery, select: (pulse) => pulse.isPaused }).data ?? false

export const useQueue = (): QueueStatus | null =>
  useQuery({ ...pulseQuery, select: (pulse) => pulse.queue }).data ?? null

export const useQueueObstacle = (): Problem | null =>
  useQuery({ ...pulseQuery, select: (pulse) => pulse.queue?.obstacle }).data ?? null

export const useScanFailure = (): Problem | null =>
  useQuery({ ...pulseQuery, select: (pulse) => pulse.failure }).data ?? null

export const useFailingCount = (): number =>
  useQuery({ ...pulseQuery, select: (pulse) => pulse.failingAlerts }).data ?? 0

export const useHasNotices = (): boolean =>
  useQuery({ ...pulseQuery, select: (pulse) => pulse.hasNotices }).data ?? false

/** What the server has to say of itself, such as its feeds' port being taken. */
export const useServerProblems = (): Problem[] =>
  useQuery({ queryKey: [STORED, 'about'], queryFn: () => call('about', undefined) }).data?.problems ?? []

/** Polls the server, keeps the stored queries fresh, and tells what is wrong with the connection. */
export function useConnection(): { hasConnected: boolean; problem: Problem | null } {
  const { data: hasConnected = false, error } = useQuery({
    ...pulseQuery,
    select: () => true,
    refetchInterval: ({ state: { data, error } }) =>
      data?.scans.length === 0 && data.changed?.length === 0 && !error ? IDLE_PULSE_MS : BUSY_PULSE_MS,
    // A window that is out of sight is the one that most needs to notify.
    refetchIntervalInBackground: true,
    refetchOnWindowFocus: true,
  })
  // A query that has never succeeded forgets its error at each new try, which would make the message blink.
  const [firstError, setFirstError] = useState(error)
  if (error && error !== firstError && !hasConnected) setFirstError(error)
  const shownError = hasConnected ? error : firstError
  return { hasConnected, problem: shownError && problemOf(shownError) }
}
