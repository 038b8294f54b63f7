import { AT, DATE_GLUE, DAY_PERIODS, NAMED_HOURS, O_CLOCK } from './common-words'
import type { Cursor } from './cursor'
import { parseOffset, validClock } from './moment'
import type { Clock, Zone } from './types'
import { isZoneName, zoneNamed } from './zone-names'

const COLONS = /(\d\d?) ?: ?(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?!:?\d)/y
const LETTERED = /(\d\d?) ?[hu] ?(\d\d)(?: ?(?:min|m)(?: ?(\d\d) ?s)?)?(?![\d/]|[.-]\d\d?[.-]\d)/iy
const EAST_ASIAN = /(\d\d?) ?[時时点點시](?![間间간])(?: ?(\d\d?) ?[分분]?(?: ?(\d\d?) ?[秒초])?| ?([半반]))?/y
const DOTTED = /(\d\d?)\.(\d\d)(?:\.(\d\d))?(?![.,]?\d)/y
const HOUR = /(\d\d?)(?![.,:/]?\d)/y
const NAMED_OFFSET = /(?:GMT|UTC|UT) ?[+-] ?(?:1[0-4]|0?\d)(?::?[0-5]\d)?(?![:\d])/iy
const OFFSET = /[+-](?:1[0-4]|0\d)(?::?(?:00|30|45))?(?![:./-]?\d)/y
// German "um 12:30 am 5. März" is not half past midnight.
const GERMAN_ON = /am(?= \d\d?\.)/y
const LONGEST_GAP_TOKENS = 8

/** Of the two hours that a 12-hour clock can mean, the one nearer to the middle of the named part of the day. */
export function hourInPeriod(hour: number, middleHour: number | undefined): number {
  if (middleHour === undefined || hour > 12) return hour
  const apart = Math.abs((hour % 12) - middleHour)
  return (hour % 12) + (Math.min(apart, 24 - apart) <= 6 ? 0 : 12)
}

export function takeDayPeriod(cursor: Cursor): number | undefined {
  if (cursor.peek(() => cursor.takeMatch(GERMAN_ON))) return undefined
  const [own, common] = [cursor.words.dayPeriods, DAY_PERIODS].map((table) => table.at(cursor.tokens, cursor.index))
  const found = own && (!common || own.end > common.end || cursor.words.script === 'Latn') ? own : common
  if (!found) return undefined
  cursor.index = found.end
  cursor.takeMark('.')
  return found.value
}

/** A name that has several meanings and no way to choose gives `{}`: it is passed over. */
export function takeZone(cursor: Cursor, hour = 24): { zone?: Zone } | undefined {
  cursor.takeMark('(,')
  const named = cursor.takeMatch(NAMED_OFFSET)
  if (named) return { zone: parseOffset(named[0].replaceAll(' ', '')) }
  const { isAttached } = cursor
  const offset = cursor.takeMatch(OFFSET)
  if (offset) {
    const zone = parseOffset(offset[0])
    const hasSeconds = /(:\d\d){2}([.,]\d+)?$/.test(cursor.text.slice(Math.max(offset.index - 20, 0), offset.index))
    const isRangeEnd = isAttached && !hasSeconds && -zone / 60 > hour
    return isRangeEnd || zone < -12 * 60 ? undefined : { zone }
  }
  // In lower case "est", "et" and "cat" are words.
  const name = cursor.token?.text.replace(/^(gmt|utc|[ecmp][sd]t(?<!est)|мск|Eastern|Pacific)$/, (s) => s.toUpperCase())
  if (!name || !isZoneName(name)) return undefined
  cursor.index++
  return { zone: zoneNamed(name, cursor.context) }
}

/** In "22 de maio a 24 de junho" the 24 is no hour. */
const startsDate = ({ tokens, index, words }: Cursor): boolean =>
  [DATE_GLUE, words.months].some((table) => table.at(tokens, index))

/** Reads a time of day. "14.30" and "9" need a word that makes them one, though the first may just follow a date. */
export function readClock(cursor: Cursor, followsDate = false): Clock | undefined {
  const hasAt = cursor.take(AT) !== undefined
  if (hasAt) cursor.takeMark('.:')
  const periodBefore = cursor.attempt(() => {
    const period = cursor.words.glue.at(cursor.tokens, cursor.index) ? undefined : takeDayPeriod(cursor)
    return cursor.token?.kind === 'number' ? period : undefined
  })
  const namedHour = followsDate ? cursor.take(NAMED_HOURS) : undefined
  if (namedHour !== undefined) return { hour: namedHour, minute: 0, second: 0, ...cursor.attempt(takeZone) }
  if (cursor.token?.kind !== 'number') return undefined

  const isAttached = cursor.isAttached && cursor.tokens[cursor.index - 1]?.text !== ','
  const touchesWord = isAttached && cursor.tokens[cursor.index - 1]?.kind === 'word'
  const plain = cursor.takeMatch(COLONS) ?? cursor.takeMatch(LETTERED) ?? cursor.takeMatch(EAST_ASIAN)
  const dotted = plain ? undefined : cursor.takeMatch(DOTTED)
  const match = plain ?? dotted ?? cursor.takeMatch(HOUR)
  if (!match) return undefined
  const [, hour, minute, second = 0, half] = match
  const isHours = /^(h|hs|hrs|horas|heures|ч)$/.test(cursor.token?.key ?? '')
  const hasOClock = cursor.take(O_CLOCK) !== undefined
  // Vietnamese "tối 5 tháng 3" is the evening of the 5th.
  const period = cursor.attempt(takeDayPeriod) ?? (plain || cursor.closes ? periodBefore : undefined)
  const clock = validClock(hourInPeriod(Number(hour), period), Number(minute ?? (half ? 30 : 0)), Number(second))
  if (!clock) return undefined
  const zone = cursor.attempt(() => takeZone(cursor, clock.hour))
  const isMarked = period !== undefined || (hasOClock && (!isHours || hasAt || dotted !== undefined))
  const isInPlace = dotted
    ? (hasAt && !touchesWord) || (followsDate && !isAttached && (zone !== undefined || cursor.closes))
    : hasAt && followsDate && cursor.closes && !startsDate(cursor)
  return plain || isMarked || isInPlace ? { ...clock, ...zone } : undefined
}

/** Moves one step over what may stand between a date and its time. */
export function takeGap(cursor: Cursor): boolean {
  const { words, token } = cursor
  if (cursor.takeMark(',.-|/·•()[]:;_') || cursor.take(words.weekdays) || cursor.take(words.glue)) return true
  if (cursor.take(DATE_GLUE) || cursor.takeMatch(/[月火水木金土日월화수목금토일](?=\))/y)) return true
  // A short word is a preposition of some language, or the T of ISO 8601.
  const isShort = token?.kind === 'word' && (token.text === 'T' || /^[\p{Ll}\p{Lo}\p{M}]{1,3}$/u.test(token.text))
  if (isShort) cursor.index++
  return isShort
}

function readClockAfter(cursor: Cursor): Clock | undefined {
  for (let steps = 0; steps <= LONGEST_GAP_TOKENS; steps++) {
    // Arabic م after a year means "AD", and after a time "pm".
    if (steps === 0 && cursor.token?.key === 'م') cursor.index++
    const clock = cursor.attempt(() => readClock(cursor, true))
    if (clock || !takeGap(cursor)) return clock
  }
  return undefined
}

/** The time of day that follows the date just read, else the one that led up to its first token. */
export const takeClockOf = (cursor: Cursor, start: number): Clock | undefined =>
  cursor.attempt(readClockAfter) ?? cursor.clocksBefore.get(start)

/** Notes that a time just read belongs to any date that starts within the gap after it. */
export function noteClock(cursor: Cursor, clock: Clock): void {
  cursor.peek(() => {
    for (let steps = 0; steps <= LONGEST_GAP_TOKENS; steps++) {
      cursor.clocksBefore.set(cursor.index, clock)
      if (!takeGap(cursor)) break
    }
  })
}
