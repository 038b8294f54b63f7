import { readClock, takeClockOf, takeGap } from './clock'
import { DATE_GLUE, NUMBERING } from './common-words'
import type { Cursor } from './cursor'
import type { MonthName } from './lexicon'
import { onDay } from './moment'
import type { Reading } from './types'
import { resolveDay } from './years'

interface NamedDay {
  day: number
  name: MonthName
  year?: string
  /** Roman numerals and guessed endings are months only in a complete date. */
  needsYear?: boolean
}

const DAY = /(3[01]|[12]\d|0?[1-9])(?!\d|:\d\d)/y
const ORDINAL = /(?:st|nd|rd|th|er|ère|re|ste|de|[aeoê°η]|ης|[-:'](?:[aeiéá]n|j?[aeé]n?|го|е|ого|ші|й))/iy
const RANGE_END = /(?:-|&|to|and|bis|au|al|et) ?\d\d?(?:st|nd|rd|th|\.)?(?![\d:]|[./-]\d)/y
// Basque: "2026(e)ko".
const OPTIONAL_ENDING = /\(\p{Ll}\)/uy
const FULL_YEAR = /\d{4}(?![\d%]|[.,]\d{3})/y
const SHORT_YEAR = /'?(\d\d)(?![\d%]| ?: ?\d|[.,/h]\d)/y
const ROMAN = ['I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX', 'X', 'XI', 'XII']
const SHORTEST_STEM = 5
const LONGEST_ENDING = 3
const LONGEST_GLUE_TOKENS = 4

/** Skips separators and linking words until a reader finds its part. */
function afterGlue<Value>(cursor: Cursor, read: (cursor: Cursor) => Value | undefined): Value | undefined {
  return cursor.attempt(() => {
    for (let steps = 0; steps <= LONGEST_GLUE_TOKENS; steps++) {
      const value = cursor.attempt(read)
      if (value !== undefined) return value
      if (
        !(
          cursor.takeMark(".,-/'") ||
          cursor.takeMatch(OPTIONAL_ENDING) ||
          cursor.take(cursor.words.glue) ||
          cursor.take(DATE_GLUE)
        )
      )
        break
    }
    return undefined
  })
}

function readDay(cursor: Cursor): number | undefined {
  const day = cursor.takeMatch(DAY)?.[1]
  if (!day) return undefined
  // Hungarian "5-jan" would be an ordinal, were it not a month.
  if (
    cursor.isAttached &&
    !cursor.words.months.at(cursor.tokens, cursor.index + (cursor.token?.kind === 'mark' ? 1 : 0))
  )
    cursor.takeMatch(ORDINAL)
  return Number(day)
}

export function readMonth(cursor: Cursor): Pick<NamedDay, 'name' | 'needsYear'> | undefined {
  const { token, words } = cursor
  const name = cursor.take(words.months)
  if (name) return { name, needsYear: name.calendar === 'islamic-umalqura' }
  if (token?.kind !== 'word' || cursor.isGuess) return undefined
  const month = ROMAN.indexOf(token.text) + 1
  let found: MonthName | undefined = month ? { month, calendar: 'gregory', isAbbreviated: true } : undefined
  // Intl has two cases of each name, and some languages use more: Estonian "märtsil", Kazakh "наурызда".
  for (let cut = 1; cut <= LONGEST_ENDING && token.key.length - cut >= SHORTEST_STEM; cut++) {
    if (words.language !== 'en') found ??= words.months.word(token.key.slice(0, -cut))
  }
  if (!found) return undefined
  cursor.index++
  return { name: found, needsYear: true }
}

const readFullYear = (cursor: Cursor) => cursor.takeMatch(FULL_YEAR)?.[0]

/** Two digits are a year only where they cannot be an hour or a count of comments. */
function readShortYear(cursor: Cursor, isDayFirst: boolean): string | undefined {
  cursor.takeMark('.')
  const isJoined = cursor.isAttached && cursor.takeMark('-/') && cursor.isAttached
  const hasComma = cursor.takeMark(',')
  if (cursor.peek((at) => readClock(at, true))) return undefined
  const match = cursor.takeMatch(SHORT_YEAR)
  if (!match) return undefined
  const isMarked =
    match[0].startsWith("'") ||
    (isJoined && (isDayFirst || /\p{L}[-/]\d+[-/]$/u.test(cursor.text.slice(0, match.index).slice(-5))))
  return isMarked || (isDayFirst && !hasComma && cursor.closes) ? match[1] : undefined
}

const readYearAfter = (cursor: Cursor, isDayFirst: boolean) =>
  afterGlue(cursor, readFullYear) ?? cursor.attempt(() => readShortYear(cursor, isDayFirst))

function isNumbered({ tokens, index }: Cursor): boolean {
  const before = tokens[tokens[index - 1]?.text === '.' ? index - 2 : index - 1]
  return before !== undefined && (before.text === '#' || before.text === 'No' || NUMBERING.word(before.key) === true)
}

function readDayFirst(cursor: Cursor): NamedDay | undefined {
  if (isNumbered(cursor)) return undefined
  const day = readDay(cursor)
  if (day === undefined) return undefined
  // In "12 - 5 March" the first number is some count.
  cursor.attempt(() =>
    cursor.takeMark('.') || cursor.isAttached || cursor.token?.kind === 'word'
      ? cursor.takeMatch(RANGE_END)
      : undefined,
  )
  const month = afterGlue(cursor, readMonth)
  return month && { day, ...month, year: readYearAfter(cursor, true) }
}

function readMonthFirst(cursor: Cursor): NamedDay | undefined {
  const month = readMonth(cursor)
  const day = month && !month.needsYear ? afterGlue(cursor, readDay) : undefined
  if (!month || day === undefined) return undefined
  const rangeYear = cursor.attempt(() => cursor.takeMatch(RANGE_END) && afterGlue(cursor, readFullYear))
  return { day, ...month, year: rangeYear ?? readYearAfter(cursor, false) }
}

function readYearFirst(cursor: Cursor): NamedDay | undefined {
  const year = readFullYear(cursor)
  if (!year) return undefined
  const monthThenDay = cursor.attempt(() => {
    const month = afterGlue(cursor, readMonth)
    const day = month && afterGlue(cursor, readDay)
    return month && day ? { day, ...month } : undefined
  })
  const rest = monthThenDay ?? (cursor.words.isYearFirst ? afterGlue(cursor, readDayThenMonth) : undefined)
  // In "© 2025 March 5, 2026" the first number belongs to something else.
  return rest && !cursor.peek(() => afterGlue(cursor, readFullYear)) ? { ...rest, year } : undefined
}

function readDayThenMonth(cursor: Cursor): NamedDay | undefined {
  const day = readDay(cursor)
  const month = day === undefined ? undefined : afterGlue(cursor, readMonth)
  return month && day ? { day, ...month } : undefined
}

/** In "28 December - 3 January 2026" the first date takes its year from the second. */
function yearOfRange(cursor: Cursor, { name }: NamedDay): string | undefined {
  if (!cursor.takeMark('-') && !cursor.takeMatch(/to|bis|au|al/y)) return undefined
  const end = cursor.attempt(readDayFirst) ?? cursor.attempt(readMonthFirst)
  return end?.year?.length === 4 ? String(Number(end.year) - (end.name.month < name.month ? 1 : 0)) : undefined
}

/** Without a year or a time, "10 may", "15 Pro" and "5 mars" are as often parts of a sentence. */
function isCredible(cursor: Cursor, start: number, { name, year }: NamedDay): boolean {
  const opens = cursor.opensAt(start)
  if (year?.length === 4) return opens || !cursor.isGuess || !name.isAbbreviated
  if (cursor.isGuess)
    return name.isAbbreviated ? cursor.token?.kind !== 'word' && cursor.standsAloneFrom(start) : cursor.closes
  if (cursor.words.language !== 'en') return opens || !name.isAbbreviated
  const mayBeVerb = cursor.tokens.slice(start, cursor.index).some(({ text }) => text === 'may' || text === 'march')
  return !mayBeVerb || cursor.closes
}

/** Reads a date whose month is a word. */
export function readNamedDate(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const { original, context } = cursor
  const named = cursor.attempt(readMonthFirst) ?? cursor.attempt(readDayFirst) ?? cursor.attempt(readYearFirst)
  if (!named) return undefined
  const clock = takeClockOf(cursor, start)

  const year = named.year ?? cursor.attempt(readTrailingYear) ?? cursor.attempt(() => yearOfRange(cursor, named))
  if (named.needsYear && year?.length !== 4) return undefined
  if (!clock && !isCredible(cursor, start, { ...named, year })) return undefined
  const { month, calendar } = named.name
  const dayMs = resolveDay({ year, month, day: named.day, calendar }, original, context, clock?.zone)
  return { result: onDay(dayMs, clock, context), strength: year?.length === 4 ? 'full' : 'partial' }
}

/** A year after the time, as in "Mar 5 14:30:00 UTC 2026", or after a word or mark that no table has. */
function readTrailingYear(cursor: Cursor): string | undefined {
  takeGap(cursor)
  const year = cursor.takeMatch(/(?:19|20)\d\d(?![./-]\d)/y)?.[0]
  return cursor.closes ? year : undefined
}
