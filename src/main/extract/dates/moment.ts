import { DAY_MS, MINUTE_MS } from '../../../shared/duration'
import { isPlausible } from './calendars'
import { cached } from './locale'
import { type Clock, type DateContext, type DateResult, NOT_A_DATE, type Zone } from './types'

// "Wall" time is what a clock in the zone shows, counted in milliseconds as if the zone were UTC.

const offsetFormat = cached((timeZone) => new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }))

/** Reads the `+05:30`, `-0800` or `+3` at the end of a text as minutes. */
export function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d?):?(\d\d)?(?::\d\d)?$/.exec(text) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes))
}

export const offsetMinutesAt = (ms: number, zone: Zone): number =>
  typeof zone === 'number' ? zone : parseOffset(offsetFormat(zone).format(ms))

export const zoneOf = (context: DateContext, printed?: Zone): Zone => printed ?? (context.timezone || 0)

export const wallMsAt = (ms: number, zone: Zone): number => ms + offsetMinutesAt(ms, zone) * MINUTE_MS

/** A time that the clocks show twice is the first; one that they skip moves forward by the gap. */
export function instantOf(wallMs: number, zone: Zone): number {
  const withOffsetOf = (ms: number) => wallMs - offsetMinutesAt(ms, zone) * MINUTE_MS
  const early = withOffsetOf(wallMs - DAY_MS)
  if (wallMsAt(early, zone) === wallMs) return early
  const late = withOffsetOf(wallMs + DAY_MS)
  return wallMsAt(late, zone) === wallMs ? late : early
}

export const startOfDay = (wallMs: number): number => Math.floor(wallMs / DAY_MS) * DAY_MS

export const todayMs = (context: DateContext, printed?: Zone): number =>
  startOfDay(wallMsAt(context.nowMs, zoneOf(context, printed)))

export const clockMs = ({ hour, minute, second }: Clock): number => (hour * 60 + minute) * MINUTE_MS + second * 1000

/** Accepts 24:00 as the day's end, and a leap second as the second before it. */
export function validClock(hour: number, minute: number, second: number): Clock | undefined {
  const isValid = hour === 24 ? minute + second === 0 : hour < 24 && minute < 60 && second <= 60
  return isValid ? { hour, minute, second: Math.min(second, 59) } : undefined
}

function toIso(ms: number, zone: Zone): string {
  const offset = offsetMinutesAt(ms, zone)
  const wall = new Date(ms + offset * MINUTE_MS).toISOString().slice(0, 19)
  if (offset === 0) return `${wall}Z`
  const pad = (value: number) => String(Math.floor(value)).padStart(2, '0')
  return `${wall}${offset < 0 ? '-' : '+'}${pad(Math.abs(offset) / 60)}:${pad(Math.abs(offset) % 60)}`
}

export function atInstant(ms: number, context: DateContext, isRelative: boolean): DateResult {
  return isPlausible(ms) ? { ok: true, iso: toIso(ms, zoneOf(context)), isRelative, lacksZone: false } : NOT_A_DATE
}

export function onDay(
  dayMs: number | undefined,
  clock: Clock | undefined,
  context: DateContext,
  isRelative = false,
): DateResult {
  if (dayMs === undefined) return NOT_A_DATE
  const zone = zoneOf(context, clock?.zone)
  const iso = toIso(instantOf(dayMs + (clock ? clockMs(clock) : 0), zone), zone)
  return { ok: true, iso, isRelative, lacksZone: clock !== undefined && clock.zone === undefined && !context.timezone }
}
