import { expect, test } from 'vitest'
import { NO_SELECTION, withGesture } from '../../../src/renderer/common/selection'

test.each([
  ['a click selects one row', 'only a, only c', 'c'],
  ['Ctrl adds a row', 'only a, toggle c', 'ac'],
  ['Ctrl takes a selected row away', 'only a, toggle c, toggle a', 'c'],
  ['Shift selects up to a row, either way', 'only d, range b', 'bcd'],
  ['a range can shrink', 'only a, range d, range b', 'ab'],
  ['a range keeps what Ctrl had selected', 'only a, toggle c, range e', 'acde'],
  ['a move selects nothing', 'only a, move b', 'a'],
  ['a range from a hidden row adds its end', 'only z, range b', 'bz'],
])('%s', (_name, gestures, expected) => {
  const { rows } = gestures
    .split(', ')
    .map((each) => each.split(' '))
    .reduce((last, [gesture, row]) => withGesture(last, [...'abcde'], row, gesture), NO_SELECTION)
  expect([...rows].sort().join('')).toBe(expected)
})
