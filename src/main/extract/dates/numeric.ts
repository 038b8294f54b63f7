import { takeClockOf } from './clock'
import { VERSION } from './common-words'
import type { Cursor } from './cursor'
import { onDay } from './moment'
import { chooseOrder, writesDottedDates, writesYearFirst } from './order'
import type { Clock, DateResult, Reading } from './types'
import { ERAS, resolveDay } from './years'

const ERA = `(${Object.keys(ERAS).join('|')})`
const EAST_ASIAN = new RegExp(
  String.raw`(?:${ERA}? ?(\d{1,4}|元) ?[年년] ?(?:\([^)]{1,8}\) ?)?)?(\d\d?) ?[月월] ?(\d\d?)(?: ?[日일号號]|(?![\d:]| ?\p{L}))`,
  'uy',
)
const ERA_FIRST = new RegExp(String.raw`${ERA} ?(\d{1,3})[./-](\d\d?)[./-](\d\d?)(?!\.?\d)`, 'y')
// The lookarounds keep these out of longer runs, such as IP addresses and phone numbers, and off the hour of a time.
const YEAR_FIRST = /(\d{3,4}) ?([./_-]) ?(\d\d?) ?\2 ?(\d\d?)(?!\d|\.\d+\.\d|(?<=\.\d+)\.\d|:\d\d(?!:\d\d:))/y
const IN_ADDRESS = /(?<=[/_=-])((?:19|20)\d\d)(\/?)(\d\d)(\d\d)(?=[/_.-]|$)/y
// Scandinavians also write "5/3-2026".
const YEAR_LAST =
  /(?<!\d[./-])(\d\d?) ?([./-]) ?(\d\d?) ?(?:\2|(?<=\d\/\d+)-(?=\d{4})) ?(\d{4}|\d\d?)(?!\d|\2\d+(?![\d:.])|:\d\d(?!:))/y
const YEARLESS = /(?<!\d[./-])(\d\d?)(?:([/-])|(\.) ?)(\d\d?)(?![./,:-]?\d)(\.)?/y
const BRACKETED_WEEKDAY = /\( ?[\p{L}\p{M}]{1,3} ?\)/uy

function dated(cursor: Cursor, clock: Clock | undefined, year?: string, month?: string, day?: string): DateResult {
  const { original, context } = cursor
  const dayMs = resolveDay({ year, month: Number(month), day: Number(day) }, original, context, clock?.zone)
  return onDay(dayMs, clock, context)
}

function isVersion({ tokens }: Cursor, start: number): boolean {
  const index = tokens[start - 1]?.kind === 'mark' && /[.:]/.test(tokens[start - 1]?.text ?? '') ? start - 2 : start - 1
  const word = tokens[index]
  // Apart from its number, "v" is a Slavic preposition.
  return VERSION.word(word?.key ?? '') !== undefined && (word?.key !== 'v' || word.end === tokens[index + 1]?.start)
}

function readEastAsian(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const match = cursor.takeMatch(EAST_ASIAN) ?? cursor.takeMatch(ERA_FIRST)
  if (!match) return undefined
  const [, era, count, month, day] = match
  const year = era ? String((ERAS[era] ?? 0) + (count === '元' ? 1 : Number(count))) : count
  const result = dated(cursor, takeClockOf(cursor, start), year, month, day)
  return { result, strength: year ? 'full' : 'partial' }
}

function readYearFirst(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const match = cursor.takeMatch(YEAR_FIRST) ?? (cursor.text.includes('/') ? cursor.takeMatch(IN_ADDRESS) : undefined)
  if (!match || (match[2] === '.' && isVersion(cursor, start))) return undefined
  const [, year, , month, day] = match
  return { result: dated(cursor, takeClockOf(cursor, start), year, month, day), strength: 'full' }
}

function readYearLast(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const match = cursor.takeMatch(YEAR_LAST)
  if (!match) return undefined
  const [printed, first = '', separator, second = '', last = ''] = match
  const isDotted = separator === '.'
  const mayStartWithYear = first.length === 2 && last.length <= 2
  if (last.length === 1 && !(mayStartWithYear && writesYearFirst(cursor.context))) return undefined
  if (isDotted && isVersion(cursor, start)) return undefined
  const clock = takeClockOf(cursor, start)
  if (last.length <= 2 && !clock) {
    // 3.11.12 may be a version, and 4-4-20 a score.
    const isPadded = first.length === 2 && second.length === 2
    const isUsual = isDotted ? writesDottedDates(cursor.context) : cursor.closes
    const isEvident = (isPadded && (isUsual || printed.startsWith('0'))) || separator === '/'
    if (!isEvident && !(cursor.opensAt(start) && (isPadded || isUsual))) return undefined
  }
  const readings = {
    dmy: dated(cursor, clock, last, second, first),
    mdy: dated(cursor, clock, last, first, second),
    ymd: mayStartWithYear ? dated(cursor, clock, first, second, last) : undefined,
  }
  return { result: chooseOrder(readings, cursor.context, isDotted), strength: 'full' }
}

/** Two numbers are a fraction, a score or a price, unless a time, a weekday or their exact form says otherwise. */
function readYearless(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const match = cursor.takeMatch(YEARLESS)
  if (!match) return undefined
  const { context, tokens, words } = cursor
  const [printed, first = '', separator, dot, second = '', lastDot] = match
  const hasWeekday =
    cursor.takeMatch(BRACKETED_WEEKDAY) !== undefined ||
    (!cursor.isGuess &&
      [1, 2].some((back) => words.weekdays.word(tokens[start - back]?.key ?? '') && (!dot || lastDot)))
  const hasColonTime = /^[^\d]{0,12}\d\d?[:h時时시]/.test(cursor.text.slice(match.index + printed.length).slice(0, 16))
  const clock = dot && !lastDot && !hasColonTime ? cursor.clocksBefore.get(start) : takeClockOf(cursor, start)
  const isPadded = first.length === 2 && second.length === 2
  const isExact = dot
    ? lastDot !== undefined && writesDottedDates(context)
    : writesYearFirst(context) || (isPadded && separator === '/' && /(^|\/)0/.test(printed))
  const isTimed = clock !== undefined && cursor.opensAt(start) && (separator === '/' || isPadded || isExact)
  if (!isTimed && !(hasWeekday && separator !== '-') && !(isExact && cursor.standsAloneFrom(start))) return undefined

  const dmy = dated(cursor, clock, undefined, second, first)
  const mdy = dated(cursor, clock, undefined, first, second)
  // Where the year would come first, the month comes before the day; but Swedish and others write "5/3" for 5 March.
  const isMonthFirst = writesYearFirst(context) && (words.isYearFirst || separator === '-' || context.order === 'ymd')
  const result = isMonthFirst && mdy.ok ? mdy : chooseOrder({ dmy, mdy }, context, dot !== undefined)
  return result.ok || result.reason === 'ambiguous-order' ? { result, strength: 'partial' } : undefined
}

export function readNumericDate(cursor: Cursor): Reading | undefined {
  const eastAsian = cursor.attempt(readEastAsian)
  if (eastAsian || cursor.token?.kind !== 'number') return eastAsian
  return cursor.attempt(readYearFirst) ?? cursor.attempt(readYearLast) ?? cursor.attempt(readYearless)
}
