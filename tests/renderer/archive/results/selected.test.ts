import { expect, test } from 'vitest'
import { selectedIndexOf } from '../../../../src/renderer/archive/results/selected'

const listing = { serial: 2, hits: [{ id: 'a' }, { id: 'b' }, { id: 'c' }] }

test.each([
  ['the first, until one is chosen', null, 0],
  ['the first of a new search', { serial: 1, id: 'c', index: 2 }, 0],
  ['the chosen one where it has moved to', { serial: 2, id: 'c', index: 0 }, 2],
  ['the next, when the chosen one is hidden', { serial: 2, id: 'gone', index: 1 }, 1],
  ['the last, when the one after it is hidden', { serial: 2, id: 'gone', index: 3 }, 2],
])('the selected row is %s', (_name, chosen, expected) => {
  expect(selectedIndexOf(listing, chosen)).toBe(expected)
})
