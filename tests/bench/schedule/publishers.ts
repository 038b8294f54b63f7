import { createHash } from 'node:crypto'
import { withNews } from '../../../src/main/scan/rhythm'
import { nextScanMs } from '../../../src/main/scan/schedule'

const MINUTE_MS = 60_000
const DAY_MINUTES = 1440
const START_MS = Date.parse('2026-03-02T09:00:00Z')
export const DAYS = 56

const isDay = (hour) => hour >= 7 && hour < 22

/** `perHour` is given the hour of the day and the day's number. `listed` is how many items the listing shows. */
export const PUBLISHERS = {
  'wire agency': { listed: 20, perHour: (hour) => (isDay(hour) ? 30 : 5) },
  'daily paper': { listed: 20, perHour: (hour) => (isDay(hour) ? 2.5 : 0.05) },
  'morning edition': { listed: 40, perHour: (hour) => (hour === 5 ? 15 : 0) },
  'short ticker': { listed: 4, perHour: (hour) => (isDay(hour) ? 5 : 0.5) },
  bursts: { listed: 30, perHour: (hour, day) => (day % 9 === 4 && hour >= 14 && hour < 18 ? 10 : 0.04) },
  'weekly blog': { listed: 10, perHour: () => 1 / 168 },
  dormant: { listed: 10, perHour: () => 0 },
}

function seeded(seed) {
  let count = 0
  return () => createHash('md5').update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32
}

function publishingTimesMs({ perHour }, random) {
  const timesMs = []
  // Each draw is one event's worth of expected items, which is then used up minute by minute.
  const draw = () => -Math.log(1 - random())
  let left = draw()
  for (let minute = 0; minute < DAYS * DAY_MINUTES; minute++) {
    const timeMs = START_MS + minute * MINUTE_MS
    left -= perHour(new Date(timeMs).getUTCHours(), Math.floor(minute / DAY_MINUTES)) / 60
    for (; left < 0; left += draw()) timesMs.push(timeMs)
  }
  return timesMs
}

/** Scans a publisher for eight weeks, as the schedule says. Its listing has no next page. */
export function simulate(name, source = {}, seed = 1) {
  const { listed } = PUBLISHERS[name]
  const timesMs = publishingTimesMs(PUBLISHERS[name], seeded(`${name} ${seed}`))
  const luck = seeded(seed)
  let [rhythm, seenCount, scanCount, missedCount, delayMs] = [undefined, 0, 0, 0, 0]
  for (let nowMs = START_MS; nowMs < START_MS + DAYS * DAY_MINUTES * MINUTE_MS; scanCount++) {
    const firstNew = seenCount
    while (timesMs[seenCount] <= nowMs) seenCount++
    const found = timesMs.slice(firstNew, seenCount).slice(-listed)
    missedCount += seenCount - firstNew - found.length
    for (const timeMs of found) delayMs += nowMs - timeMs
    rhythm = withNews(rhythm, { count: found.length, turnover: found.length / listed }, nowMs)
    nowMs = nextScanMs(source, { rhythm, failures: 0, lastMs: nowMs, luck: luck() })
  }
  return {
    itemsADay: seenCount / DAYS,
    scansADay: scanCount / DAYS,
    delayMinutes: delayMs / MINUTE_MS / (seenCount - missedCount || 1),
    missedShare: missedCount / (seenCount || 1),
  }
}
