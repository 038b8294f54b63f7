import { Cron } from 'croner'
import { durationMs, MINUTE_MS } from '../../shared/duration'
import type { Source } from '../../shared/source/types'
import type { Pace } from '../store/schedule'
import { followingWaitMs } from './rhythm'

export interface Facts extends Pace {
  lastMs: number
  /** When the source's site may be asked again. */
  heldUntilMs?: number
  /** From 0 to 1: where in its range of jitter the scan falls. */
  luck: number
}

type Timing = Pick<Source, 'every' | 'timezone'>

const SHORTEST_MS = 5 * MINUTE_MS
const LONGEST_MS = 24 * 60 * MINUTE_MS
const LONGEST_BACKOFF_MS = LONGEST_MS / 2
const LONGEST_RETRY_MS = 60 * MINUTE_MS
const JITTER = 0.1
const NEVER_MS = Date.UTC(9999, 0)

const doubled = (waitMs: number, times: number, mostMs: number) => Math.min(waitMs * 2 ** times, mostMs)

/** Leaves room for the jitter, which must not take it past either end. */
function adaptiveMs({ rhythm, lastMs, hasBacklog }: Facts): number {
  const waitMs = hasBacklog ? 0 : followingWaitMs(rhythm, lastMs)
  return Math.min(Math.max(waitMs, SHORTEST_MS / (1 - JITTER)), LONGEST_MS / (1 + JITTER))
}

function wantedMs({ every, timezone = 'UTC' }: Timing, facts: Facts): number {
  const { lastMs, failures, wasCutOff, luck } = facts
  const jittered = (waitMs: number) => lastMs + waitMs * (1 + JITTER * (2 * luck - 1))
  // A laptop that woke without its network must not lose a daily scan, or stay away for hours once it is back.
  if (wasCutOff) return jittered(doubled(SHORTEST_MS, failures, LONGEST_RETRY_MS))

  if (every !== undefined && durationMs(every) === null) {
    const backoffMs = failures > 0 ? doubled(SHORTEST_MS, failures - 1, LONGEST_BACKOFF_MS) : 0
    return new Cron(every, { timezone }).nextRun(new Date(lastMs + backoffMs))?.getTime() ?? NEVER_MS
  }
  const intervalMs = (every === undefined ? null : durationMs(every)) ?? adaptiveMs(facts)
  return jittered(Math.max(intervalMs, doubled(intervalMs, failures, LONGEST_BACKOFF_MS)))
}

/** When a source is due again. A cron line is read in the source's zone, and has no jitter. */
export function nextScanMs(source: Timing, facts: Facts): number {
  const { heldUntilMs = 0, luck } = facts
  const dueMs = wantedMs(source, facts)
  // The sources of a held site must not all come back in its first second.
  return Math.round(dueMs < heldUntilMs ? heldUntilMs + luck * MINUTE_MS : dueMs)
}
