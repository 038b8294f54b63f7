import { DAY_MS } from '../../../shared/duration'
import { UNITS, type UnitWord } from './ages'
import { isPlausible, monthsBefore } from './calendars'
import { takeClockOf } from './clock'
import { AND, ROUGHLY } from './common-words'
import type { Cursor } from './cursor'
import { knownLocale } from './locale'
import { atInstant, clockMs, instantOf, onDay, startOfDay, todayMs, wallMsAt, zoneOf } from './moment'
import type { Unit } from './synonyms'
import { type Clock, type DateContext, type DateResult, NOT_A_DATE, type Reading } from './types'

interface Span {
  unit: Unit
  count: number
}

const UNIT_MS: Record<Unit, number> = {
  year: 365 * DAY_MS,
  month: 30 * DAY_MS,
  week: 7 * DAY_MS,
  day: DAY_MS,
  hour: 3_600_000,
  minute: 60_000,
  second: 1000,
}
const MINUTES: UnitWord = { unit: 'minute', isAbbreviated: true }
const COUNT = /\d{1,4}(?:[.,]\d\d?)?(?![.,]?\d)/y
const TENS = /^(twen|thir|for|fif|six|seven|eigh|nine)ty$/
const YEAR = /(?<!\d)(?:1[349]|2[05])\d\d(?!\d)/
// A site's clock may run a little ahead of ours.
const CLOCK_SLACK_MS = 10 * 60_000
const SHORTEST_IDIOM_CHARS = 6
const LONGEST_NAME_TOKENS = 4

/** Whole months and years follow the calendar; everything else is elapsed time. */
function ago(spans: Span[], context: DateContext, clock?: Clock): DateResult {
  const zone = zoneOf(context, clock?.zone)
  let ms = context.nowMs
  for (const { unit, count } of spans) {
    const months = unit === 'year' ? count * 12 : unit === 'month' ? count : 0
    if (months > 0 && Number.isInteger(months)) ms = instantOf(monthsBefore(wallMsAt(ms, zone), months), zone)
    else ms -= count * UNIT_MS[unit]
    if (!isPlausible(ms)) return NOT_A_DATE
  }
  return clock ? onDay(startOfDay(wallMsAt(ms, zone)), clock, context, true) : atInstant(ms, context, true)
}

function agoWithClock(cursor: Cursor, start: number, spans: Span[]): DateResult {
  const isInDays = spans.every(({ unit }) => UNIT_MS[unit] >= DAY_MS)
  return ago(spans, cursor.context, isInDays ? takeClockOf(cursor, start) : undefined)
}

function readCount(cursor: Cursor): number | undefined {
  const digits = cursor.takeMatch(COUNT)?.[0]
  if (digits) return Number(digits.replace(',', '.'))
  const endsLongerNumber = [1, 2].some((back) => TENS.test(cursor.tokens[cursor.index - back]?.key ?? ''))
  return endsLongerNumber ? undefined : cursor.take(cursor.words.counts)
}

function readSpan(cursor: Cursor, mayOmitCount: boolean): (Span & { isTerse: boolean }) | undefined {
  const hasDigits = cursor.token?.kind === 'number'
  const printed = cursor.attempt(readCount)
  cursor.takeMark('+')
  const unitText = cursor.token?.text
  // Intl has "m" for months in some languages, but a site's "5m" is minutes.
  const word = cursor.isAttached && cursor.takeMatch(/m/y) ? MINUTES : cursor.take(cursor.words.units)
  const count = printed ?? (mayOmitCount ? word?.impliedCount : undefined)
  if (!word || count === undefined) return undefined
  cursor.takeMark('.')
  // "5M" is five million, and "5 m" a length.
  const isClear = word === MINUTES || unitText?.toLowerCase() !== 'm'
  return {
    unit: word.unit,
    count,
    isTerse: hasDigits && Number.isInteger(count) && count < 100 && isClear && word.isAbbreviated === true,
  }
}

/** Reads "2 hours ago", "vor 1 Tag und 3 Stunden", and the "5m" that lists print alone. */
function readSpans(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const { words } = cursor
  const hasAgoBefore = cursor.take(words.agoBefore) !== undefined
  if (hasAgoBefore) cursor.take(ROUGHLY)
  const mayOmitCount = hasAgoBefore || (words.units.at(cursor.tokens, start) !== undefined && cursor.opensAt(start))
  const spans = []
  for (let span = cursor.attempt(() => readSpan(cursor, mayOmitCount)); span; ) {
    spans.push(span)
    const rank = UNITS.indexOf(span.unit)
    span = cursor.attempt(() => {
      cursor.takeMark(',')
      const next = cursor.attempt(() => readSpan(cursor, false)) ?? (cursor.take(AND) && readSpan(cursor, true))
      return next && UNITS.indexOf(next.unit) > rank ? next : undefined
    })
  }
  if (spans.length === 0) return undefined
  if (cursor.take(words.agoAfter) || hasAgoBefore)
    return { result: agoWithClock(cursor, start, spans), strength: 'full' }
  const isBare = !cursor.isGuess && spans.every(({ isTerse }) => isTerse) && cursor.standsAloneFrom(start)
  return isBare ? { result: ago(spans, cursor.context), strength: 'hint' } : undefined
}

/** Reads a phrase that Intl or the synonyms give whole, such as "just now" or Swahili "saa 2 zilizopita". */
function readAge(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const age = cursor.take(cursor.words.ages)
  if (!age) return undefined
  const tokens = cursor.tokens.slice(start, cursor.index)
  const count = Number(tokens.find(({ kind }) => kind === 'number')?.key ?? age.count)
  const spans = [{ unit: age.unit, count }]
  if (!age.isHint) return { result: agoWithClock(cursor, start, spans), strength: 'full' }
  const isShort = tokens.map(({ text }) => text).join('').length < SHORTEST_IDIOM_CHARS
  const isCredible = isShort ? !cursor.isGuess && cursor.standsAloneFrom(start) : isStamp(cursor, start, count === 0)
  return isCredible ? { result: ago(spans, cursor.context), strength: 'hint' } : undefined
}

/** Whether words such as "today" date the text, rather than occur in it. The rarer ones may also end a few words. */
function isStamp(cursor: Cursor, start: number, isRare: boolean): boolean {
  if (cursor.standsAloneFrom(start) || cursor.endsBylineFrom(start)) return true
  return isRare && start <= LONGEST_NAME_TOKENS && cursor.token?.kind !== 'word' && cursor.closes
}

function readDayWord(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const { context } = cursor
  const daysAgo = cursor.take(cursor.words.days)
  if (daysAgo === undefined) return undefined
  const clock = takeClockOf(cursor, start)
  const result = onDay(todayMs(context, clock?.zone) - daysAgo * DAY_MS, clock, context, true)
  // In Spanish and German "tomorrow" is also "morning".
  if (daysAgo < 0 && !cursor.standsAloneFrom(start)) return undefined
  if (clock) return { result, strength: 'partial' }
  // French "hier" is German for "here", so a guess holds only against no language or the English of a template.
  const mayGuess = (knownLocale(context.language)?.language ?? 'en') === 'en' && daysAgo >= 0
  if (cursor.isGuess) return mayGuess && cursor.standsAloneFrom(start) ? { result, strength: 'hint' } : undefined
  // "Today" ends many a paper's name, which "yesterday" does not.
  return isStamp(cursor, start, daysAgo > 0) ? { result, strength: 'hint' } : undefined
}

function isAhead(dayMs: number, clock: Clock | undefined, context: DateContext): boolean {
  return (
    clock !== undefined &&
    dayMs + clockMs(clock) > wallMsAt(context.nowMs, zoneOf(context, clock.zone)) + CLOCK_SLACK_MS
  )
}

function readWeekday(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const { context, words, tokens } = cursor
  const name = cursor.take(words.weekdays)
  // With a year or a day beside it, it is part of a date that could not be read.
  if (!name || YEAR.test(cursor.text) || words.months.at(tokens, start)?.end === cursor.index) return undefined
  const clock = takeClockOf(cursor, start)
  const isWordToo = cursor.isGuess || (name.isAbbreviated && words.language !== 'en')
  const hasDayAfter = cursor.peek(() => cursor.takeMatch(/[,.]? ?\d+/y)) !== undefined
  const endsByline = !name.isAbbreviated && !hasDayAfter && cursor.opensAt(start) && cursor.endsBylineFrom(start)
  if ((isWordToo && !clock) || !(cursor.standsAloneFrom(start) || endsByline)) return undefined
  const today = todayMs(context, clock?.zone)
  const daysAgo = (new Date(today).getUTCDay() - name.weekday + 7) % 7
  const isLastWeek = daysAgo === 0 && (tokens[start - 1]?.key === 'last' || isAhead(today, clock, context))
  return { result: onDay(today - (isLastWeek ? 7 : daysAgo) * DAY_MS, clock, context, true), strength: 'hint' }
}

/** A time with no day is the latest such time. */
export function readBareClock(cursor: Cursor, start: number, clock: Clock): Reading | undefined {
  if (cursor.isGuess || !cursor.standsAloneFrom(start) || YEAR.test(cursor.text.replace(/[+-]\d{4}/, '')))
    return undefined
  const today = todayMs(cursor.context, clock.zone)
  const dayMs = isAhead(today, clock, cursor.context) ? today - DAY_MS : today
  return { result: onDay(dayMs, clock, cursor.context, true), strength: 'hint' }
}

export function readRelativeDate(cursor: Cursor): Reading | undefined {
  const start = cursor.index
  const spans = cursor.attempt(readSpans)
  if (spans?.strength === 'full') return spans
  const spansEnd = cursor.index
  cursor.index = start
  const other = cursor.attempt(readAge) ?? cursor.attempt(readDayWord) ?? cursor.attempt(readWeekday)
  if (!other) cursor.index = spansEnd
  return other ?? spans
}
