import { useEffect, useRef, useState } from 'react'
import { type Problem, problemOf } from '../../shared/problem'

export type JobState<Progress> =
  | { kind: 'idle' }
  /** `progress` is null until the first news. */
  | { kind: 'running'; progress: Progress | null }
  | { kind: 'failed'; problem: Problem }

export interface Watch<Progress> {
  signal: AbortSignal
  onProgress(progress: Progress): void
}

/** Long work that reports its progress. Starting again or unmounting cancels it, and cancelled work has no result. */
export function useJob<Progress>() {
  const [state, setState] = useState<JobState<Progress>>({ kind: 'idle' })
  const running = useRef<AbortController>(null)
  useEffect(() => () => running.current?.abort(), [])

  async function start<Result>(work: (watch: Watch<Progress>) => Promise<Result>, onDone?: (result: Result) => void) {
    running.current?.abort()
    running.current = new AbortController()
    const { signal } = running.current
    const show = (next: JobState<Progress>) => signal.aborted || setState(next)
    show({ kind: 'running', progress: null })
    try {
      const result = await work({ signal, onProgress: (progress) => show({ kind: 'running', progress }) })
      show({ kind: 'idle' })
      if (!signal.aborted) onDone?.(result)
    } catch (error) {
      show({ kind: 'failed', problem: problemOf(error) })
    }
  }

  function cancel() {
    running.current?.abort()
    setState({ kind: 'idle' })
  }

  return { state, start, cancel }
}
