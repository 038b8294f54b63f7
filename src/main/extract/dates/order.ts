import type { DateOrder } from '../../../shared/source/types'
import { cached, knownLocale } from './locale'
import { type DateChoices, type DateContext, type DateResult, NOT_A_DATE } from './types'

export const ORDERS: DateOrder[] = ['dmy', 'mdy', 'ymd']

const habitsOf = cached((locale) => {
  const parts = (dateStyle: 'short' | 'long') =>
    new Intl.DateTimeFormat(locale, { dateStyle, timeZone: 'UTC' }).formatToParts(0)
  const initials = (list: Intl.DateTimeFormatPart[]) =>
    list.flatMap(({ type }) => (/^(day|month|year)$/.test(type) ? type.charAt(0) : [])).join('')
  const numeric = parts('short')
  return {
    order: ORDERS.find((order) => order === initials(numeric)),
    isDayFirstInWords: initials(parts('long')) === 'dmy',
    isDotted: numeric.some(({ value }) => value.startsWith('.')),
  }
})

function habits({ language }: DateContext): ReturnType<typeof habitsOf> | undefined {
  const locale = knownLocale(language)
  // English is written both ways, and only its region tells which.
  return locale && (locale.language !== 'en' || locale.region) ? habitsOf(locale.baseName) : undefined
}

export const writesDottedDates = (context: DateContext): boolean => habits(context)?.isDotted ?? false

export const writesYearFirst = (context: DateContext): boolean => (context.order ?? habits(context)?.order) === 'ymd'

/** The orders that the language suggests, likeliest first. */
function usualOrders(context: DateContext, isDotted: boolean): DateOrder[] {
  const { order, isDayFirstInWords } = habits(context) ?? {}
  return [...(order ? [order] : []), ...(isDotted || isDayFirstInWords ? (['dmy'] as const) : [])]
}

/** Picks among the readings of an all-numeric date that does not start with a full year. */
export function chooseOrder(
  readings: Partial<Record<DateOrder, DateResult>>,
  context: DateContext,
  isDotted: boolean,
): DateResult {
  const valid = ORDERS.flatMap((order) => {
    const result = readings[order]
    return result?.ok ? [{ order, result }] : []
  })
  // Any 04/03/26 could start with its year, but that is a rival only where dates are written so.
  const rivals = writesYearFirst(context) ? valid : valid.filter(({ order }) => order !== 'ymd')
  const [first] = rivals
  if (!first) return NOT_A_DATE
  if (rivals.length === 1 && first.order !== 'ymd') return { ...first.result, provenOrder: first.order }
  if (rivals.every(({ result }) => result.iso === first.result.iso)) return first.result

  const stated = valid.find(({ order }) => order === context.order)
  if (stated) return stated.result
  const choices: DateChoices = Object.fromEntries(valid.map(({ order, result }) => [order, result.iso]))
  const [usual] = usualOrders(context, isDotted).flatMap((wanted) => valid.filter(({ order }) => order === wanted))
  return usual ? { ...usual.result, choices } : { ok: false, reason: 'ambiguous-order', choices }
}
