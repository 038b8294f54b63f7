import { groupBy } from '../../../shared/group-by'
import type { Scope } from '../teach/types'
import { candidateOf, landmarkWaysTo, waysTo } from './candidates'
import { type Lesson, markedValuesOf, meetsDemands } from './lesson'
import type { Spot } from './spots'
import { type Trial, trialOf } from './trial'
import type { Way } from './ways/way'

const MOST_SPOTS = 10
/** The spots after these are mostly witnesses, and get fewer rules. */
const LEADING_SPOTS = 3
const MOST_EXAMPLES = 6
/** In log-odds: a further spot this far behind the likeliest is not tried. */
const SPOT_REACH = 5
/** Spots times the characters that each one's rules are run on: large pages get fewer spots. */
const WORK_CHARS = 60_000_000
const FLAWLESS_PLAUSIBILITY = 0.9
/** For one spot and one kind of evidence: how many rules are tried at most, and how many flawless ones are enough. */
const EFFORT = { leading: { tried: 24, flawless: 2 }, witness: { tried: 6, flawless: 1 } }

const isFlawless = (lesson: Lesson, { findings, rule }: Trial) =>
  findings.every((finding) => finding && finding.plausibility >= FLAWLESS_PLAUSIBILITY) &&
  (lesson.demands.length === 1 || meetsDemands(lesson, rule))

/** Tries the ways of each kind, the cheapest first, until enough have held everywhere. */
function tried(lesson: Lesson, spot: Spot, ways: Way[], effort: keyof typeof EFFORT): Trial[] {
  const { field, others } = lesson
  return [...groupBy(ways, ({ view }) => view).values()].flatMap((group) => {
    const trials: Trial[] = []
    let flawless = 0
    for (const way of group.sort((a, b) => a.cost - b.cost)) {
      if (trials.length >= EFFORT[effort].tried || flawless >= EFFORT[effort].flawless) break
      const candidate = candidateOf(field, spot, way)
      if (!candidate) continue
      const trial = trialOf(field, candidate, others, markedValuesOf(lesson))
      trials.push(trial)
      // A pattern can give a plausible part of the right value, so patterns need more rivals.
      if (isFlawless(lesson, trial)) flawless += way.rule.regex === undefined ? 1 : 0.5
    }
    return trials
  })
}

export const trialsAt = (lesson: Lesson, spot: Spot, peers: Scope[], isLeading: boolean): Trial[] =>
  tried(lesson, spot, waysTo(lesson.field, spot, peers, isLeading), isLeading ? 'leading' : 'witness')

/** Rules for the spots that each example may mean, tried on the unmarked scopes. */
export function search(lesson: Lesson, marks: Spot[][]): Trial[] {
  const { field, demands, others } = lesson
  const examples = marks.filter((spots) => spots.length > 0).slice(-MOST_EXAMPLES)
  const scopes = [...demands.map(({ scope }) => scope), ...others]
  const chars = scopes.reduce((sum, { span }) => sum + span.end - span.start, 0)
  const count = Math.max(1, Math.min(MOST_SPOTS, WORK_CHARS / chars) / Math.sqrt(examples.length))
  return examples.flatMap((spots) => {
    const likely = spots
      .filter(({ odds }, rank) => rank < LEADING_SPOTS || odds >= (spots[0]?.odds ?? 0) - SPOT_REACH)
      .slice(0, count)
    return likely.flatMap((spot, rank) => {
      const trials = trialsAt(lesson, spot, others, rank < LEADING_SPOTS)
      // Landmarks are the dearest to learn, and are wanted where the tree gives a spot no name and no label that holds.
      const isSettled = trials.some((trial) => trial.view !== 'position' && isFlawless(lesson, trial))
      if (rank > 0 || isSettled) return trials
      const further = examples.flatMap((each) => (each === spots ? [] : each.slice(0, 1)))
      return [...trials, ...tried(lesson, spot, landmarkWaysTo(field, [spot, ...further], others), 'leading')]
    })
  })
}
