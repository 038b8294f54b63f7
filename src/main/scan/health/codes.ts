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
  'pages-held',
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

const OUTAGES = new Set([
  'browser-crashed',
  'worker-lost',
  'timed-out',
  'unreachable',
  'cut-off',
  'robots-unavailable',
  'proxy',
  'error-page',
])

/** A failure of the site or the network, of a kind that usually passes. */
export const isOutage = ({ code, status = 0 }: Problem): boolean =>
  OUTAGES.has(code) || (code === 'http-status' && (status >= 500 || status === 408))

const NOTES = new Set([
  'robots',
  'no-timezone',
  'page-limit',
  'rule-missed-some',
  'page-gone',
  'more-pages',
  'possible-gap',
  'field-drift',
  'quiet',
])

/** Worth knowing, but nothing is wrong with the feed. */
export const isNote = ({ code }: Problem): boolean => NOTES.has(code)
