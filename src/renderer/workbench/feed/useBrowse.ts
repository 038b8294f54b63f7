import { useEffect } from 'react'
import type { DraftRef } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import { DEFAULTS } from '../../../shared/limits'
import { type Problem, problemOf } from '../../../shared/problem'
import { CUT_SHORT, stream } from '../../api/client'
import { download } from '../../common/download'
import { warn } from '../../common/notify'
import { useStateOf } from '../../common/state'
import { type BrowseRun, startedRun, withEvent } from './browseRun'

const MORE_FACTOR = 5

function saveCsv({ request, csv, items, hasMore }: BrowseRun): void {
  if (!csv) return
  download(`${request.id}.csv`, csv)
  if (hasMore)
    warn(`The file has the first ${counted(items.length, 'item')}. Save the source to scan and export the rest.`)
}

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

  const exported = run?.isExport && run.stage === 'done' ? run : null
  useEffect(() => {
    if (exported) saveCsv(exported)
  }, [exported])

  return {
    run,
    /** Of all that the source gives, so a run that stopped at its limit is made again without one. */
    exportCsv() {
      if (run?.stage === 'done' && !run.hasMore) saveCsv(run)
      else if (run) setRun({ ...startedRun({ ...run.request, limit: Number.MAX_SAFE_INTEGER }), isExport: true })
    },
    start: (source: DraftRef) => setRun(startedRun({ ...source, limit: DEFAULTS.browseItems })),
    more: () =>
      run &&
      setRun(startedRun({ ...run.request, limit: Math.min(run.request.limit * MORE_FACTOR, Number.MAX_SAFE_INTEGER) })),
    stop: () => setRun((last) => (last?.stage === 'running' ? { ...last, stage: 'stopped' } : last)),
  }
}
