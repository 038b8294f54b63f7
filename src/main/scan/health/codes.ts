import type { Problem } from '../../../shared/problem'

/** The site answers, and the rules no longer fit it. */
const FAULTS_OF_RULES = new Set([
  'no-links',
  'no-items',
  'listing-gone',
  'links-missed',
  'links-collapsed',
  'links-exploded',
  'not-articles',
  'rule-missed',
  'field-empty',
  'field-constant',
  'field-stub',
  'field-shape',
  'field-changed',
])

/** Whether new rules could help: not with an outage, a wall or a site that has asked us to wait. */
export function suggestsRedesign(problems: Problem[]): boolean {
  return problems.some(({ code }) => FAULTS_OF_RULES.has(code)) && !problems.some(({ code }) => code === 'throttled')
}
