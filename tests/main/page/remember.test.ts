import { expect, test } from 'vitest'
import { interned, remembering } from '../../../src/main/page/remember'

test.each(['', 'teaser', '__proto__', '007', '7', '港\ud800'])('interns %j unchanged', (text) => {
  expect(interned(text)).toBe(text)
})

test.each([
  ['a short text once', ['a', 'b', 'a'], 2],
  ['a long text every time', ['a'.repeat(201), 'a'.repeat(201)], 2],
  ['a text again after very many others', [...Array(6000).keys(), 0].map(String), 6001],
])('works out %s', (_name, texts, expected) => {
  let count = 0
  const shout = remembering((text) => ++count && text.toUpperCase())
  expect(texts.map(shout)).toEqual(texts.map((text) => text.toUpperCase()))
  expect(count).toBe(expected)
})
