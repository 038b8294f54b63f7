import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contextOf } from '../../../../src/main/extract/context'
import { readFields } from '../../../../src/main/extract/fields'
import { learnLandmarks } from '../../../../src/main/learn/landmarks'
import { Page } from '../../../../src/main/page/page'
import { cut, wholePage } from '../../../../src/main/page/span'

/** A page whose value stands between ⟦ and ⟧. */
function marked(text, kind = 'html') {
  const page = new Page('https://shop.example/', text.replace(/[⟦⟧]/g, ''), kind)
  const scope = { context: contextOf(page, { nowMs: 0 }, {}), span: wholePage(page) }
  const [start, end] = [text.indexOf('⟦'), text.indexOf('⟧') - 1]
  const value = start < 0 ? null : page.source.slice(start, end)
  return { scope, span: cut(page, Math.max(start, 0), Math.max(end, 0)), value }
}
const read = (rules, { scope }) => readFields(scope.context, { fields: { it: rules } }, scope.span, []).fields.it
const forwards = (rules) => rules.filter(({ from }) => !from)
const backwards = (rules) => rules.filter(({ from }) => from)
const table = (...rows) =>
  `<table>${rows.map(([a, b]) => `<tr><td><b>${a}</b></td><td>${b}</td></tr>`).join('\n')}</table>`

test.each([
  [
    'a cell after its label, in rows that vary',
    'html',
    table(['Colour', 'red'], ['Weight', '⟦2 kg⟧'], ['Size', 'S']),
    [table(['Weight', '⟦13 kg⟧'], ['Size', 'M']), table(['Size', 'L'], ['Colour', 'blue'], ['Weight', '⟦1 kg⟧'])],
  ],
  [
    'a value between line breaks',
    'html',
    '<font>Author: Ann<br>ISBN: ⟦978-1⟧<br>Pages: 30</font>',
    ['<font>ISBN: ⟦555-22⟧<br>Pages: 7</font>', '<font>Author: Bo Li<br>Pages: 7<br></font>'],
  ],
  [
    'a line of plain text',
    'text',
    'NOTICE 12\nPort: Leith\nВетер: ⟦5 м/с⟧\nSea: calm\n',
    ['NOTICE 13\nВетер: ⟦штиль⟧\nPort: Oban\n', 'NOTICE 14\nPort: Ayr\nSea: rough\nВетер: ⟦12 м/с⟧\n'],
  ],
  [
    'a value in a script',
    'html',
    '<p>Lamp</p><script>var item = { stock: 4, sku: "⟦AB-1⟧", tax: 2 }</script>',
    ['<p>Desk</p><script>var item = { sku: "⟦ZZ-90⟧", tax: 0 }</script>'],
  ],
])('learns %s from one example', (_name, kind, example, unmarked) => {
  const [first, others] = [marked(example, kind), unmarked.map((each) => marked(each, kind))]
  const rules = learnLandmarks(
    [first],
    others.map(({ scope }) => scope),
  )
  for (const page of [first, ...others]) expect(read(forwards(rules), page)).toBe(page.value)
  expect(read(backwards(rules), first)).toBe(first.value)
})

test('seeks from the end where only what follows the value is steady', () => {
  const pages = [
    '<i>a</i><i>⟦7⟧</i> in stock',
    '<i>b</i><i>c</i><i>d</i><i>⟦12⟧</i> in stock',
    '<i>⟦3⟧</i> in stock',
  ].map((each) => marked(each))
  const rules = backwards(learnLandmarks(pages.slice(0, 2)))
  expect(rules).toHaveLength(1)
  expect(pages.map((page) => read(rules, page))).toEqual(['7', '12', '3'])
})

test('uses a class of tokens where the token itself varies', () => {
  const pages = ['a - b 17 - ⟦Oban⟧; x', 'c - d - e 2045 - ⟦Ayr⟧; y', 'f 3 - ⟦Leith⟧; z'].map((each) =>
    marked(each, 'text'),
  )
  const rules = forwards(learnLandmarks(pages.slice(0, 2)))
  expect(rules).toEqual([{ begin: '\\d+ -', end: ';' }])
  expect(read(rules, pages[2])).toBe('Leith')
})

test('covers unlike examples with a rule each', () => {
  const pages = ['<p>Tel. (⟦020⟧) 555</p>', '<p>Phone: 1-<b>⟦800⟧</b>-555</p>'].map((each) => marked(each))
  const rules = forwards(learnLandmarks(pages))
  expect(rules).toHaveLength(2)
  expect(pages.map((page) => read(rules, page))).toEqual(['020', '800'])
})

test('no set of rules gives an example a wrong value', () => {
  const noise = fc
    .array(
      fc.constantFrom('<b>', '</b>', '<br>', ' ', 'a', 'Цена', ':', '(', '$', '1', '\\', '&amp;', '<td class=x>'),
      {
        maxLength: 12,
      },
    )
    .map((parts) => parts.join(''))
  const page = fc.tuple(noise, fc.constantFrom('Q7', 'vw xy', '9,50'), noise).map(([a, b, c]) => `${a} ⟦${b}⟧ ${c}`)
  let learnedCount = 0
  fc.assert(
    fc.property(page, (text) => {
      const example = marked(text)
      for (const rule of learnLandmarks([example])) {
        learnedCount++
        expect(read(rule, example)).toBe(example.value)
      }
    }),
    { seed: 3, numRuns: 40 },
  )
  expect(learnedCount).toBeGreaterThan(60)
})
