import fc from 'fast-check'
import { expect, test } from 'vitest'
import { difference, selectorInsertion } from '../../../../src/renderer/workbench/configurator/insertion'

const HEAD = 'configurators:\n  - path:\n      - https://a.example/'
const STRUCTURE = '\n    structure:\n      title:'

// A bar is the cursor, and two bars enclose the selection.
test.each([
  ['after the start, as a step', '|', 'h2 a', '\n      - css: h2 a'],
  [
    'after a step with more keys',
    '\n      - css: li|\n        pages: 2',
    'a',
    '\n      - css: li\n        pages: 2\n      - css: a',
  ],
  ['after a waiting dash', '\n      -|', 'h2 a', '\n      - css: h2 a'],
  ['on an empty line of the path', '\n      |', 'h2 a', '\n      - css: h2 a'],
  ['after a waiting key of a step', '\n      - css: |', 'h2 a', '\n      - css: h2 a'],
  ['in place of the selector of a step', '\n      - css: l|i', 'h2 a', '\n      - css: h2 a'],
  ['after a waiting key, quoted', `${STRUCTURE}|`, '#head', `${STRUCTURE} '#head'`],
  ['in place of a rule', `${STRUCTURE} h|1 # why`, '.head', `${STRUCTURE} .head # why`],
  ['into a rule that is commented out', '\n    structure:\n      # title: h|1', 'h3', `${STRUCTURE} h3`],
  [
    'whole, however long',
    `${STRUCTURE} { css: | }`,
    `a, ${'b'.repeat(200)}`,
    `${STRUCTURE} { css: 'a, ${'b'.repeat(200)}' }`,
  ],
  ['over a selection', `${STRUCTURE} |h1| b`, '.head', `${STRUCTURE} .head b`],
  ['inside quotes', `${STRUCTURE} '|h1|'`, '#head', `${STRUCTURE} '#head'`],
  [
    'inside braces, where a bracket needs quotes',
    `${STRUCTURE} { css: | }`,
    'a[rel=x]',
    `${STRUCTURE} { css: 'a[rel=x]' }`,
  ],
])('inserts a selector %s', (_name, marked, selector, expected) => {
  const withBars = HEAD + marked
  const text = withBars.replaceAll('|', '')
  const start = withBars.indexOf('|')
  const { range, text: inserted } = selectorInsertion(
    text,
    [start, Math.max(start, withBars.lastIndexOf('|') - 1)],
    selector,
  )
  expect(text.slice(0, range[0]) + inserted + text.slice(range[1])).toBe(HEAD + expected)
})

test('the difference of two texts turns one into the other, and cuts no line ending', () => {
  const text = fc.array(fc.constantFrom('a', 'b: c', '😀', '😁', '\r\n')).map((parts) => parts.join(''))
  const check = (before, after) => {
    const { range, text: put } = difference(before, after)
    expect(before.slice(0, range[0]) + put + before.slice(range[1])).toBe(after)
    expect(range.map((offset) => before[offset])).not.toContain('\n')
  }
  fc.assert(fc.property(text, text, check), { seed: 1 })
})
