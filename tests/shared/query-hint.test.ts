import { expect, test } from 'vitest'
import { operatorHint } from '../../src/shared/query-hint'

test.each([
  ['a small or', 'ferry or bridge', '“or” is sought as a word. The operator is OR.'],
  ['a small not between phrases', '"sea wall" not "sea level"', '“not” is sought as a word. The operator is NOT.'],
  ['capitals', 'ferry OR bridge', null],
  ['a phrase', '“to be or not to be” hamlet', null],
  ['a phrase that is left open', '"now or never', null],
  ['the beginning of a word that is being typed', 'ferry or', null],
  ['a part of a word', 'harbor notes today', null],
])('the hint for %s', (_name, text, expected) => {
  expect(operatorHint(text)).toBe(expected)
})
