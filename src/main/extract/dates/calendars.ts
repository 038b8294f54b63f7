import { DAY_MS } from '../../../shared/duration'
import { cached } from './locale'

export type Calendar = 'gregory' | 'persian' | 'islamic-umalqura'

/** The Gregorian years that a date may have. Outside them, four digits are a count or a placeholder. */
const FIRST_YEAR = 1700
const LAST_YEAR = 2100
const YEARLESS_DAYS_AHEAD = 2
const SHORT_YEARS_AHEAD = 10
const LONGEST_LEAP_GAP_YEARS = 8

const MEAN_YEARS = {
  persian: { epochMs: Date.UTC(622, 2, 21), yearDays: 365.2422, monthDays: 30.6 },
  'islamic-umalqura': { epochMs: Date.UTC(622, 6, 19), yearDays: 354.3671, monthDays: 29.53 },
}

const numericFormat = cached(
  (calendar) =>
    new Intl.DateTimeFormat('en-US', { calendar, timeZone: 'UTC', year: 'numeric', month: 'numeric', day: 'numeric' }),
)

function dateIn(calendar: Calendar, dayMs: number): { year: number; month: number; day: number } {
  const parts = numericFormat(calendar).formatToParts(dayMs)
  const part = (name: string) => Number(parts.find(({ type }) => type === name)?.value)
  return { year: part('year'), month: part('month'), day: part('day') }
}

export const yearIn = (calendar: Calendar, dayMs: number): number =>
  calendar === 'gregory' ? new Date(dayMs).getUTCFullYear() : dateIn(calendar, dayMs).year

export function isPlausible(ms: number): boolean {
  const year = yearIn('gregory', ms)
  return year >= FIRST_YEAR && year <= LAST_YEAR
}

/** The day's midnight as if in UTC, or nothing if there is no such day. */
export function dayMsOf(year: number, month: number, day: number, calendar: Calendar = 'gregory'): number | undefined {
  if (month < 1 || month > 12 || day < 1 || day > 31 || year < 1000) return undefined
  if (calendar === 'gregory') {
    const dayMs = Date.UTC(year, month - 1, day)
    return isPlausible(dayMs) && new Date(dayMs).getUTCDate() === day ? dayMs : undefined
  }
  // Intl converts only from the Gregorian calendar, so ask it about the days around an estimate.
  const { epochMs, yearDays, monthDays } = MEAN_YEARS[calendar]
  const estimateMs = epochMs + Math.round((year - 1) * yearDays + (month - 1) * monthDays + day - 1) * DAY_MS
  return [0, 1, -1, 2, -2, 3, -3, 4, -4]
    .map((days) => estimateMs + days * DAY_MS)
    .find((dayMs) => {
      const found = dateIn(calendar, dayMs)
      return found.year === year && found.month === month && found.day === day && isPlausible(dayMs)
    })
}

/** The latest such day that is no more than two days ahead. */
export function latestDayMs(month: number, day: number, todayMs: number, calendar: Calendar): number | undefined {
  const limitMs = todayMs + YEARLESS_DAYS_AHEAD * DAY_MS
  const lastYear = yearIn(calendar, limitMs)
  for (let year = lastYear; year >= lastYear - LONGEST_LEAP_GAP_YEARS; year--) {
    const dayMs = dayMsOf(year, month, day, calendar)
    if (dayMs !== undefined && dayMs <= limitMs) return dayMs
  }
  return undefined
}

/** The latest year with these last two digits that is at most ten years ahead. */
export function expandYear(twoDigits: number, thisYear: number): number {
  const lastYear = thisYear + SHORT_YEARS_AHEAD
  return lastYear - ((lastYear - twoDigits) % 100)
}

/** Counts back whole months. The 31st becomes the last day of a shorter month. */
export function monthsBefore(wallMs: number, months: number): number {
  const date = new Date(wallMs)
  const day = date.getUTCDate()
  date.setUTCMonth(date.getUTCMonth() - months)
  if (date.getUTCDate() !== day) date.setUTCDate(0)
  return date.getTime()
}
