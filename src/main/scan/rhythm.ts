import { sum } from '../../shared/counts'
import { HOUR_MS } from '../../shared/duration'
import type { Rhythm } from '../store/schedule'

/** What one scan found that was published since the scan before. A backlog is no part of it. */
export interface News {
  count: number
  /** The share of its entries that the fastest listing has replaced. */
  turnover: number
}

const HOURS_A_DAY = 24
const HALF_LIFE_HOURS = 7 * HOURS_A_DAY
const BURST_HALF_LIFE_HOURS = 0.5
const LEAST_SPAN_HOURS = 1 / 3600
const STEP_HOURS = 1 / 12
/** A new source is taken for a busy one, as a scan too many is cheap and a listing that turned over is lost. */
const FIRST_GUESS_GAP_HOURS = 1 / 6
/** A source that publishes this often is scanned as often; one that is four times slower, half as often. */
const EVEN_GAP_HOURS = 1 / 4
const SCANS_PER_TURNOVER = 4

const hourOfDay = (timeMs: number) => new Date(timeMs).getUTCHours()

function firstGuess(readMs: number): Rhythm {
  const evenly = (total: number) => Array.from({ length: HOURS_A_DAY }, () => total / HOURS_A_DAY)
  return { readMs, items: evenly(1), hours: evenly(FIRST_GUESS_GAP_HOURS), turnovers: 0, latelyPerHour: 0 }
}

/** How many hours of a span fall in each hour of the day. */
function hoursByTimeOfDay(endMs: number, spanHours: number): number[] {
  const [end, wholeDays] = [(endMs / HOUR_MS) % HOURS_A_DAY, Math.floor(spanHours / HOURS_A_DAY)]
  const start = end - (spanHours % HOURS_A_DAY)
  const overlap = (hour: number) => Math.max(0, Math.min(end, hour + 1) - Math.max(start, hour))
  return Array.from({ length: HOURS_A_DAY }, (_, hour) => wholeDays + overlap(hour) + overlap(hour - HOURS_A_DAY))
}

/** Adds a scan that worked. Its news is spread evenly over the time since the last one. */
export function withNews(rhythm: Rhythm | undefined, { count, turnover }: News, nowMs: number): Rhythm {
  if (!rhythm) return firstGuess(nowMs)
  const spanHours = Math.max((nowMs - rhythm.readMs) / HOUR_MS, LEAST_SPAN_HOURS)
  const watched = hoursByTimeOfDay(nowMs, spanHours)
  const kept = 0.5 ** (spanHours / HALF_LIFE_HOURS)
  const keptLately = 0.5 ** (spanHours / BURST_HALF_LIFE_HOURS)
  const perHour = count / spanHours
  return {
    readMs: nowMs,
    items: watched.map((hours, at) => (rhythm.items[at] ?? 0) * kept + hours * perHour),
    hours: watched.map((hours, at) => (rhythm.hours[at] ?? 0) * kept + hours),
    turnovers: rhythm.turnovers * kept + turnover,
    latelyPerHour: rhythm.latelyPerHour * keptLately + perHour * (1 - keptLately),
  }
}

/**
 * How long to wait after `fromMs`, up to a day. Scans grow with the square root of the rate that is expected at each
 * moment, which gives the least delay for a number of requests, or faster where a listing would turn over.
 */
export function followingWaitMs(known: Rhythm | undefined, fromMs: number): number {
  const { readMs, items, hours, turnovers, latelyPerHour } = known ?? firstGuess(fromMs)
  const itemCount = sum(items)
  const meanPerHour = itemCount / sum(hours)
  const turnoverPerItem = itemCount > 0 ? turnovers / itemCount : 0

  function scansPerHour(timeMs: number): number {
    const at = hourOfDay(timeMs)
    // One hour at the mean is added, so that a time of day which was little watched or always quiet still gets scans.
    const usual = ((items[at] ?? 0) + meanPerHour) / ((hours[at] ?? 0) + 1)
    const burst = latelyPerHour * 0.5 ** (Math.max(0, timeMs - readMs) / HOUR_MS / BURST_HALF_LIFE_HOURS)
    const perHour = Math.max(usual, burst)
    return Math.max(Math.sqrt(perHour / EVEN_GAP_HOURS), perHour * turnoverPerItem * SCANS_PER_TURNOVER)
  }

  let scansLeft = 1
  for (let waitHours = 0; waitHours < HOURS_A_DAY; waitHours += STEP_HOURS) {
    const rate = scansPerHour(fromMs + waitHours * HOUR_MS)
    if (rate * STEP_HOURS >= scansLeft) return (waitHours + scansLeft / rate) * HOUR_MS
    scansLeft -= rate * STEP_HOURS
  }
  return HOURS_A_DAY * HOUR_MS
}
