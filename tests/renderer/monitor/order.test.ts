import { expect, test } from 'vitest'
import { inOrder } from '../../../src/renderer/monitor/order'

const SOURCES = [
  { id: 'a', state: 'paused', lastScan: '2026-03-01', nextScan: null, arrivals: [9, 0], items: 9 },
  { id: 'b', state: 'ok', lastScan: null, nextScan: '2026-03-05', arrivals: [0, 2], items: 9 },
  { id: 'c', state: 'broken', lastScan: '2026-03-02', nextScan: '2026-03-04', arrivals: [2, 1], items: 50 },
]

test.each([
  ['title', true, 'cba'],
  ['state', false, 'cba'],
  ['lastScan', false, 'cab'],
  ['nextScan', false, 'cba'],
  ['arrivals', false, 'acb'],
  ['today', false, 'bca'],
  ['items', false, 'cab'],
  ['items', true, 'abc'],
])('by %s, reversed: %s', (column, isReversed, expected) => {
  expect(inOrder(SOURCES, { column, isReversed }).map(({ id }) => id)).toEqual([...expected])
})
