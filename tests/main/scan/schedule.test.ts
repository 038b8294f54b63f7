import fc from 'fast-check'
import { expect, test } from 'vitest'
import { withNews } from '../../../src/main/scan/rhythm'
import { nextScanMs } from '../../../src/main/scan/schedule'
import { simulate } from '../../bench/schedule/publishers'

const NOON_MS = Date.parse('2026-03-15T12:00:00Z')
const MINUTE_MS = 60_000
const waitMinutes = (source, facts) =>
  (nextScanMs(source, { lastMs: NOON_MS, failures: 0, luck: 0.5, ...facts }) - NOON_MS) / MINUTE_MS

test.each([
  ['an interval', { every: '1h 30m' }, {}, 90],
  ['an interval, at the early end of its jitter', { every: '100m' }, { luck: 0 }, 90],
  ['an interval, at the late end', { every: '100m' }, { luck: 1 }, 110],
  ['a cron line, in its zone and on the minute', { every: '0 9 * * 1', timezone: 'Asia/Tokyo' }, { luck: 0.9 }, 720],
  ['a failure', { every: '30m' }, { failures: 1 }, 60],
  ['three failures', { every: '30m' }, { failures: 3 }, 240],
  ['failures without end', { every: '30m' }, { failures: 5000 }, 720],
  ['failures of a weekly source', { every: '1w' }, { failures: 3 }, 10_080],
  ['a failure of a daily cron line', { every: '0 12 * * *' }, { failures: 1 }, 1440],
  ['failures of a frequent cron line', { every: '*/10 * * * *' }, { failures: 5 }, 90],
  ['a daily scan that found no network', { every: '0 12 * * *' }, { failures: 1, wasCutOff: true }, 10],
  ['a night without a network', { every: '5m' }, { failures: 30, wasCutOff: true }, 60],
  ['a hold that outlasts the interval', { every: '5m' }, { heldUntilMs: NOON_MS + 120 * MINUTE_MS }, 120.5],
  ['a hold that outlasts a cron time', { every: '5 * * * *' }, { heldUntilMs: NOON_MS + 20 * MINUTE_MS }, 20.5],
  ['a hold that ends first', { every: '1h' }, { heldUntilMs: NOON_MS + 20 * MINUTE_MS }, 60],
  ['a backlog', {}, { hasBacklog: true, luck: 0 }, 5],
])('the wait after %s', (_, source, facts, minutes) => {
  expect(waitMinutes(source, facts)).toBe(minutes)
})

test('whatever scans have found, and even if the clock went back, the default wait is from 5 minutes to a day', () => {
  const scan = fc.record({
    afterMs: fc.oneof(
      fc.integer({ min: -1e6, max: 1e7 }),
      fc.integer({ min: 0, max: 2e9 }).map((ms) => ms * 1000),
    ),
    count: fc.oneof(fc.constant(0), fc.nat(5000)),
    turnover: fc.double({ min: 0, max: 1, noNaN: true }),
  })
  fc.assert(
    fc.property(fc.array(scan), fc.double({ min: 0, max: 1, noNaN: true }), (scans, luck) => {
      let [rhythm, lastMs] = [undefined, NOON_MS]
      for (const { afterMs, ...news } of scans) {
        lastMs += afterMs
        rhythm = withNews(rhythm, news, lastMs)
      }
      const minutes = (nextScanMs({}, { rhythm, lastMs, luck, failures: 0 }) - lastMs) / MINUTE_MS
      return minutes >= 5 && minutes <= 1440
    }),
    { seed: 1 },
  )
})

test.each([
  ['wire agency', 260, 4, 0],
  ['daily paper', 75, 10, 0],
  ['morning edition', 45, 6, 0],
  ['short ticker', 130, 8, 0.02],
  ['bursts', 25, 35, 0.03],
  ['weekly blog', 7, 240, 0],
  ['dormant', 3, 0, 0],
])('%s: at most %i scans a day, %i minutes of delay and %f missed', (name, scans, minutes, missed) => {
  const { scansADay, delayMinutes, missedShare } = simulate(name)
  expect(scansADay).toBeLessThanOrEqual(scans)
  expect(delayMinutes).toBeLessThanOrEqual(minutes)
  expect(missedShare).toBeLessThanOrEqual(missed)
})
