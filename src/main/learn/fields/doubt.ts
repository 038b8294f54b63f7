import { stableNamesOf } from '../rules/selector'
import type { LearnedField } from '../teach/types'
import { candidateOf } from './candidates'
import { type Lesson, markedValuesOf, meetsDemands } from './lesson'
import { findingIn } from './template'
import { type Finding, type Trial, trialOf } from './trial'

/** In log-odds: a rule this far behind the chosen one is not worth a question. */
const RIVAL_REACH = 1
const LEAST_RIVAL_PLAUSIBILITY = 0.85
const MOST_CHOICES = 3

/** A rule as it would be by each other name of its element. The names agree there, but may part on another page. */
function namesakesOf(lesson: Lesson, lead: Trial): Trial[] {
  const { field, others } = lesson
  const rule = typeof lead.rule === 'string' ? { css: lead.rule } : lead.rule
  const { css = '' } = rule
  const element = lead.own.spans[0]?.element
  const names = element ? stableNamesOf(element) : []
  const used = names.find((name) => css.endsWith(name))
  return names.flatMap((name) => {
    if (!used || name === used) return []
    const renamed = { ...rule, css: css.slice(0, -used.length) + name }
    const candidate = candidateOf(field, lead.spot, { rule: renamed, view: 'name', cost: lead.cost })
    const isSound = candidate && meetsDemands(lesson, candidate.rule)
    return isSound ? trialOf(field, candidate, others, markedValuesOf(lesson)) : []
  })
}

/** Co-testing: the scope where the best independent rule takes another value than the template. */
export function doubtOf(lesson: Lesson, template: Trial[], trials: Trial[]): LearnedField['doubt'] {
  const { others } = lesson
  const [lead] = template
  if (!lead) return null
  const independent = trials.filter(({ spot, view }) => spot !== lead.spot || view !== lead.view)
  const rivals = [...independent, ...namesakesOf(lesson, lead)]
    .filter(({ merit }) => merit >= lead.merit - RIVAL_REACH)
    .sort((a, b) => b.merit - a.merit)
  const dissentIn = (at: number, { findings }: Trial): Finding[] => {
    const finding = findings[at]
    const isPlausible = finding && finding.plausibility >= LEAST_RIVAL_PLAUSIBILITY
    return isPlausible && finding.key !== findingIn(template, at)?.key ? [finding] : []
  }
  for (const rival of rivals) {
    const at = others.findIndex((_, index) => dissentIn(index, rival).length > 0)
    const scope = others[at]
    if (!scope) continue
    const findings = [findingIn(template, at) ?? [], ...rivals.map((each) => dissentIn(at, each))].flat()
    const choices = findings
      .filter(({ key }, index) => findings.findIndex((each) => each.key === key) === index)
      .flatMap(({ values: [value], spans: [span] }) => (value !== undefined && span ? { value, span } : []))
    return { scope, choices: choices.slice(0, MOST_CHOICES) }
  }
  return null
}
