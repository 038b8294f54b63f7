import type { SourceState } from '../../shared/api'
import { counted } from '../../shared/counted'
import type { LogEntry, ScanRun } from '../../shared/monitor'
import type { Problem } from '../../shared/problem'
import { dayNumberOf } from '../store/overview'
import type { Engine } from './engine'

type Records = Pick<Engine, 'store' | 'now'>

interface Outcome {
  state: SourceState
  problems: Problem[]
  added: number
  pagesRead: number
  isWaitingOut?: true
}

const LEVELS: Partial<Record<SourceState, LogEntry['level']>> = { broken: 'error', degraded: 'warn', throttled: 'warn' }

export const levelOf = (state: SourceState): LogEntry['level'] => LEVELS[state] ?? 'info'

const codesOf = (problems: Problem[]) => [...new Set(problems.map(({ code }) => code))].sort().join()

/** Scans that went alike share an entry for a day, and for as long as they bring nothing. */
function continues({ run, problems, time }: LogEntry, outcome: Outcome, nowMs: number): boolean {
  if (!run || codesOf(problems) !== codesOf(outcome.problems)) return false
  if (run.added + outcome.added === 0) return true
  return [run.began, time].every((moment) => dayNumberOf(Date.parse(moment)) === dayNumberOf(nowMs))
}

function sentenceOf({ scans, added, pagesRead }: ScanRun, { state, isWaitingOut }: Outcome): string {
  const subject = scans === 1 ? 'A scan' : counted(scans, 'scan')
  // “Nothing new” would speak for a site that was not seen.
  const hasFailed = state === 'broken' || state === 'throttled' || isWaitingOut || pagesRead === 0
  if (added === 0 && hasFailed) return `${subject} got nothing.`
  return `${subject} read ${counted(pagesRead, 'page')} and found ${added === 0 ? 'nothing new' : counted(added, 'new item')}.`
}

/** Writes a finished scan, and the change of state that it brought, in the source's log. */
export function logScan({ store, now }: Records, key: number, outcome: Outcome): void {
  const { state, problems, added, pagesRead } = outcome
  const [nowMs, level] = [now(), levelOf(state)]
  const before = store.overview.enterState(key, state, nowMs)
  if (before !== state && (before !== 'new' || state !== 'ok')) {
    const message = state === 'ok' ? `Working again, after being ${before}.` : `Became ${state}.`
    store.log.add(key, nowMs, { level, kind: 'state', message, problems })
  }

  const [last] = store.log.of(key, 1)
  const joined = last && continues(last, outcome, nowMs) ? last : undefined
  const run = {
    began: joined?.run?.began ?? new Date(nowMs).toISOString(),
    scans: (joined?.run?.scans ?? 0) + 1,
    added: (joined?.run?.added ?? 0) + added,
    pagesRead: (joined?.run?.pagesRead ?? 0) + pagesRead,
  }
  if (joined) store.log.remove(joined.seq)
  store.log.add(key, nowMs, { level, kind: 'scan', message: sentenceOf(run, outcome), problems, run })
}

/** Takes sources out of the schedule, or puts them back. */
export function pauseSources(
  { store, now }: Records,
  sources: { key: number; isPaused: boolean }[],
  isPaused: boolean,
): void {
  store.transaction(() => {
    for (const { key } of sources.filter((source) => source.isPaused !== isPaused)) {
      store.sources.setPaused(key, isPaused)
      store.log.add(key, now(), { level: 'info', kind: 'state', message: isPaused ? 'Paused.' : 'Resumed.' })
    }
  })
}
