import fc from 'fast-check'
import { expect, test } from 'vitest'
import { offsetsOf, rangeFinder } from '../../../src/renderer/monaco/positions'

test('finds a word by line and column, however line endings are mixed', () => {
  const filler = fc.array(fc.constantFrom('a', ' ', '\n', '\r\n', '\r', '😀')).map((parts) => parts.join(''))
  fc.assert(
    fc.property(filler, filler, (before, after) => {
      const text = `${before}WORD${after}`
      const range = rangeFinder(text)([before.length, before.length + 4])
      const line = text.split(/\r\n?|\n/)[range.startLineNumber - 1]
      expect(line?.slice(range.startColumn - 1, range.endColumn - 1)).toBe('WORD')
    }),
    { seed: 1 },
  )
})

test('a selection gives its offsets back, whatever the line endings', () => {
  const text = 'one\r\ntwo\nthree\rfour'
  expect(offsetsOf(text, rangeFinder(text)([6, 17]))).toEqual([6, 17])
})
