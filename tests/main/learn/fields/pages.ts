import { contextOf } from '../../../../src/main/extract/context'
import { readFields } from '../../../../src/main/extract/fields'
import { Page } from '../../../../src/main/page/page'
import { selectAll } from '../../../../src/main/page/select'
import { spanOf, wholePage } from '../../../../src/main/page/span'

export function scopeOf(source, kind = 'html') {
  const page = new Page('https://shop.example/p/1', source, kind)
  return { context: contextOf(page, { nowMs: Date.UTC(2026, 2, 15) }, {}), span: wholePage(page) }
}

export const recordsIn = ({ context, span }, css) =>
  selectAll(context.page, css, span).map((element) => ({ context, span: spanOf(element) }))

export const nodeOf = (scope, css) => recordsIn(scope, css)[0].span.element.id

/** What the engine gives, as an item would show it. */
export function valueIn({ core }, rule, { context, span }) {
  const found = readFields(context, core ? { [core]: rule } : { fields: { value: rule } }, span, [])
  const value = core ? found.core[core] : found.fields.value
  return value?.iso ?? value?.text ?? value ?? null
}

const columns = {
  name: [
    'Brass lamp',
    'Oak stool',
    'Wool rug - large',
    'Tin kettle',
    'Desk fan (quiet)',
    'Clay pot',
    'Reed mat',
    'Glass jar 2 l',
    'Iron hook',
  ],
  maker: ['Holm', 'Arden & Sons', 'Vik', 'Holm', 'Nord Works', 'Bell', 'Quay Ltd', 'Vik', 'O’Dea'],
  price: ['49.90', '120.00', '1,299.00', '18.50', '7.25', '33.00', '5.75', '2,450.10', '3.20'],
  code: ['A-1041', 'B-2207', 'C-310', 'A-9984', 'D-55', 'E-7001', 'F-12', 'G-8080', 'H-4'],
  city: ['Leeds', 'York', 'San Remo', 'Bath', 'Hull', 'Ely', 'St. Ives', 'Derby', 'Rye'],
  day: [
    '5 March 2025',
    '17 March 2025',
    '2 April 2025',
    '30 May 2025',
    '1 June 2025',
    '9 July 2025',
    '4 August 2025',
    '21 October 2025',
    '3 December 2025',
  ],
}

/** Nine things for sale. Tests mark the first, verify on the next five, and keep three unseen. */
export const THINGS = columns.name.map((_, at) => ({
  at,
  ...Object.fromEntries(Object.entries(columns).map(([key, values]) => [key, values[at]])),
}))

export const framed = (body, head = '') =>
  `<html lang="en"><head>${head}</head><body><div id="top"><a href="/">Home</a> <a href="/sale">Sale</a></div>
  <div id="main">${body}</div><div id="foot">Open every day</div></body></html>`
