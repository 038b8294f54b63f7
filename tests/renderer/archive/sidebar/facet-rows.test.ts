import { expect, test } from 'vitest'
import { facetRows, shortList } from '../../../../src/renderer/archive/sidebar/facet-rows'

const row = (value, count = 0) => ({ value, label: value.toUpperCase(), count })
const [counts, known] = [[row('b', 2), row('c', 9), row('d', 1)], ['a', 'b', 'c', 'd'].map((value) => row(value))]

test.each([
  ['the largest', [], 2, 'C B'],
  ['none without a match', [], 9, 'C B D'],
  ['a chosen one from further down', ['d'], 1, 'C D'],
  ['a chosen one without a match', ['a'], 1, 'C A'],
  ['a chosen one that is no more', ['gone'], 1, 'C gone'],
])('a facet shows %s', (_name, chosen, length, expected) => {
  const rows = shortList(facetRows(counts, known, chosen), chosen, length)
  expect(rows.map(({ label }) => label).join(' ')).toBe(expected)
})
