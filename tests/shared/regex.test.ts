import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileRegex, escapeRegex, groupCount } from '../../src/shared/regex'

const raw = String.raw

test.each([
  ['ignores case in every script', 'новости', 'НОВОСТИ', 'НОВОСТИ'],
  ['lets a dot cross lines', 'a.+b', 'a\r\nb', 'a\r\nb'],
  ['takes an emoji as one character', '^.$', '🌊', '🌊'],
  ['knows words of every script', raw`\w+`, '«हिन्दी_2»', 'हिन्दी_2'],
  ['knows them inside a class', raw`[\w ]+`, '«São Tomé»', 'São Tomé'],
  ['knows what is not a word', raw`\W+`, 'café — да', ' — '],
  ['knows it inside a class', raw`[\W\d]+`, 'é, 12é', ', 12'],
  ['knows it inside a negated class', raw`[^\W\d]+`, '12 été3', 'été'],
  ['finds a boundary', raw`\bкот\b.`, 'скот, котик, кот!', 'кот!'],
  ['finds a boundary before an optional letter', raw`a\bx? `, 'ab a ', 'a '],
  ['finds no boundary inside a word', raw`.\Bé`, ' é café', 'fé'],
  ['reads Unicode properties', raw`\p{Script=Greek}+\pN`, 'abc αβγ1', 'αβγ1'],
  ['reads escaped punctuation and space', raw`\<a\ b\=\"\-\_\«\/`, '<a b="-_«/', '<a b="-_«/'],
  ['reads lone braces and brackets', '{"a":1}]', '[{"a":1}]', '{"a":1}]'],
  ['keeps counted repeats', raw`\d{2,3}`, '1 12345', '123'],
  ['reads a dash beside a set', raw`[\w-.]+`, ' a-b.é ', 'a-b.é'],
  ['reads a dash before a set', raw`[.-\d]+`, '/.-1/', '.-1'],
  ['keeps ranges', raw`[а-я\--/-]+`, 'xда.-', 'да.-'],
  ['reads "not a closing bracket"', raw`\[[^]]+\]`, 'a [b c] d]', '[b c]'],
  ['keeps back-references', raw`(['"]).*?\1`, `'a"b'`, `'a"b'`],
  ['reads what other engines write', raw`(?i)\A(?P<n>a)\h\k<n>\z`, 'a\u00a0A', 'a\u00a0A'],
  ['leaves an escaped backslash alone', raw`\\w`, raw`a\w`, raw`\w`],
])('compileRegex %s', (_name, pattern, text, match) => {
  expect(compileRegex(pattern).exec(text)?.[0]).toBe(match)
})

test.each([
  ['(a', '"(" is never closed'],
  ['a)', '")" was never opened'],
  ['[a\\]', '"[" is never closed'],
  ['*a', 'nothing before it'],
  ['a\\', 'ends in a backslash'],
  [raw`\q`, raw`\q means nothing`],
  [raw`\p{Nope}`, 'names no Unicode property'],
  ['[[:alpha:]]', '[:alpha:]'],
  [raw`\w[z-a]`, 'expression: range out of order'],
])('compileRegex refuses %s', (pattern, reason) => {
  expect(() => compileRegex(pattern)).toThrow(SyntaxError)
  expect(() => compileRegex(pattern)).toThrow(reason)
})

test('compileRegex shares no position between callers', () => {
  const first = compileRegex('a', 'gi')
  first.exec('aa')
  expect([first.lastIndex, compileRegex('a', 'g').lastIndex]).toEqual([1, 0])
})

test.each([
  ['a', 0],
  [raw`\(a\)[(](?:b)(?=c)(?<!d)`, 0],
  ['(a(b))(?<name>c)', 3],
])('groupCount of %s', (pattern, count) => {
  expect(groupCount(pattern)).toBe(count)
})

test('an escaped text matches itself', () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }))
  fc.assert(
    fc.property(text, (each) => compileRegex(escapeRegex(each)).exec(each)?.[0] === each),
    { seed: 1 },
  )
})

test('every character is in exactly one of \\w and [\\W]', () => {
  const [word, other] = [compileRegex(raw`\w`), compileRegex(raw`[\W]`)]
  const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code))
  expect(characters.filter((character) => word.test(character) === other.test(character))).toEqual([])
})

test('on ASCII, a pattern means what it means without the Unicode flag', () => {
  const pieces = raw`a b - . ] { } {2} * + ? | ( ) ^ $ \w \W \b \B \d \- \" [a-c] [\w-.] [^\W] [+--]`.split(' ')
  const patterns = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((each) => each.join(''))
  const texts = fc.string({ unit: fc.constantFrom(...'abB1-.,]{}" '), maxLength: 8 })
  const plainly = (pattern) => {
    try {
      return new RegExp(pattern, 'is')
    } catch {
      return null
    }
  }
  fc.assert(
    fc.property(patterns, texts, (pattern, text) => {
      fc.pre(plainly(pattern) !== null)
      expect(compileRegex(pattern).exec(text)).toEqual(plainly(pattern).exec(text))
    }),
    { seed: 1, numRuns: 500 },
  )
})
