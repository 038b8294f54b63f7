import { useEffect } from 'react'
import type { DraftRef } from '../../../shared/api'
import { DEFAULTS } from '../../../shared/limits'
import { type Problem, problemOf } from '../../../shared/problem'
import { CUT_SHORT, stream } from '../../api/client'
import { useStateOf } from '../../common/state'
import { type BrowseRun, startedRun, withEvent } from './browseRun'

const MORE_FACTOR = 5

export type Browse = ReturnType<typeof useBrowse>

/** Runs a draft. Stopping, starting again or going to another source closes the request, which cancels it. */
export function useBrowse(sourceId: string | undefined) {
  const [run, setRun] = useStateOf<BrowseRun | null>(sourceId, null)
  const running = run?.stage === 'running' ? run.request : null

  useEffect(() => {
    if (!running) return
    const cancel = new AbortController()
    const update = (change: (run: BrowseRun) => BrowseRun) =>
      setRun((last) => (last?.request === running && last.stage === 'running' ? change(last) : last))
    const fail = (problem: Problem) => update((last) => ({ ...last, stage: 'failed', problems: [problem] }))
    const read = async () => {
      for await (const events of stream('browse', running, cancel.signal))
        update((last) => events.reduce(withEvent, last))
    }
    read().then(
      () => fail(CUT_SHORT),
      (error: unknown) => fail(problemOf(error)),
    )
    return () => cancel.abort()
  }, [running, setRun])

  return {
    run,
    start: (source: DraftRef) => setRun(startedRun({ ...source, limit: DEFAULTS.browseItems })),
    more: () => run && setRun(startedRun({ ...run.request, limit: run.request.limit * MORE_FACTOR })),
    stop: () => setRun((last) => (last?.stage === 'running' ? { ...last, stage: 'stopped' } : last)),
  }
}
