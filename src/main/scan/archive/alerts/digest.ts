import { Cron } from 'croner'
import { durationMs } from '../../../../shared/duration'

/**
 * When the digest goes out that has had something to tell since `waitingMs`. A duration counts in rounds from when it
 * was set. A cron line is read in this machine's zone, as it names a time of the operator's day.
 */
export function digestDueMs(digest: string, setMs: number, waitingMs: number): number {
  const periodMs = durationMs(digest)
  if (periodMs === null) return new Cron(digest).nextRun(new Date(waitingMs))?.getTime() ?? waitingMs
  return setMs + (Math.floor(Math.max(waitingMs - setMs, 0) / periodMs) + 1) * periodMs
}
