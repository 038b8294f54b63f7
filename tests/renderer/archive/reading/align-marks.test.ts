import fc from 'fast-check'
import { expect, test } from 'vitest'
import { alignMarks } from '../../../../src/renderer/archive/reading/align-marks'

/** Brackets stand around the marks, and bars between the text nodes. */
function aligned(bracketed, shown) {
  const marks = [...bracketed.matchAll(/\[(.*?)\]/gs)].map(({ index, 1: word }, nth) => [
    index - 2 * nth,
    index - 2 * nth + word.length,
  ])
  const pieces = shown.split('|')
  for (const [start, end] of alignMarks({ text: bracketed.replace(/[[\]]/g, ''), marks }, [...pieces]).reverse()) {
    for (const [[piece, offset], sign] of [
      [end, ']'],
      [start, '['],
    ])
      pieces[piece] = pieces[piece].slice(0, offset) + sign + pieces[piece].slice(offset)
  }
  return pieces.join('|')
}

test.each([
  ['other spacing', 'The [ferry] sails\n\n[Ferries] wait', '\n The  [ferry] sails|[Ferries] wait'],
  ['a word that markup cuts in two', 'A [ferry]', 'A [f|erry]'],
  ['only the marked one of like letters', 'party [art] cart', 'party [art] cart'],
  ['a phrase over a line end', '[sea wall]', '[sea\n   wall]'],
  ['a soft hyphen', '[Fähre]', '[Fäh\u00adre]'],
  ['Chinese', '新的[渡轮]今天开航', '新的|[渡轮]今天开航'],
  ['after an emoji', '⛴️🌊 [ferry]', '⛴️🌊 [ferry]'],
  ['text that only the markup has', 'The [ferry]', 'Photo: a boat|The [ferry]'],
  ['a word that the markup lacks', 'The [ferry] [sails]', 'The boat [sails]'],
])('marks are found in the shown text: %s', (_name, text, expected) => {
  expect(aligned(text, expected.replace(/[[\]]/g, ''))).toBe(expected)
})

test('however words are spaced and cut into nodes, the same words are marked', () => {
  const word = fc.record({
    text: fc.stringMatching(/^[ab]{1,3}$/),
    isMarked: fc.boolean(),
    gap: fc.constantFrom(' ', '|', '\n |  ', ''),
  })
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const written = ({ text, isMarked }) => (isMarked ? `[${text}]` : text)
      const expected = words.map((each) => written(each) + each.gap).join('')
      expect(aligned(words.map(written).join(' '), expected.replace(/[[\]]/g, ''))).toBe(expected)
    }),
    { seed: 1 },
  )
})
