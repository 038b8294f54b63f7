import { expect, test } from 'vitest'
import { learnField } from '../../../../src/main/learn/fields'
import { openShop } from '../../../support/shops/index.js'
import { nodeOf, scopeOf, valueIn } from './pages'

const shop = openShop('chandlery')
const products = shop.products.slice(0, 60).map((product) => {
  const response = { setHeader: () => response, writeHead: () => response, end: scopeOf }
  return { ...product, scope: shop.handle({ url: product.path, headers: {} }, response) }
})

function valuesAfterClick(name, example, at, samples) {
  const others = samples.map(({ scope }) => scope)
  const { rule } = learnField({ name, examples: [{ scope: example.scope, at }], others })
  return products.map(({ scope }) => valueIn({}, rule, scope))
}

test.each([
  ['one sample is on sale', 1],
  ['no sample is on sale, but products that they show are', 0],
])('a price marked with no sale is never the struck-out one, when %s', (_name, saleCount) => {
  const [example, ...plain] = products.filter(({ price, oldPrice }) => price && !oldPrice)
  const samples = [...plain.slice(0, 4), ...products.filter(({ oldPrice }) => oldPrice).slice(0, saleCount)]
  const at = { node: nodeOf(example.scope, '.summary .amount') }
  expect(valuesAfterClick('price', example, at, samples)).toEqual(products.map(({ priceText }) => priceText || null))
})

test('a row that a page lacks is not taken from another row', () => {
  const colourOf = ({ scope }) => /Colour<\/th><td>([^<]+)/.exec(scope.context.page.source)?.[1] ?? null
  const coloured = products.filter(colourOf)
  for (const example of coloured.slice(0, 3)) {
    const samples = [...coloured.slice(3, 6), ...products.filter((each) => !colourOf(each)).slice(0, 2)]
    const at = { node: nodeOf(example.scope, '.attributes th:contains(Colour) + td') }
    expect(valuesAfterClick('colour', example, at, samples)).toEqual(products.map(colourOf))
  }
})
