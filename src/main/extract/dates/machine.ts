import { DAY_MS } from '../../../shared/duration'
import { dayMsOf } from './calendars'
import { atInstant, onDay, parseOffset, validClock } from './moment'
import { type DateContext, type DateResult, NOT_A_DATE } from './types'

const ZONE = String.raw`(?: ?(Z|UTC|[+-](?:0\d|1[0-4])(?::?[0-5]\d)?))?`
const ISO = new RegExp(
  String.raw`^((?:19|20)\d\d)-(\d\d)-(\d\d)(?:(?:T| (?!\d\d:\d\d-))(\d\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?${ZONE})?$`,
  'i',
)
const COMPACT = new RegExp(String.raw`^((?:19|20)\d\d)(\d\d)(\d\d)(?:[T _-]?(\d\d):?(\d\d):?(\d\d)?${ZONE})?$`, 'i')
const UNIX = /^(?:(1\d{9}|[2-4]\d{9})(?:\.\d{1,6})?|([1-4]\d{12}))$/
// A ten-digit number that would be a date years from now is more likely a telephone's.
const UNIX_AHEAD_MS = 366 * DAY_MS

/** Reads a text that is wholly ISO 8601, its compact form or Unix time. It needs no language. */
export function readMachineDate(text: string, context: DateContext): DateResult | undefined {
  const [, seconds, milliseconds] = UNIX.exec(text) ?? []
  if (seconds || milliseconds) {
    const ms = seconds ? Number(seconds) * 1000 : Number(milliseconds)
    return ms <= context.nowMs + UNIX_AHEAD_MS ? atInstant(ms, context, false) : NOT_A_DATE
  }
  const match = ISO.exec(text) ?? COMPACT.exec(text)
  if (!match) return undefined
  const [, year, month, day, hour, minute, second = 0, zone] = match
  const dayMs = dayMsOf(Number(year), Number(month), Number(day))
  if (hour === undefined) return onDay(dayMs, undefined, context)
  const clock = validClock(Number(hour), Number(minute), Number(second))
  return clock ? onDay(dayMs, { ...clock, zone: zone ? parseOffset(zone) : undefined }, context) : NOT_A_DATE
}
