import type { SourceState, TraceStep } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import { LIMITS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import type { Source } from '../../../shared/source/types'
import type { MissCount, Tally, TargetTally } from '../tally'

export { suggestsRedesign } from './codes'

export interface Health {
  state: SourceState
  problems: Problem[]
}

/** Worth knowing, but nothing is wrong with the feed. */
const NOTES = new Set(['robots', 'no-timezone', 'page-limit', 'rule-missed-some', 'page-gone', 'more-pages'])
/** Seen only when an item is read, so a scan that finds nothing new cannot clear them. */
const OF_READINGS = new Set(['rule-missed', 'no-timezone', 'date-order', 'garbled'])
const ESSENTIAL = new Set(['begin', 'end', 'title', 'content', 'published', 'link', 'id'])
const MOST_PAGE_PROBLEMS = 10

/** One problem for all the pages that failed in the same way. */
function grouped(problems: Problem[]): Problem[] {
  const groups = new Map<string, { problem: Problem; more: number }>()
  for (const problem of problems) {
    const key = `${problem.code} ${problem.message.replace(/https?:\/\/\S+/g, '')}`
    const group = groups.get(key)
    if (group) group.more++
    else groups.set(key, { problem, more: 0 })
  }
  return [...groups.values()].slice(0, MOST_PAGE_PROBLEMS).map(({ problem, more }) => {
    return more === 0
      ? problem
      : { ...problem, message: `${problem.message} The same goes for ${counted(more, 'more page')}.` }
  })
}

function stepWithoutLinks({ depth, label, pages, dropped }: TraceStep, of: string): Problem {
  const url = pages.find((page) => !page.problem)?.url
  const reasons = dropped.map(({ reason, count }) => `${reason} (${count})`).join(', ')
  return {
    code: 'no-links',
    message: `Step ${depth + 1}${of}, “${label}”, ${reasons ? `kept no link on ${url}. Dropped: ${reasons}.` : `matches nothing on ${url}.`}`,
    fix: 'Open the page and compare the step with its links. If it worked before, the site’s layout has changed.',
    url,
  }
}

function targetsWithoutItems({ rule, url }: NonNullable<TargetTally['emptiedBy']>, of: string): Problem {
  const what = rule === 'title' ? `No message${of} has a title or a text` : `“${rule}”${of} matches nothing`
  return {
    code: 'no-items',
    message: `${what} on ${url}.`,
    fix: `Open the page and mend the structure’s “${rule}”. If it worked before, the site’s layout has changed.`,
    url,
  }
}

function missProblem({ field, count, unreadable, url }: MissCount, total: number, of: string): Problem[] {
  // An author or a list of comments is often absent, so such a rule is at fault only if it never matches.
  const isFault = ESSENTIAL.has(field) ? count >= total / 2 : count === total && total >= 3
  if (!isFault && !ESSENTIAL.has(field) && count < total) return []
  const what = unreadable ? `matched “${unreadable}”, which is not a date,` : 'matched nothing'
  const fallback = field === 'title' || field === 'content' ? ' The automatic value was taken instead.' : ''
  return [
    {
      code: isFault ? 'rule-missed' : 'rule-missed-some',
      message: `The “${field}” rule${of} ${what} in ${count} of ${counted(total, 'item')}.${fallback}`,
      fix: unreadable
        ? 'Narrow the rule to the date, or give its “format” or the source’s “language”.'
        : 'Open the page and mend the rule, or add an alternative to it.',
      url,
    },
  ]
}

function walkProblems({ zonelessTime, undecidedDate, pagesLeft }: Tally): Problem[] {
  return [
    undecidedDate && {
      code: 'date-order',
      message: `“${undecidedDate}” could have the day or the month first, so it was left out.`,
      fix: 'Add “dateOrder: dmy” or “dateOrder: mdy” to the source.',
    },
    zonelessTime && {
      code: 'no-timezone',
      message: `Times such as “${zonelessTime}” carry no zone and the source names none, so they were read as UTC.`,
      fix: 'Add the site’s zone to the source, such as “timezone: Europe/London”.',
    },
    pagesLeft > 0 && {
      code: 'page-limit',
      message: `A scan reads at most ${LIMITS.pagesPerScan.toLocaleString('en')} pages; ${counted(pagesLeft, 'page')} will be read next time.`,
      fix: 'Nothing is lost. If every scan ends like this, narrow the path.',
    },
  ].filter((problem) => !!problem)
}

/** Judges a walk. `earlier` are the source's problems before it. */
export function healthOf(source: Source, tally: Tally, earlier: Problem[] = []): Health {
  const problems = grouped(tally.problems)
  let isWorking = false
  for (const [at, targets] of tally.targets.entries()) {
    const steps = tally.steps[at] ?? []
    const of = source.configurators.length > 1 ? ` of configurator ${source.configurators[at]?.name ?? at + 1}` : ''
    const deadEnd = steps.slice(0, -1).find(({ pagesRead, kept }) => pagesRead > 0 && kept === 0)
    const yields = (steps.at(-1)?.kept ?? 0) + targets.standingCount > 0
    if (deadEnd) problems.unshift(stepWithoutLinks(deadEnd, of))
    else if (!yields && targets.emptiedBy) problems.unshift(targetsWithoutItems(targets.emptiedBy, of))
    for (const miss of targets.misses.values()) problems.push(...missProblem(miss, targets.readingCount, of))
    isWorking ||= yields && !deadEnd && (steps[0]?.pagesRead ?? 0) > 0
  }
  problems.push(...walkProblems(tally))
  if (tally.targets.every(({ readingCount }) => readingCount === 0)) {
    problems.push(
      ...earlier.filter(({ code }) => OF_READINGS.has(code) && !problems.some((each) => each.code === code)),
    )
  }

  if (problems.some(({ code }) => code === 'throttled')) return { state: 'throttled', problems }
  if (!isWorking) return { state: 'broken', problems }
  return { state: problems.every(({ code }) => NOTES.has(code)) ? 'ok' : 'degraded', problems }
}
