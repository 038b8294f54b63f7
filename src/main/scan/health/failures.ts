import type { Problem } from '../../../shared/problem'
import { WALL_CODES } from '../../extract/walls/problem'
import type { ConfiguratorNorm, Norm } from '../../store/norms'
import { isGone } from '../../web/failures'
import { isOutage } from './codes'
import { hitsIn, isRaised, type Observation, observe, observeAfter, raise } from './watch'

/** A page that gave nothing. */
export interface Failure {
  problem: Problem
  url: string
  /** `retry` is an article that has failed before, or was read before. */
  role: 'start' | 'listing' | 'article' | 'retry'
}

/** Every site has some links that end so. */
const DEAD_ENDS = new Set([
  'http-status',
  'redirected-to-listing',
  'not-a-page',
  'empty-page',
  'too-many-redirects',
  'too-large',
  'private-address',
  'certificate',
])
const OUTAGE_SCANS = 3
const OUTAGE_MS = 6 * 3_600_000
const SHORT_HISTORY = 5
const HABIT = { seen: 20, hits: 2 }

const isWall = (problem: Problem) => WALL_CODES.has(problem.code) && !isOutage(problem)
const isDeadEnd = (problem: Problem) => DEAD_ENDS.has(problem.code) || isOutage(problem)
const isOfArticle = ({ role }: Failure) => role === 'article' || role === 'retry'

/** Counts each new link once, however often it is tried. `readCount` articles were read well. */
export function learnFailures(
  { targets, isRelaid = false }: ConfiguratorNorm,
  failures: Failure[],
  readCount: number,
  nowMs: number,
): void {
  const batchOf = (isIt: (problem: Problem) => boolean): Observation[] => [
    ...Array<Observation>(readCount).fill(undefined),
    ...failures.filter(({ role, problem }) => role === 'article' && isIt(problem)).map(({ url }) => ({ url })),
  ]
  const failed = batchOf(isDeadEnd)
  const example = failed.at(-1)
  if (example && targets.failed.seen < SHORT_HISTORY && hitsIn(failed) >= failed.length / 2)
    raise(targets.failed, example, nowMs, failed)
  else observeAfter(isRelaid, targets.failed, failed, nowMs)
  observe(targets.walled, batchOf(isWall), nowMs)
}

/** Follows an outage of the pages that every scan reads. */
export function followOutage(norm: Norm, failures: Failure[], nowMs: number): void {
  if (failures.some((failure) => !isOfArticle(failure) && isOutage(failure.problem)))
    norm.outage = { sinceMs: norm.outage?.sinceMs ?? nowMs, scans: (norm.outage?.scans ?? 0) + 1 }
  else if (!failures.some(({ problem }) => problem.code === 'throttled')) norm.outage = undefined
}

/** Whether an outage, if there is one, may yet pass unnoticed. */
export const isPassing = ({ outage }: Norm, nowMs: number): boolean =>
  !outage || (outage.scans < OUTAGE_SCANS && nowMs - outage.sinceMs < OUTAGE_MS)

/** Whether a failure is part of life on this site, and needs nobody. `mayPass` excuses an outage. */
export function isExcused(failure: Failure, { targets }: ConfiguratorNorm, mayPass: boolean): boolean {
  const { problem, role } = failure
  if (!isOfArticle(failure)) return mayPass && isOutage(problem)
  const { walled, failed } = targets
  // A site that has always kept some of its articles for subscribers is working as it always has.
  if (isWall(problem))
    return walled.seen >= HABIT.seen && walled.hits >= HABIT.hits && walled.hits < walled.seen / 2 && !isRaised(walled)
  return isDeadEnd(problem) && (!isRaised(failed) || (mayPass && role === 'article' && isOutage(problem)))
}

/** A start page that has gone is a matter for new rules, unlike a dead link. */
export function named({ problem, role }: Failure): Problem {
  return role === 'start' && isGone(problem) ? { ...problem, code: 'listing-gone' } : problem
}
