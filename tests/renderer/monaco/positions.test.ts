import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rangeFinder } from '../../../src/renderer/monaco/positions'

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
