import { expect, test } from 'vitest'
import { likelyLink, likelyType } from '../../../../src/renderer/workbench/teaching/guess'
import { freeName } from '../../../../src/renderer/workbench/teaching/offers'

const BARE = { selector: 'p', text: 'Words', attributes: [], number: null, date: null, link: null, image: null }

test.each([
  ['an amount with a sign', { text: '1 299 ₽', number: 1299 }, 'price', 'number'],
  [
    'an amount that its class calls a price',
    { selector: 'div .sale-price', text: '49', number: 49 },
    'price',
    'number',
  ],
  ['a code', { selector: '.price p.productCode', text: '0042', number: 42 }, 'code', 'text'],
  ['a code that stands by a price', { selector: '.cost-code', text: 'c-7', number: 7 }, 'code', 'text'],
  ['a link in the main heading', { selector: '#top h1 a.name' }, 'title', 'text'],
  ['a date', { text: '3 May 2025', number: 3, date: '2025-05-03T00:00:00Z' }, 'published', 'date'],
  ['a picture', { text: '', image: 'https://a.example/1.png' }, 'image', 'url'],
  ['a name in a byline', { selector: 'p.byline a' }, 'author', 'text'],
  ['a price that is struck out', { selector: 'del span.amount', text: '£9', number: 9 }, 'oldPrice', 'number'],
  ['a value with a label', { selector: 'td.cell', caption: { name: 'Net weight', value: null } }, 'netWeight', 'text'],
  ['a long text', { text: 'Words. '.repeat(30) }, 'content', 'text'],
])('%s is offered as its likely field', (_name, facts, name, type) => {
  const pointed = { ...BARE, ...facts }
  expect([freeName({}, [], pointed, null), likelyType(pointed, name)]).toEqual([name, type])
})

test('the offered name overwrites no rule', () => {
  const pointed = { ...BARE, text: '£3', number: 3 }
  expect(freeName({ fields: { price: 'b' } }, [], pointed, null)).toBe('price2')
  expect(freeName({ fields: { price: 'b' } }, [], { ...pointed, selector: '.postage' }, null)).toBe('postage')
})

test.each([
  [{ text: 'Next page »' }, 'next'],
  [{ text: '→' }, 'next'],
  [{ text: '2', selector: '.pager a.next' }, 'next'],
  [{ text: 'Next stop, the moon', likeCount: 12 }, 'links'],
  [{ text: 'About us', likeCount: 1 }, null],
])('the link %j is taken for %s', (facts, expected) => {
  expect(likelyLink({ ...BARE, likeCount: 5, ...facts })).toBe(expected)
})
