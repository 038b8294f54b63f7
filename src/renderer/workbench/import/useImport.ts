import { useState } from 'react'
import type { ImportRequest, ImportResult } from '../../../shared/api'
import { ProblemError } from '../../../shared/problem'
import { CUT_SHORT, stream } from '../../api/client'
import { refreshStored } from '../../api/queries'
import { useJob } from '../../api/useJob'
import { importInputs } from './inputs'

export interface ImportOrder extends Pick<ImportRequest, 'replace' | 'allowPrivate' | 'fullText'> {
  /** An address a line. */
  typed: string
  files: File[]
}

export interface ImportReport {
  results: ImportResult[]
  /** Null until the lists have been counted. */
  total: number | null
  isComplete: boolean
}

export type Importing = ReturnType<typeof useImport>

/** An import and its report, which both outlive the dialog. */
export function useImport() {
  const job = useJob<never>()
  const [report, setReport] = useState<ImportReport | null>(null)

  async function run({ typed, files, ...options }: ImportOrder, signal: AbortSignal) {
    const { refused, ...inputs } = await importInputs(typed, files)
    const results = [...refused]
    let total: number | null = null
    for await (const events of stream('import', { ...inputs, ...options }, signal)) {
      for (const event of events) {
        if (event.type !== 'result') continue
        results.push(event.result)
        total = refused.length + event.total
      }
      const last = events.at(-1)
      setReport({ results: [...results], total, isComplete: last?.type === 'done' })
      if (last?.type === 'done') return
      if (last?.type === 'failed') throw new ProblemError(last.problem)
    }
    throw new ProblemError(CUT_SHORT)
  }

  return {
    /** Null before an import, and once it has been put away. */
    report,
    isRunning: job.state.kind === 'running',
    problem: job.state.kind === 'failed' ? job.state.problem : null,
    start(order: ImportOrder) {
      setReport({ results: [], total: null, isComplete: false })
      void job.start(({ signal }) => run(order, signal).finally(refreshStored))
    },
    cancel: job.cancel,
    clear() {
      job.cancel()
      setReport(null)
    },
  }
}
