import { expect, test } from 'vitest'
import { completed, languageName, literally, parted } from '../../../../src/renderer/archive/search/query'

test.each([
  ['a word', 'sea wal', 'sea wal*'],
  ['Cyrillic', 'паро', 'паро*'],
  ['one letter', 'sea w', null],
  ['a phrase', '"sea wall"', null],
  ['a filter', 'lang:de', null],
  ['an operator', 'ferry OR', null],
  ['a prefix', 'wal*', null],
  ['nothing', '', null],
])('completing %s', (_name, text, expected) => {
  expect(completed(text)).toBe(expected)
})

test.each([
  ['Japanese, without its particle', '宮崎の地震', '宮崎 地震'],
  ['Chinese, beside a filter', '北京地震 tag:world', '北京 地震 tag:world'],
  ['one word', 'フェリー', null],
  ['a phrase', '"北京地震"', null],
  ['what is excluded', 'ferry NOT 北京地震', null],
  ['a filter’s value', 'source:港湾日报', null],
  ['spaced words', 'sea wall', null],
])('parting %s', (_name, text, expected) => {
  expect(parted(text)).toBe(expected)
})

test.each([
  ['a word', 'Fähre', 'Fähre'],
  ['two words', 'sea wall', '"sea wall"'],
  ['an operator', 'NOT', '"NOT"'],
  ['what looks like a filter', 'tag:x', '"tag:x"'],
  ['quotes', 'the "Tern"', '"the  Tern"'],
])('a keyword that is %s is searched for as it stands', (_name, term, expected) => {
  expect(literally(term)).toBe(expected)
})

test.each([
  ['uk', 'Ukrainian'],
  ['not a code', 'not a code'],
])('the language %s is named %s', (code, expected) => {
  expect(languageName(code)).toBe(expected)
})
