import type { SourceState } from '../../../shared/api'
import type { Problem } from '../../../shared/problem'
import type { Source } from '../../../shared/source/types'
import { WALL_CODES } from '../../extract/walls/problem'
import type { ConfiguratorNorm, Norm } from '../../store/norms'
import type { Tally } from '../tally'
import { isNote, isOutage } from './codes'
import { isExcused, isPassing, named } from './failures'
import { fieldProblems } from './field-problems'
import { listingProblems } from './listings'
import { quietNote } from './quiet'
import { type Voice, voiceOf } from './voice'
import { grouped, stepWithoutLinks, targetsWithoutItems, walkProblems } from './walk-problems'

export interface Health {
  state: SourceState
  /** Faults first, then notes. */
  problems: Problem[]
  /** The scan got nothing, but its outage may pass, and so does not show in the state. */
  isWaitingOut?: true
}

export interface Past {
  /** The source's problems before this walk. */
  earlier: Problem[]
  /** These rules have worked, so an outage may be a passing one rather than a wrong address. */
  hasWorked: boolean
}

/** Seen only when an item is read, so a scan that finds nothing new cannot clear them. */
const OF_READINGS = new Set(['no-timezone', 'date-order', 'garbled'])
/** Seen only when the start page is read, so an outage cannot clear them. */
const isOfStartPage = ({ code }: Problem) =>
  ['no-links', 'no-items', 'listing-gone', 'not-a-feed'].includes(code) ||
  (WALL_CODES.has(code) && code !== 'error-page')

function ruleProblems(norm: ConfiguratorNorm, tally: Tally, at: number, voice: Voice) {
  const [steps = [], targets] = [tally.steps[at], tally.targets[at]]
  if (!targets) return { problems: [], isWorking: false }
  const deadEnd = steps.slice(0, -1).find(({ pagesRead, kept }) => pagesRead > 0 && kept === 0 && !targets.isIdle)
  const yields = (steps.at(-1)?.kept ?? 0) + targets.standingCount > 0 || !!targets.isIdle
  const emptied = yields ? undefined : targets.emptiedBy
  const ofPath = deadEnd
    ? [stepWithoutLinks(deadEnd, voice.of)]
    : emptied
      ? [targetsWithoutItems(emptied, voice.of)]
      : listingProblems(norm, voice)
  return {
    problems: [...ofPath, ...fieldProblems(norm, targets, voice)],
    isWorking: yields && !deadEnd && (steps[0]?.pagesRead ?? 0) > 0,
  }
}

function withDuration(problem: Problem, { outage }: Norm, { since }: Voice): Problem {
  if (!outage || outage.scans < 2 || !isOutage(problem)) return problem
  return { ...problem, message: `${problem.message} Every scan has failed ${since(outage.sinceMs)}.` }
}

/** Says how a source is, from a walk and a normal that has learned from it. */
export function report(source: Source, tally: Tally, norm: Norm, { earlier, hasWorked }: Past, nowMs: number): Health {
  const voice = voiceOf(source)
  const mayPass = hasWorked && isPassing(norm, nowMs)
  const failures = norm.configurators.flatMap((own, at) =>
    (tally.targets[at]?.failures ?? []).map((failure) => ({
      problem: failure.role === 'start' ? withDuration(named(failure), norm, voice) : failure.problem,
      isExcused: isExcused(failure, own, mayPass),
    })),
  )
  const excused = [
    ...failures.filter((each) => each.isExcused).map(({ problem }) => problem),
    ...tally.problems.filter((problem) => mayPass && isOutage(problem)),
  ]
  const forgiven = new Set(excused)
  const unexcused = [...failures.map(({ problem }) => problem), ...tally.problems].filter((each) => !forgiven.has(each))

  const rules = norm.configurators.map((own, at) => ruleProblems(own, tally, at, voiceOf(source, at)))
  const found = [...rules.flatMap(({ problems }) => problems), ...grouped(unexcused), ...walkProblems(tally)]
  const isUnread = tally.steps.every(([starts]) => !starts?.pagesRead)
  const isCutOff = isUnread && failures.some(({ problem }) => isOutage(problem) || problem.code === 'throttled')
  const hasNoReading = tally.targets.every(({ readingCount }) => readingCount === 0)
  const standing = earlier
    .filter((problem) => (hasNoReading && OF_READINGS.has(problem.code)) || (isCutOff && isOfStartPage(problem)))
    .filter(({ code }) => ![...found, ...excused].some((each) => each.code === code))

  const all = [...found, ...standing]
  const [faults, notes] = [all.filter((each) => !isNote(each)), [...grouped(excused), ...all.filter(isNote)]]
  const isWaitingOut =
    mayPass && excused.some(isOutage) && !faults.some((each) => isOfStartPage(each) && !WALL_CODES.has(each.code))
  const isWorking = rules.some((each) => each.isWorking)
  const quiet = isWorking && faults.length === 0 ? quietNote(norm, nowMs, voice) : []
  const problems = [...faults, ...notes, ...quiet]

  if (faults.some(({ code }) => code === 'throttled')) return { state: 'throttled', problems }
  if (!isWorking && !isWaitingOut) return { state: 'broken', problems }
  return { state: faults.length === 0 ? 'ok' : 'degraded', problems, ...(!isWorking && { isWaitingOut: true }) }
}
