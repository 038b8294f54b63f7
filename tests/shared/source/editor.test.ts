import fc from 'fast-check'
import { expect, test } from 'vitest'
import { completionsAt, helpAt } from '../../../src/shared/source/assist'
import { locator } from '../../../src/shared/source/locate'
import { withRule, withSetting, withStep } from './files'

/** "‸" marks the cursor. */
const at = (marked) => [marked.replace('‸', ''), marked.indexOf('‸')]
const STRUCTURE = ['configurators', 0, 'structure']
const PATH = ['configurators', 0, 'path']

test.each([
  ['a key', withRule('ti‸tle: h1'), [...STRUCTURE, 'title']],
  ['the end of a value', withRule('title: h1‸'), [...STRUCTURE, 'title']],
  ['a comment after a value', withRule('title: h1  # why‸'), [...STRUCTURE, 'title']],
  ['the indentation', withRule('title: h1\n‸      author: b'), [...STRUCTURE, 'author']],
  ['a missing value', withRule('title: ‸'), [...STRUCTURE, 'title']],
  ['a blank line between keys', withRule('title: h1\n      ‸'), STRUCTURE],
  ['a flow map', withRule('title: { css: h‸1, attr: id }'), [...STRUCTURE, 'title', 'css']],
  ['between flow entries', withRule('title: { css: h1, ‸ }'), [...STRUCTURE, 'title']],
  ['an unclosed flow map', withRule('title: { css: h1‸'), [...STRUCTURE, 'title', 'css']],
  ['an alternative', withRule('title: [h1, h‸2]'), [...STRUCTURE, 'title', 1]],
  ['the dash of a step', withStep('‸- (a)'), [...PATH, 1]],
  ['a step being begun', withStep('- ‸'), [...PATH, 1]],
  ['a lone start address', 'configurators:\n  path: https://a.‸example/', [...PATH, 0]],
  ['an empty file', '‸', []],
])('keyPathAt %s', (_name, marked, path) => {
  const [text, offset] = at(marked)
  expect(locator(text).keyPathAt(offset)).toEqual(path)
})

test.each([
  ['a scalar', withRule("title: 'h1'  # why"), [...STRUCTURE, 'title'], "'h1'"],
  ['a flow map', withRule('title: { css: h1 }'), [...STRUCTURE, 'title'], '{ css: h1 }'],
  ['a block', withStep('- css: a\n        next: b  # why\n\n'), [...PATH, 1], 'css: a\n        next: b'],
  ['a key with no value', withRule('title:'), [...STRUCTURE, 'title'], 'title'],
  ['a lone tag', withSetting('tags: local'), ['tags', 0], 'local'],
  ['what is not written', withRule('title: h1'), [...STRUCTURE, 'author'], null],
])('rangeOf %s', (_name, text, path, shown) => {
  const range = locator(text).rangeOf(path)
  expect(range && text.slice(...range)).toBe(shown)
})

test.each([
  ['an empty file', '‸', 'configurators', 'css'],
  ['a half-typed key', withSetting('lang‸'), 'language', 'configurators'],
  ['a blank line', withRule('‸'), 'items', 'image'],
  ['a half-typed key among others', withRule('title: h1\n      au‸'), 'author', 'title'],
  ['a blank line under a rule', withRule('title:\n        ‸'), 'xpath', 'items'],
  ['a blank line with CRLF', withRule('‸').replaceAll('\n', '\r\n'), 'items', 'image'],
  ['the first configurator', 'configurators:\n  - ‸', 'path', 'title'],
  ['a new step', withStep('- ‸'), 'links', 'xpath'],
  ['the second key of a step', withStep('- css: a\n        n‸'), 'next', 'css'],
  ['a listing entry', withStep('- css: a\n        entry: { ‸ }'), 'published', 'items'],
  ['a flow map', withRule('title: { css: h1, ‸ }'), 'attr', 'css'],
  ['an unclosed flow map', withRule('title: { css: h1, a‸'), 'attr', 'css'],
  ['a nested field', withRule('fields: { a: { each: li, fields: { b: {‸} } } }'), 'regex', 'title'],
  ['a value', withRule('title: { type: ‸ }'), 'number', 'css'],
  ['a half-typed value', withSetting('dateOrder: d‸'), 'dmy', 'title'],
  ['a core field', withRule('author: ‸'), 'false', 'true'],
])('completes %s', (_name, marked, offered, withheld) => {
  const labels = completionsAt(...at(marked)).map(({ label }) => label)
  expect(labels).toContain(offered)
  expect(labels).not.toContain(withheld)
})

test.each([
  ['a comment', withRule('# ‸')],
  ['a selector', withRule('title: div ‸')],
  ['a quoted text', withRule("title: 'a: ‸'")],
  ['the name of a field', withRule('fields:\n        ‸')],
])('offers nothing in %s', (_name, marked) => {
  expect(completionsAt(...at(marked))).toEqual([])
})

test.each([
  [withSetting('ev‸'), 'every', 'every: '],
  [withSetting('ev‸: 1h'), 'every', 'every'],
  [withSetting('every: ‸'), '0 7 * * *', "'0 7 * * *'"],
])('inserts what %j lacks', (marked, label, insertText) => {
  expect(completionsAt(...at(marked))).toContainEqual(expect.objectContaining({ label, insertText }))
})

test.each([
  [withSetting('ti‸tle: x'), 'name of the source'],
  [withRule('ti‸tle: h1'), 'headline'],
  [withRule('title: [b, { ‸attr: x }]'), 'attribute'],
])('explains the key in %j', (marked, words) => {
  const [text, offset] = at(marked)
  const help = helpAt(text, offset)
  expect(help.description).toContain(words)
  expect(text.slice(...help.range)).toBe(help.key)
})

test.each([withRule('title: h‸1'), withRule('no‸pe: h1')])('explains nothing in %j', (marked) => {
  expect(helpAt(...at(marked))).toBeNull()
})

test('a path found in half-typed text leads back to a place in it', () => {
  const whole = withRule("title: [h1, { css: 'a', remove: [b] }]\n      fields:\n        a: &x b\n        c: *x")
  fc.assert(
    fc.property(fc.nat(whole.length), fc.nat(12), (offset, cut) => {
      const text = whole.slice(0, offset) + whole.slice(offset + cut)
      const located = locator(text)
      expect(located.rangeOf(located.keyPathAt(offset))).not.toBeNull()
      expect(completionsAt(text, offset).every(({ description }) => description !== '')).toBe(true)
    }),
    { seed: 1, numRuns: 300 },
  )
})
