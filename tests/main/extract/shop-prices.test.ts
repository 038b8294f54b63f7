import { expect, test } from 'vitest'
import { readNumber } from '../../../src/main/extract/number'
import { openShop } from '../../support/shops/index.js'

test.each([
  ['chandlery', 'en-GB'],
  ['samovar', null],
  ['werkbank', 'de'],
  ['maison', 'fr'],
  ['kissa', 'ja'],
  ['bodega', 'es'],
  ['targ', 'pl'],
  ['bottega', 'it-CH'],
])('reads every price of %s', (id, language) => {
  const priced = openShop(id).products.filter(({ price }) => price)
  expect(priced.map(({ priceText }) => readNumber(priceText, language))).toEqual(priced.map(({ price }) => price))
})
