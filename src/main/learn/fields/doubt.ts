import type { LearnedField, Scope } from '../teach/types'
import { findingIn } from './template'
import type { Finding, Trial } from './trial'

/** In log-odds: a rule this far behind the chosen one is not worth a question. */
const RIVAL_REACH = 1
const LEAST_RIVAL_PLAUSIBILITY = 0.85
const MOST_CHOICES = 3

/** Co-testing: the scope where the best independent rule takes another value than the template. */
export function doubtOf(template: Trial[], trials: Trial[], others: Scope[]): LearnedField['doubt'] {
  const [lead] = template
  if (!lead) return null
  const rivals = trials
    .filter(({ spot, view, merit }) => (spot !== lead.spot || view !== lead.view) && merit >= lead.merit - RIVAL_REACH)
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
