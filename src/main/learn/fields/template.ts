import type { Scope } from '../teach/types'
import { placesElsewhere } from './elsewhere'
import { type Lesson, meetsDemands, outcomeOf } from './lesson'
import { straysIntoTeaser } from './likeness'
import { isDeclared } from './places'
import { trialsAt } from './search'
import { spotsOf } from './spots'
import { type Finding, LEAST_BELIEF, PLAIN_COST, type Trial, worthOf } from './trial'

// A field's template is a list of rules, of which the first that gives a value counts.

const MOST_RULES = 4
const MOST_MISSES_SEARCHED = 3
/** In log-odds: one rule for two examples is better than a rule for each. */
const COVER_ODDS = 2
/** An alternative speaks where the best rule is silent, and the value may be absent there, so it must be surer. */
const LEAST_ALTERNATIVE_BELIEF = 0.78
const LEAST_AGREEMENT = 0.7
const SAME_SETTING = 0.95
/** From this `echo` on, a spot goes by the field's name. */
const CLEAR_ECHO = 0.7

/** Sequential covering: each rule is right on some of the marks that those before it miss, and wrong on none. */
export function covering({ field, demands }: Lesson, trials: Trial[]): Trial[] {
  const judged = trials.map((trial) => ({ trial, outcomes: demands.map((each) => outcomeOf(field, trial.rule, each)) }))
  const template: Trial[] = []
  for (let open = [...demands.keys()]; ; ) {
    const options = judged.map(({ trial, outcomes }) => {
      const [right = 0, wrong = 0] = ['right', 'wrong'].map((kind) => open.filter((at) => outcomes[at] === kind).length)
      return { trial, outcomes, right, wrong, score: trial.score + COVER_ODDS * right }
    })
    const [best] = options.filter(({ right }) => right > 0).sort((a, b) => a.wrong - b.wrong || b.score - a.score)
    if (!best) return template
    template.push(best.trial)
    open = open.filter((at) => best.outcomes[at] === 'miss')
  }
}

export const findingIn = (template: Trial[], at: number): Finding | undefined =>
  template.flatMap(({ findings }) => findings[at] ?? [])[0]

/** Whether a rule says what the template says, where both speak. */
function agrees(template: Trial[], { findings }: Trial): boolean {
  const both = findings.flatMap((finding, at) => {
    const known = findingIn(template, at)
    return finding && known ? finding.key === known.key : []
  })
  return both.filter(Boolean).length >= both.length * LEAST_AGREEMENT
}

/** Rules learned where a scope that the template misses has its label, id or class. */
function trialsElsewhere(lesson: Lesson, lead: Trial, missed: Scope[]): Trial[] {
  const { field, others } = lesson
  return missed.slice(0, MOST_MISSES_SEARCHED).flatMap((scope) => {
    const peers = [lead.spot.scope, ...others.filter((other) => other !== scope)]
    return spotsOf(scope, placesElsewhere(lead, scope, field.name), { field, peers, neighbours: [] })
      .filter((spot) => !straysIntoTeaser(lead.spot, spot))
      .flatMap((spot) => trialsAt(lesson, spot, peers, false))
      .filter(({ view }) => view !== 'position')
  })
}

function mayStandIn(trial: Trial, lead: Trial): boolean {
  const { spot, view, cost, isConstant, hasStrangers, findings } = trial
  // Where the value is absent, a loosely worded rule finds something else, so it must land in just the same setting.
  const isLoose = hasStrangers || (spot.caption !== '' && cost > PLAIN_COST)
  const strays = findings.some((finding, at) => finding && !lead.findings[at] && finding.likeness < SAME_SETTING)
  if (isLoose && strays) return false
  // A rule that never varies would agree with any field that has not varied yet.
  return spot === lead.spot || !isConstant || (spot.echo >= CLEAR_ECHO && view !== 'position')
}

/** Adds rules for the unmarked scopes that a template misses, as long as their values are believed. */
export function withAlternatives(lesson: Lesson, covered: Trial[], trials: Trial[]): Trial[] {
  const { field, others, demands } = lesson
  const template = [...covered]
  const [lead] = template
  const missed = () => [...others.keys()].filter((at) => !findingIn(template, at))
  const absences = demands.filter(({ value }) => value === null)

  function extendFrom(pool: Trial[]): void {
    while (template.length < MOST_RULES) {
      const gaps = missed()
      const options = pool.flatMap((trial) => {
        const beliefs = gaps.flatMap((at) => trial.findings[at]?.belief ?? [])
        const gain = beliefs.reduce((sum, belief) => sum + worthOf(belief), 0)
        const isSure =
          gain > 0 &&
          beliefs.every((belief) => belief >= LEAST_BELIEF) &&
          gain >= beliefs.length * worthOf(LEAST_ALTERNATIVE_BELIEF)
        return isSure && agrees(template, trial) ? { trial, score: trial.spot.odds - trial.cost + 2 * gain } : []
      })
      const best = options
        .sort((a, b) => b.score - a.score)
        .find(({ trial }) => absences.every((demand) => outcomeOf(field, trial.rule, demand) === 'miss'))
      if (!best) return
      template.push(best.trial)
    }
  }

  if (!lead) return template
  extendFrom(trials.filter((trial) => mayStandIn(trial, lead)))
  extendFrom(
    trialsElsewhere(
      lesson,
      lead,
      missed().flatMap((at) => others[at] ?? []),
    ),
  )
  return template
}

/**
 * Adds a rule of another kind behind a label that every sample has, for a page that words it otherwise. Behind the
 * value's own label that must be a name that nothing else goes by, as a page without the label often lacks the value.
 */
export function withUnderstudy(lesson: Lesson, template: Trial[], trials: Trial[]): Trial[] {
  const [lead] = template
  if (lead?.view !== 'label' || template.length > 1 || lesson.others.length === 0) return template
  const understudy = trials.find(
    ({ spot, view, cost, hasStrangers, findings, rule }) =>
      spot === lead.spot &&
      (lead.hasWeakLabel ? view === 'name' || view === 'position' : view === 'name' && cost <= PLAIN_COST) &&
      !hasStrangers &&
      findings.every((finding, at) => finding && finding.key === lead.findings[at]?.key) &&
      meetsDemands(lesson, rule),
  )
  return understudy ? [lead, understudy] : template
}

/**
 * Adds a rule for pages of a design that the samples do not show: what the page declares to machines under the field's
 * own name, if that has agreed so far.
 */
export function withSpare(lesson: Lesson, template: Trial[], trials: Trial[]): Trial[] {
  const [lead] = template
  if (!lead || lesson.field.core || lesson.others.length === 0 || template.some(({ spot }) => spot.data))
    return template
  const spare = trials.find(
    ({ spot, view, findings, rule }) =>
      isDeclared(spot) &&
      spot.echo >= CLEAR_ECHO &&
      view === 'name' &&
      findings.every((finding, at) => finding?.key === findingIn(template, at)?.key) &&
      meetsDemands(lesson, rule),
  )
  return spare ? [...template, spare] : template
}

export const isBelieved = (finding: Finding | undefined): boolean => (finding?.plausibility ?? 0) >= LEAST_BELIEF
