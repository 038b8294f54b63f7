import type { TraceStep } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import { LIMITS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import type { Tally, TargetTally } from '../tally'

const MOST_PAGE_PROBLEMS = 10
/** A date's rule may take a whole article, of which the first date is read. That is not quoted. */
const LONGEST_QUOTE = 80

/** One problem for all the pages that failed in the same way. */
export function grouped(problems: Problem[]): Problem[] {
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

export function stepWithoutLinks({ depth, label, pages, dropped }: TraceStep, of: string): Problem {
  const url = pages.find((page) => !page.problem)?.url
  const reasons = dropped.map(({ reason, count }) => `${reason} (${count})`).join(', ')
  return {
    code: 'no-links',
    message: `Step ${depth + 1}${of}, “${label}”, ${reasons ? `kept no link on ${url}. Dropped: ${reasons}.` : `matches nothing on ${url}.`}`,
    fix: 'Open the page and compare the step with its links. If it worked before, the site’s layout has changed.',
    url,
  }
}

export function targetsWithoutItems({ rule, url }: NonNullable<TargetTally['emptiedBy']>, of: string): Problem {
  const what = rule === 'title' ? `No message${of} has a title or a text` : `“${rule}”${of} matches nothing`
  return {
    code: 'no-items',
    message: `${what} on ${url}.`,
    fix: `Open the page and mend the structure’s “${rule}”. If it worked before, the site’s layout has changed.`,
    url,
  }
}

export function walkProblems({ zonelessTime, undecidedDate, pagesLeft }: Tally): Problem[] {
  return [
    undecidedDate && {
      code: 'date-order',
      message: `${undecidedDate.length > LONGEST_QUOTE ? 'A date' : `“${undecidedDate}”`} could have the day or the month first, so it was left out.`,
      fix: 'Add “dateOrder: dmy” or “dateOrder: mdy” to the source.',
    },
    zonelessTime && {
      code: 'no-timezone',
      message: `${zonelessTime.length > LONGEST_QUOTE ? 'The site’s times' : `Times such as “${zonelessTime}”`} carry no zone and the source names none, so they were read as UTC.`,
      fix: 'Add the site’s zone to the source, such as “timezone: Europe/London”.',
    },
    pagesLeft > 0 && {
      code: 'page-limit',
      message: `A scan reads at most ${LIMITS.pagesPerScan.toLocaleString('en')} pages; ${counted(pagesLeft, 'page')} will be read next time.`,
      fix: 'Nothing is lost. If every scan ends like this, narrow the path.',
    },
  ].filter((problem) => !!problem)
}
