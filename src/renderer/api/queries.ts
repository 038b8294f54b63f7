import { useDidUpdate } from '@mantine/hooks'
import { QueryClient, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import type { ScanProgress } from '../../shared/api'
import { type Problem, problemOf } from '../../shared/problem'
import { call } from './client'

const PULSE_MS = 1000

/** Starts the key of each query that reads the data folder. They are asked again whenever that changes. */
export const STORED = 'stored'

// The server is on this machine, so the browser's idea of being offline does not apply.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
})

const pulseQuery = { queryKey: ['pulse'], queryFn: () => call('pulse', undefined) }

export const refreshStored = (): Promise<void> => queryClient.invalidateQueries({ queryKey: [STORED] })
export const refreshScans = (): Promise<void> => queryClient.invalidateQueries({ queryKey: pulseQuery.queryKey })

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

/** What the server has to say of itself, such as its feeds' port being taken. */
export const useServerProblems = (): Problem[] =>
  useQuery({ queryKey: [STORED, 'about'], queryFn: () => call('about', undefined) }).data?.problems ?? []

/** Polls the server, keeps the stored queries fresh, and tells what is wrong with the connection. */
export function useConnection(): { hasConnected: boolean; problem: Problem | null } {
  const { data: stamp, error } = useQuery({ ...pulseQuery, select: (pulse) => pulse.stamp, refetchInterval: PULSE_MS })
  const hasConnected = stamp !== undefined
  // A query that has never succeeded forgets its error at each new try, which would make the message blink.
  const [firstError, setFirstError] = useState(error)
  if (error && error !== firstError && !hasConnected) setFirstError(error)
  const shownError = hasConnected ? error : firstError
  const problem = shownError && problemOf(shownError)

  useDidUpdate(() => {
    if (!problem) void refreshStored()
  }, [stamp, problem?.code])
  return { hasConnected, problem }
}
