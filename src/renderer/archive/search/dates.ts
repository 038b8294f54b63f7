import type { SearchQuery, SearchSummary } from '../../../shared/archive'

export type Dates = Pick<SearchQuery, 'from' | 'to'>
export type Unit = SearchSummary['histogram']['unit']

/** By the calendar, since a day on which the clocks change is not 24 hours long. */
const midnight = (date: Date, daysLater = 0): string =>
  new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).toISOString()

export const presetsAt = (now: Date): (Dates & { label: string })[] => [
  { label: 'Any time' },
  { label: 'Today', from: midnight(now) },
  { label: 'Yesterday', from: midnight(now, -1), to: midnight(now) },
  { label: 'Last 7 days', from: midnight(now, -6) },
  { label: 'Last 30 days', from: midnight(now, -29) },
  { label: 'This year', from: midnight(new Date(now.getFullYear(), 0)) },
]

/** From two values of `<input type="date">`, either of which may be empty. Both days are included. */
export const datesBetween = (first: string, last: string): Dates => ({
  from: first ? midnight(new Date(`${first}T00:00`)) : undefined,
  to: last ? midnight(new Date(`${last}T00:00`), 1) : undefined,
})

const format = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat('en-GB', options)
const DAY = { day: 'numeric', month: 'short', year: 'numeric' } as const
const FORMATS: Record<Unit, Intl.DateTimeFormat> = {
  hour: format({ ...DAY, hour: '2-digit', minute: '2-digit' }),
  day: format(DAY),
  week: format(DAY),
  month: format({ month: 'short', year: 'numeric' }),
  year: format({ year: 'numeric' }),
}

export const formatStart = (iso: string, unit: Unit): string => FORMATS[unit].format(new Date(iso))

/** The largest unit that all of these moments begin. */
function unitOf(moments: Date[]): Unit {
  if (moments.some((date) => date.toISOString() !== midnight(date))) return 'hour'
  if (moments.some((date) => date.getDate() !== 1)) return 'day'
  return moments.some((date) => date.getMonth() !== 0) ? 'month' : 'year'
}

/** As short as is exact: `2026`, `Mar – May 2026`, `3 Mar 2026, 14:00–15:00`. */
export function formatDates({ from, to }: Dates): string {
  const [start, end] = [from ? new Date(from) : null, to ? new Date(to) : null]
  const unit = unitOf([start, end].filter((date) => date !== null))
  const names = FORMATS[unit]
  // `to` is excluded, but a range of days is named by its last one.
  if (start && end) return names.formatRange(start, unit === 'hour' ? end : end.getTime() - 1)
  if (start) return `Since ${names.format(start)}`
  return end ? `Before ${names.format(end)}` : 'Any time'
}

export const nameOfDates = (dates: Dates, now: Date): string =>
  presetsAt(now).find(({ from, to }) => from === dates.from && to === dates.to)?.label ?? formatDates(dates)
