import { type Calendar, dayMsOf, expandYear, latestDayMs, yearIn } from './calendars'
import { knownLocale } from './locale'
import { todayMs } from './moment'
import type { DateContext, Zone } from './types'

export interface PrintedDay {
  /** Its digits, since their number matters. */
  year?: string
  month: number
  day: number
  /** Known when the month is named. */
  calendar?: Calendar
}

const BUDDHIST_YEARS_AHEAD = 543
const MINGUO_YEAR_ZERO = 1911

/** The year before each era's first. */
export const ERAS: Record<string, number> = {
  令和: 2018,
  平成: 1988,
  昭和: 1925,
  R: 2018,
  H: 1988,
  民國: MINGUO_YEAR_ZERO,
  民国: MINGUO_YEAR_ZERO,
}

/** Persian and Hijri years are both near 1400, and the Hijri count is some forty ahead. */
function calendarOf(digits: string, text: string, context: DateContext): Calendar {
  const year = Number(digits)
  const language = knownLocale(context.language)?.language ?? ''
  if (digits.length === 2 && language === 'fa' && /[۰-۹]/.test(text)) return 'persian'
  if (year < 1300 || year > 1500) return 'gregory'
  if (!/^(ar|fa|ps|ur|ckb)$/.test(language) && !/\p{sc=Arabic}|\bAH\b/u.test(text)) return 'gregory'
  return language === 'ar' || year > yearIn('persian', context.nowMs) + 1 ? 'islamic-umalqura' : 'persian'
}

function gregorianYear(digits: string, text: string, context: DateContext): number {
  const year = Number(digits)
  const thisYear = yearIn('gregory', context.nowMs)
  const locale = knownLocale(context.language)
  if (digits.length === 1) return year
  if (digits.length === 3) {
    const isTaiwanese = locale?.maximize().region === 'TW' || context.timezone === 'Asia/Taipei' || text.includes('年')
    return isTaiwanese && year + MINGUO_YEAR_ZERO <= thisYear + 10 ? year + MINGUO_YEAR_ZERO : year
  }
  const isThai = /^(th|lo)$/.test(locale?.language ?? '') || /\p{sc=Thai}|\p{sc=Lao}|\bBE\b/u.test(text)
  if (digits.length === 4) return isThai && year > 2400 ? year - BUDDHIST_YEARS_AHEAD : year
  const western = expandYear(year, thisYear)
  // Thai sites print both counts; the one that lands nearer to today is meant.
  return isThai ? Math.max(western, expandYear(year, thisYear + BUDDHIST_YEARS_AHEAD) - BUDDHIST_YEARS_AHEAD) : western
}

/** The day's midnight as if in UTC. The text around it and the context tell which count of years it uses. */
export function resolveDay(printed: PrintedDay, text: string, context: DateContext, zone?: Zone): number | undefined {
  const { year, month, day } = printed
  const calendar = printed.calendar ?? calendarOf(year ?? '', text, context)
  if (year === undefined) return latestDayMs(month, day, todayMs(context, zone), calendar)
  if (calendar === 'gregory') return dayMsOf(gregorianYear(year, text, context), month, day)
  const fullYear = year.length === 2 ? expandYear(Number(year), yearIn(calendar, context.nowMs)) : Number(year)
  return dayMsOf(fullYear, month, day, calendar)
}
