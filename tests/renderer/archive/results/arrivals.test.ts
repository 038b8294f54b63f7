import { expect, test } from 'vitest'
import { yardstickOf } from '../../../../src/renderer/archive/results/arrivals'

test.each([
  ['a whole count', false, [40, 30, 20, 10], undefined, 100],
  ['the later half of a count that was cut off', true, [40, 30, 20, 10], 'bar 2', 30],
  ['more than a stray date in the future', true, [60, 39, 0, 1], 'bar 1', 40],
  ['a last bar of any height', true, [10, 90], 'bar 1', 90],
  ['everything, where there is one bar', true, [100], undefined, 100],
])('arrivals are measured against %s', (_name, isPartial, counts, from, total) => {
  const bars = counts.map((count, at) => ({ from: `bar ${at}`, count }))
  const summary = { total: 100, isPartial, histogram: { unit: 'day', bars } }
  expect(yardstickOf({ text: 'ferry' }, summary)).toEqual({ query: { text: 'ferry', from }, total })
})
