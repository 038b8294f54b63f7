import type { SearchSummary } from '../../../shared/archive'
import { DAY_MS, HOUR_MS } from '../../../shared/duration'
import { instantOf, startOfDay, wallMsAt } from '../../extract/dates/moment'

type Histogram = SearchSummary['histogram']

const MOST_BARS = 92
/** The first Monday after 1 January 1970. */
const MONDAY_MS = 4 * DAY_MS

const evenly =
  (lengthMs: number, originMs = 0) =>
  (wallMs: number, steps: number) =>
    (Math.floor((wallMs - originMs) / lengthMs) + steps) * lengthMs + originMs

const byMonths = (months: number) => (wallMs: number, steps: number) => {
  const day = new Date(startOfDay(wallMs))
  return day.setUTCMonth((Math.floor(day.getUTCMonth() / months) + steps) * months, 1)
}

const YEAR = { unit: 'year', lengthMs: 365 * DAY_MS, startOf: byMonths(12) } as const
/** `startOf` gives the wall time at which the unit that is so many steps on begins. */
const UNITS = [
  { unit: 'hour', lengthMs: HOUR_MS, startOf: evenly(HOUR_MS) },
  { unit: 'day', lengthMs: DAY_MS, startOf: evenly(DAY_MS) },
  { unit: 'week', lengthMs: 7 * DAY_MS, startOf: evenly(7 * DAY_MS, MONDAY_MS) },
  { unit: 'month', lengthMs: 30 * DAY_MS, startOf: byMonths(1) },
] as const

/** Counts times, given oldest first, in the shortest unit that they fit a chart in. */
export function histogramOf(timesMs: number[], timeZone: string): Histogram {
  const [firstMs, lastMs] = [timesMs[0], timesMs.at(-1)]
  if (firstMs === undefined || lastMs === undefined) return { unit: 'day', bars: [] }
  const { unit, startOf } = UNITS.find(({ lengthMs }) => lastMs - firstMs < (MOST_BARS - 1) * lengthMs) ?? YEAR
  // A stray date, centuries from the rest, stretches the first or last bar instead of adding hundreds.
  const middleMs = timesMs[timesMs.length >> 1] ?? firstMs
  const anchorMs = wallMsAt(Math.max(firstMs, middleMs - (MOST_BARS - 20) * YEAR.lengthMs), timeZone)

  const bars: Histogram['bars'] = []
  let fromMs = Math.min(firstMs, instantOf(startOf(wallMsAt(firstMs, timeZone), 0), timeZone))
  for (let [step, at] = [1, 0]; at < timesMs.length; step++) {
    const isLast = unit === 'year' && step >= MOST_BARS
    const toMs = instantOf(isLast ? startOf(wallMsAt(lastMs, timeZone), 1) : startOf(anchorMs, step), timeZone)
    // The hour that the clocks skip.
    if (toMs <= fromMs) continue
    const before = at
    while ((timesMs[at] ?? toMs) < toMs) at++
    bars.push({ from: new Date(fromMs).toISOString(), to: new Date(toMs).toISOString(), count: at - before })
    fromMs = toMs
  }
  return { unit, bars }
}
