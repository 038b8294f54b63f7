import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readNumber } from '../../../src/main/extract/number'

test.each([
  ['$1,299.50', null, 1299.5],
  ['1.299,50 €', 'en', 1299.5],
  ['1 299,50 zł', null, 1299.5],
  ['1\u202f299\u202f000', null, 1299000],
  ["CHF 1'299.50", null, 1299.5],
  ['Rs.1,29,999', null, 129999],
  ['1.299.000', 'en', 1299000],
  ['12,- Kč', null, 12],
  ['1.299,-', 'de', 1299],
  ['1.299', 'de', 1299],
  ['1.299', 'en', 1.299],
  ['1,299', 'de', 1.299],
  ['1,299', 'en', 1299],
  ['1.299', null, 1299],
  ['1,299', 'zz', 1299],
  ['0.299', 'de', 0.299],
  ['1234.567', null, 1234.567],
  ['4.5 stars', 'de', 4.5],
  ['$.99', null, 0.99],
  ['١٬٢٩٩٫٥', null, 1299.5],
  ['１，２９９円', null, 1299],
  ['−3,5 °C', null, -3.5],
  ['-$20', null, -20],
  ['Model X-20', null, 20],
  ['Price - 20', null, 20],
  ['10-20', null, 10],
  ['2 15', null, 2],
  ['2024 500', null, 2024],
  ['sizes 6,8,10', null, 6],
  ['80 m²', null, 80],
  ['-0', null, 0],
  ['1.2.3', null, null],
  ['sold out', null, null],
  ['9'.repeat(400), null, null],
])('readNumber(%j, %s) is %s', (text, language, expected) => {
  expect(readNumber(text, language)).toBe(expected)
})

test('reads back the prices that Intl prints', () => {
  const language = fc.constantFrom(...'en en-IN de de-CH fr es pt ru sv pl tr ar-EG fa he bn ja'.split(' '))
  fc.assert(
    fc.property(language, fc.nat(1e9), fc.boolean(), (language, cents, isKnown) => {
      const text = new Intl.NumberFormat(language, { style: 'currency', currency: 'EUR' }).format(cents / 100)
      expect(readNumber(text, isKnown ? language : null), text).toBe(cents / 100)
    }),
    { seed: 7, numRuns: 500 },
  )
})
