import { sum } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import type { Scope } from '../teach/types'
import type { Candidate } from './candidates'
import { type Lesson, markedValuesOf } from './lesson'
import { likenessOf } from './likeness'
import { isDeclared } from './places'
import { type Field, isDate, isMarkup, keyOf, type Reading, read } from './reading'
import { fitOf } from './shape'

// Nobody knows the right values on unmarked pages, so each is believed as far as it looks like the marked one, stands
// where that stood, and is what independent rules take too. A rule scores by the belief in its values.

/** What one rule took in one unmarked scope. */
export interface Finding extends Reading {
  key: string
  likeness: number
  /** From 0 to 1, by its shape and its place. */
  plausibility: number
  /** The same, weighed against what the other rules took. */
  belief: number
}

export interface Trial extends Candidate {
  /** Null where it misses. */
  findings: (Finding | null)[]
  /** It gives the marked value wherever it gives one. */
  isConstant: boolean
  /** In log-odds, by its own findings alone. */
  merit: number
  score: number
}

/** A value that is believed less than this is worse than none. */
export const LEAST_BELIEF = 0.66
const FINDINGS_WEIGHT = 4
const CONSTANT_ODDS = -1.2
const VARIETY_ODDS = 0.6
/** What a second kind of rule for one spot adds to the first's vote. */
const SECOND_VIEW_VOTE = 0.3
/** Above 1, several lesser rules can outvote the best. */
const VOTE_SOFTNESS = 1.5
/** What a page declares under the field's name makes an ugly rule, but a good witness. */
const DECLARED_WITNESS_ODDS = 2.5
/** Spots are often copies of one another, so each further one counts for less. */
const FURTHER_SPOT_VOTE = 0.7
/** Words beside a value that never changed may be part of the data, as in "Canon, Inc". */
const UNPROVEN_WORDS_ODDS = -0.6
/** How much of its plausibility a value keeps when every other rule is against it. */
const OUTVOTED_SHARE = 0.4
/** The same for a value of another shape. What a name or a label points at is the field's, however it looks. */
const MISSHAPEN_SHARE = { named: 0.7, other: 0.3 }
/** Up to this cost a rule names its value outright. */
export const PLAIN_COST = 0.45
const MOST_KNOWN = 8

/** Whether a rule takes all of a text that a name or a label of its own points at. */
const isPlainlyNamed = ({ view, cost, rule, spot }: Candidate): boolean =>
  (view === 'name' || view === 'label') &&
  cost <= PLAIN_COST &&
  spot.standsAlone &&
  (typeof rule === 'string' || rule.regex === undefined)

export const worthOf = (belief: number): number => (belief - LEAST_BELIEF) / (1 - LEAST_BELIEF)

function plausibilityOf(
  field: Field,
  candidate: Candidate,
  finding: Pick<Finding, 'values' | 'likeness'>,
  known: string[],
) {
  const { values, likeness } = finding
  if (isDate(field) || isMarkup(field)) return likeness
  const fits = values.slice(0, MOST_KNOWN).map((value) => Math.min(1, fitOf(value, known).share / 0.9))
  const fit = sum(fits) / fits.length
  const kept = MISSHAPEN_SHARE[isPlainlyNamed(candidate) ? 'named' : 'other']
  return likeness * (kept + (1 - kept) * fit)
}

function scoreOf(
  { spot, cost, findings, isConstant, presumesWords }: Trial,
  measure: 'plausibility' | 'belief',
): number {
  const found = findings.filter((finding) => finding !== null)
  const worth = found.reduce((sum, finding) => sum + worthOf(finding[measure]), 0)
  // A menu says the same on every page. So may a field, which is likelier where the page calls it by its name.
  const sameness = isConstant ? CONSTANT_ODDS * Math.min(1, found.length / 3) * (1 - spot.echo / 2) : 0
  const unproven = isConstant && presumesWords ? UNPROVEN_WORDS_ODDS : 0
  // A rule that has gone astray tends to land on the template's own words, which repeat.
  const variety =
    (VARIETY_ODDS * new Set(found.flatMap((finding) => (finding[measure] >= LEAST_BELIEF ? finding.key : []))).size) /
    Math.max(findings.length, 1)
  return spot.odds - cost + sameness + unproven + variety + (FINDINGS_WEIGHT * worth) / (findings.length + 0.5)
}

/** Runs a rule on the unmarked scopes. */
export function trialOf(field: Field, candidate: Candidate, others: Scope[], known: string[]): Trial {
  const keyOfAll = ({ values }: Reading) => values.map((value) => keyOf(field, value)).join('\n')
  const findings = others.map((scope): Finding | null => {
    const reading = read(field, candidate.rule, scope)
    const [span] = reading?.spans ?? []
    if (!reading || !span) return null
    const likeness = likenessOf(field, candidate, scope, span)
    const plausibility = plausibilityOf(field, candidate, { ...reading, likeness }, known)
    return { ...reading, key: keyOfAll(reading), likeness, plausibility, belief: plausibility }
  })
  const ownKey = keyOfAll(candidate.own)
  const isConstant = findings.every((finding) => !finding || finding.key === ownKey)
  const trial = { ...candidate, findings, isConstant, merit: 0, score: 0 }
  const merit = scoreOf(trial, 'plausibility')
  return { ...trial, merit, score: merit }
}

/** The votes for each value in one scope. Rules for one spot are not independent, so together they have little over one. */
function votesIn(trials: Trial[], at: number): Map<string, { weight: number; spotCount: number; value: string }> {
  const cast = trials.flatMap(({ findings, spot, view, merit }) => {
    const finding = findings[at]
    const odds = merit + (isDeclared(spot) ? spot.echo * DECLARED_WITNESS_ODDS : 0)
    return finding ? { ...finding, spot, view, weight: Math.exp(odds / VOTE_SOFTNESS) * finding.plausibility ** 2 } : []
  })
  const tallies = [...groupBy(cast, ({ key }) => key)].map(([key, same]) => {
    const bySpot = [...groupBy(same, ({ spot }) => spot).values()].map((votes) => {
      const [best = 0, ...rest] = [...groupBy(votes, ({ view }) => view).values()]
        .map((each) => Math.max(...each.map(({ weight }) => weight)))
        .sort((a, b) => b - a)
      return rest.reduce((sum, weight) => sum + weight * SECOND_VIEW_VOTE, best)
    })
    const weight = bySpot.sort((a, b) => b - a).reduce((sum, each, rank) => sum + each * FURTHER_SPOT_VOTE ** rank, 0)
    return [key, { weight, spotCount: bySpot.length, value: same[0]?.values[0] ?? '' }] as const
  })
  return new Map(tallies)
}

const leaderOf = (votes: ReturnType<typeof votesIn>) => [...votes.values()].sort((a, b) => b.weight - a.weight)[0]

/** Lets rules test each other, and puts the best first. */
export function ranked(lesson: Lesson, trials: Trial[]): Trial[] {
  const { field, others } = lesson
  const marked = markedValuesOf(lesson)
  // The marked value may be an unusual one, such as a film called "300". What several spots agree on shows the rest.
  const agreed = others.map((_, at) => {
    const leader = leaderOf(votesIn(trials, at))
    return leader && leader.spotCount > 1 ? [leader.value] : []
  })
  for (const trial of trials) {
    for (const [at, finding] of trial.findings.entries()) {
      const known = [...marked, ...agreed.toSpliced(at, 1).flat()].slice(0, MOST_KNOWN)
      if (finding) finding.plausibility = (finding.plausibility + 3 * plausibilityOf(field, trial, finding, known)) / 4
    }
    trial.merit = scoreOf(trial, 'plausibility')
  }
  for (const at of others.keys()) {
    const votes = votesIn(trials, at)
    const most = leaderOf(votes)?.weight || 1
    for (const finding of trials.flatMap(({ findings }) => findings[at] ?? [])) {
      const support = Math.sqrt((votes.get(finding.key)?.weight ?? 0) / most)
      finding.belief = finding.plausibility * (OUTVOTED_SHARE + (1 - OUTVOTED_SHARE) * support)
    }
  }
  for (const trial of trials) trial.score = scoreOf(trial, 'belief')
  return trials.sort((a, b) => b.score - a.score)
}
