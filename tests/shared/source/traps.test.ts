import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readSource, sourceOrThrow } from '../../../src/shared/source/read'
import { errorsOf, withRule, withSetting, withStep } from './files'

const raw = String.raw

test.each([
  ['title: #headline', "title: '#headline'"],
  ['items: div #list', "items: 'div #list'"],
  [raw`begin: No. # (\d+)`, raw`begin: 'No. # (\d+)'`],
  ['published: [datetime]', "published: '[datetime]'"],
  ['title: [title]', "title: '[title]'"],
  ['title: [itemprop=name]', "title: '[itemprop=name]'"],
  ['title: [data-x] a  # why', "title: '[data-x] a'"],
  ['title: *', "title: '*'"],
  ['title: *.a b', "title: '*.a b'"],
  ['title: > p', "title: '> p'"],
  ['begin: a: b', "begin: 'a: b'"],
  ['begin: Price:', "begin: 'Price:'"],
  ['begin: &nbsp;', "begin: '&nbsp;'"],
  ['begin: &copy; 2024', "begin: '&copy; 2024'"],
  ["begin: !it's here", "begin: '!it''s here'"],
  ['begin: @home', "begin: '@home'"],
  ['begin: {x}', "begin: '{x}'"],
  [raw`begin: "\d+"`, raw`begin: '\d+'`],
  [raw`begin: "\bword"`, raw`begin: '\bword'`],
  ['begin: "name":"', `begin: '"name":"'`],
  ['begin: [a,b]', "begin: '[a,b]'"],
  ['begin: [0-9]+', "begin: '[0-9]+'"],
  ['title: { css: h1, h2, attr: id }', "css: 'h1, h2'"],
  ['title: { regex: [a,b] }', "regex: '[a,b]'"],
  ['title: { css: p, remove: [hidden] }', "remove: '[hidden]'"],
  ['title: [a:is(b, i)]', "'a:is(b, i)'"],
  [raw`title: { regex: \d{1,3} }`, raw`title: { regex: '\d{1,3}' }`],
  ['title: { css: a[href], attr: href }', "title: { css: 'a[href]', attr: href }"],
  ['title: { css: p, remove: [#ad, .x] }', "title: { css: p, remove: ['#ad', .x] }"],
  ['title: { css: div #x }', "title: { css: 'div #x' }"],
])('shows how to quote %s', (line, form) => {
  expect(errorsOf(withRule(line))).toEqual([expect.stringMatching(/^4: /)])
  expect(errorsOf(withRule(line))[0]).toContain(`Write ${form}`)
})

test.each([
  [withSetting('title: Issue #5'), "title: 'Issue #5'"],
  [withSetting('every: */5 * * * *'), "every: '*/5 * * * *'"],
  [withSetting('request: { headers: { A: Bearer ${KEY} } }'), "{ A: 'Bearer ${KEY}' }"],
  [withStep('- More: <a href="(.*?)"'), `'More: <a href="(.*?)"'`],
])('shows how to quote in %j', (text, form) => {
  expect(errorsOf(text)).toEqual([expect.stringContaining(form)])
})

test.each([
  ['title: h1  # the headline', { title: 'h1' }],
  ["title: 'h1' #headline", { title: 'h1' }],
  ['title: div#main', { title: 'div#main' }],
  ['title: [h1, h2]', { title: ['h1', 'h2'] }],
  ['content: [article]', { content: ['article'] }],
  ['content: { css: p, remove: [style] }', { content: { css: 'p', remove: ['style'] } }],
  ['begin: 1.10', { begin: '1.10' }],
  ['begin: 0x1F', { begin: '0x1F' }],
  ['begin: [<main, <h1>]', { begin: ['<main', '<h1>'] }],
  [raw`begin: "\\bword\n"`, { begin: '\\bword\n' }],
  ['begin: |\n        a: #b', { begin: 'a: #b' }],
  ['replace: [[1.10, null]]', { replace: [['1.10', 'null']] }],
])('reads %s as typed', (line, rules) => {
  expect(sourceOrThrow(withRule(line)).configurators[0].structure).toEqual({ ...rules, image: 'img' })
})

test('an unquoted pattern is read as typed or refused, never changed', () => {
  const typed = fc
    .string({ unit: fc.constantFrom(...'ab1. #&*!|>[]{},:-?%@~\\'), minLength: 1, maxLength: 7 })
    .map((text) => text.trim())
    .filter((text) => !/ #(#| |$)/.test(text))
  fc.assert(
    fc.property(typed, (pattern) => {
      const result = readSource(withRule(`title:\n        regex: ${pattern}`))
      expect(result.ok ? result.source.configurators[0].structure.title.regex : pattern).toBe(pattern)
    }),
    { seed: 1, numRuns: 2_000 },
  )
})
