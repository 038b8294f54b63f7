import type { Match, Trial } from '../../../shared/api'
import { counted } from '../../../shared/counted'
import { locator } from '../../../shared/source/locate'
import { matchName } from './focus'

/** What stands at the end of a line that holds a step or a rule. */
export interface Count {
  /** Of the step's or rule's start. */
  offset: number
  label: string
  tone: 'good' | 'warn' | 'bad'
  /** Markdown. */
  hover: string
}

// Indented, so that Markdown takes whatever a site wrote as plain text.
const verbatim = (lines: string[]) => lines.map((line) => `    ${line.replace(/\s+/g, ' ')}`).join('\n')

function describe(match: Match): Omit<Count, 'offset'> {
  const { path, count, of, values, problem } = match
  const isStep = path.length === 4 && path[2] === 'path'
  const found = isStep ? counted(count, 'link') : counted(count, 'match', 'matches')
  const label = of === undefined ? found : `${count} of ${of}`
  const details = problem ? [problem.message, problem.fix] : values
  const isMissed = count === 0 && of !== 0
  // It is usual for one of several alternatives to miss.
  const isAlternative = !isStep && typeof path.at(-1) === 'number'
  return {
    label: problem ? 'failed' : label,
    tone: problem || (isMissed && !isAlternative) ? 'bad' : count === 0 || count < (of ?? 0) ? 'warn' : 'good',
    hover: verbatim([`${matchName(match)}: ${label}`, ...(details.length > 0 ? ['', ...details] : [])]),
  }
}

export function countsOf(text: string, { matches }: Trial): Count[] {
  const located = locator(text)
  const placed = matches
    .flatMap((match) => {
      const [offset] = located.keyRangeOf(match.path) ?? located.rangeOf(match.path) ?? []
      return offset === undefined ? [] : { match, offset, lineStart: text.lastIndexOf('\n', offset) }
    })
    .sort((a, b) => a.offset - b.offset)

  return placed.map(({ match, offset, lineStart }, index) => {
    const count = { offset, ...describe(match) }
    const followsAnother = placed[index - 1]?.lineStart === lineStart
    const sharesLine = followsAnother || placed[index + 1]?.lineStart === lineStart
    const name = match.path.at(-1)
    const prefix = typeof name === 'string' ? name : followsAnother && `#${(name ?? 0) + 1}`
    return sharesLine && prefix ? { ...count, label: `${prefix} ${count.label}` } : count
  })
}
