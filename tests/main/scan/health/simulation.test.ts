import { expect, test } from 'vitest'
import { delays, falseAlarms } from './simulation'

test('300 sound sources raise fewer than two alarms for 10,000 items', () => {
  const { alarms, items } = falseAlarms(300, 360)
  expect((10_000 * alarms) / items).toBeLessThan(2)
})

test.each(['undated', 'bodiless', 'stub', 'constant'])(
  'items that turn %s are noticed on every source, mostly by the fourth',
  (fault) => {
    const counts = delays(fault, 100)
    expect(counts[50]).toBeLessThanOrEqual(4)
    expect(counts.at(-1)).toBeLessThanOrEqual(12)
  },
)
