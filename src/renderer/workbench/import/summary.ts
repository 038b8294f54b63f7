import type { ImportResult } from '../../../shared/api'
import type { ImportReport } from './useImport'

const figure = (count: number) => count.toLocaleString('en')

export const needsLook = ({ problems }: ImportResult): boolean => problems.length > 0

export const progressOf = ({ results, total }: ImportReport): string =>
  total === null ? 'Importing' : `Importing · ${figure(results.length)} of ${figure(total)} done`

export function summaryOf({ results, total, isComplete }: ImportReport): string {
  const troubled = results.filter(needsLook).length
  const worked = results.length - troubled
  const counts = [
    ...(worked > 0 ? [`${figure(worked)} worked`] : []),
    ...(troubled > 0 ? [`${figure(troubled)} ${troubled === 1 ? 'needs' : 'need'} a look`] : []),
  ].join(', ')
  if (isComplete) return counts
  if (total === null) return 'Stopped before anything was added'
  return `Stopped after ${figure(results.length)} of ${figure(total)}: ${counts}`
}
