import { Cron } from 'croner'
import { durationMs } from '../../shared/duration'
import { DEFAULTS } from '../../shared/limits'
import type { Source } from '../../shared/source/types'

const NEVER_MS = Date.UTC(9999, 0)

/** When a source that was scanned at `lastMs` is due again. A cron line is read in the source's zone. */
export function nextScanMs(
  { every = DEFAULTS.every, timezone = 'UTC' }: Pick<Source, 'every' | 'timezone'>,
  lastMs: number,
): number {
  const intervalMs = durationMs(every)
  if (intervalMs !== null) return lastMs + intervalMs
  return new Cron(every, { timezone }).nextRun(new Date(lastMs))?.getTime() ?? NEVER_MS
}
