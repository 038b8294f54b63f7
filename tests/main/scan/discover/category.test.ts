import { expect, test } from 'vitest'
import { inPlaceOf } from '../../../../src/main/scan/discover/category'
import { visitedSite } from '../../../support/category'
import { serveSite } from '../../../support/engine'
import { openShop, productsUnder } from '../../../support/shops/index.js'

async function shopAt(id, slug) {
  const shop = openShop(id)
  const category = shop.categories.find((each) => each.slug === slug)
  const site = await visitedSite(shop.handle)
  const idsOf = (products) => products.map((product) => product?.id).sort()
  const expectWhole = async ({ path, productCount, doubts }) => {
    const wanted = productsUnder(category)
    expect(idsOf((await site.targetsOf(path)).map(shop.productAt))).toEqual(idsOf(wanted))
    expect({ productCount, doubts }).toEqual({ productCount: wanted.length, doubts: [] })
  }
  return { shop, category, site, expectWhole }
}

test.each([
  ['breadcrumbs, beside bestsellers in like cards', 'chandlery', 'ropes'],
  ['a category smaller than its box of bestsellers', 'chandlery', 'cleats'],
  ['table soup with a pager of five numbers at a time', 'samovar', 'chainiki'],
  ['flat addresses with adverts in the grid', 'werkbank', 'schleifer'],
  ['flat addresses and no named category', 'maison', 'serviettes'],
  ['products of its own beside sub-categories', 'kissa', 'coffee'],
  ['an address in each collection, a button for more, and a last page of one', 'bodega', 'quesos'],
  ['a walk down past a selection, with a pager above and below', 'outfitter', 'stoves'],
  ['rows that are the siblings of a box’s rows', 'feira', 'cuicas'],
  ['table rows behind one script', 'targ', 'kaski'],
  ['a link back, a pager of ranges and a product set large', 'bottega', 'coltelli'],
])('finds a whole category by %s', async (_name, id, slug) => {
  const { category, site, expectWhole } = await shopAt(id, slug)
  const found = await site.find(category.own.findLast((each) => each.categories[0] === category).path)
  expect(found.category).toEqual({ name: category.name, url: site.origin + category.path })
  await expectWhole(found)
})

test.each([
  ['a step to its sub-categories', 'werkbank', 'maschinen', 3],
  ['sub-categories that only the menu shows, and not the brands in its box', 'targ', 'rowery', 3],
  ['sub-categories whose products fill its box', 'feira', 'cordas', 3],
  ['its own pages, where it lists all below it', 'chandlery', 'deck', 2],
])('takes a chosen wider category through %s', async (_name, id, slug, length) => {
  const { category, site, expectWhole } = await shopAt(id, slug)
  const found = await site.find(productsUnder(category)[0].path, { listing: site.origin + category.path })
  expect(found.path).toHaveLength(length)
  await expectWhole(found)
})

test('prefers the category to a sale that also lists the product', async () => {
  const { category, site } = await shopAt('bodega', 'tintos')
  const found = await site.find(category.own.find((each) => each.oldPrice && each.categories.length === 1).path)
  expect(found.category.name).toBe('Tintos')
})

test('names the wider and the further categories, and takes one when asked', async () => {
  const { category, site } = await shopAt('chandlery', 'ropes')
  const product = category.own.find(({ categories }) => categories[0] === category && categories.length > 1)
  const { others } = await site.find(product.path)
  expect(others.map(({ name }) => name)).toEqual(['Deck gear', product.categories[1].name])
  expect((await site.find(product.path, { listing: others[1].url })).category).toEqual(others[1])
})

test('gives a category of one page the pager of a longer one, so that it can grow', async () => {
  const { category, site } = await shopAt('chandlery', 'cleats')
  expect((await site.find(category.own[0].path)).path[1]).toMatchObject({ next: '.next', pages: 10 })
})

const card = (id, more = '') =>
  `<li class="card${more}"><a href="/p/${id}"><img src="/${id}.png">Teapot number ${id}</a> <b>£${id}.00</b></li>`
const cards = (...ids) => ids.map((id) => card(id)).join('')
const grid = (inside) => `<ul class="grid">${inside}</ul>`
const page = (name, main) =>
  `<title>${name}</title><nav><a href="/">Home</a><a href="/pots">Pots</a></nav><main><h1>${name}</h1>${main}</main>`
const product = (id, category) =>
  page(
    `Teapot number ${id}`,
    `${category ? `<p class="breadcrumb"><a href="/">Home</a><a href="/${category}">${category}</a></p>` : ''}
    <div class="buy"><p class="price">£${id}.00</p><p class="stock">Stock: 3</p><form><input name="n"><button>Buy</button></form></div>`,
  )
const pager = (next) => `<p class="pager"><a href="/pots?page=${next}">${next}</a></p>`

/** Products below 50 are filed under Pots, and the rest under Cups. */
async function potShop(listings, isNamed = true) {
  const products = Array.from({ length: 60 }, (_, id) => [
    `/p/${id}`,
    product(id, isNamed && (id < 50 ? 'pots' : 'cups')),
  ])
  const pages = Object.entries(listings).map(([path, main]) => [path, main === null ? undefined : page('Pots', main)])
  const served = { '/': page('Welcome', ''), ...Object.fromEntries([...products, ...pages]) }
  const missing = pages
    .filter(([, body]) => !body)
    .map(([path]) => [path, (_, response) => void response.writeHead(404).end()])
  return visitedSite(await serveSite({ ...served, ...Object.fromEntries(missing) }))
}

test.each([
  [
    'in sections under headings',
    {
      '/pots': `<h2>Clay</h2>${grid(cards(1, 2, 3))}<h2>Iron</h2>${grid(cards(4, 5))}<h2>Cups to match</h2>${grid(cards(51, 52))}`,
    },
    5,
  ],
  [
    'on both sides of a banner',
    { '/pots': `${grid(cards(1, 2, 3))}<p>Free delivery this week, on all orders.</p>${grid(cards(4, 5))}` },
    5,
  ],
  [
    'around a card that is pinned to every page',
    {
      '/pots': grid(card(55, ' pick') + cards(1, 2, 3)) + pager(2),
      '/pots?page=2': grid(card(55, ' pick') + cards(4, 5, 6)),
    },
    6,
  ],
  [
    'around unlabelled cards of other categories in a set place',
    {
      '/pots': grid(cards(1, 2) + card(51, ' x')) + pager(2),
      '/pots?page=2': grid(cards(3, 4) + card(52, ' x')) + pager(3),
      '/pots?page=3': grid(cards(5, 6) + card(53, ' x')),
    },
    6,
  ],
  ['with one of its own that is paid for', { '/pots': grid(card(3, ' sponsored') + cards(1, 2)) }, 3],
  ['alone', { '/pots': grid(card(1)) }, 1],
])('takes the products that stand %s', async (_name, listings, count) => {
  const site = await potShop(listings)
  const { path, doubts } = await site.find('/p/1')
  expect((await site.targetsOf(path)).sort()).toEqual(Array.from({ length: count }, (_, at) => `/p/${at + 1}`))
  expect(doubts).toEqual([])
})

test.each([
  [
    'a next page that cannot be read',
    { '/pots': grid(cards(1, 2)) + pager(2), '/pots?page=2': null },
    /up to page 1 only, since .*page=2/,
  ],
  [
    'a button that only a script follows',
    { '/pots': `${grid(cards(1, 2))}<button>Load more</button>` },
    /only a script/,
  ],
  ['a product that its category does not list', { '/pots': grid(cards(2, 3)) }, /was not seen/],
])('has a doubt about %s', async (_name, listings, doubt) => {
  const site = await potShop(listings)
  expect((await site.find('/p/1')).doubts).toEqual([expect.stringMatching(doubt)])
})

test.each([
  ['no listing shows the product', { '/pots': grid(cards(2, 3)) }, undefined, /No category was found/],
  ['the chosen page lists no products', { '/pots': '<p>Closed.</p>' }, '/pots', /lists no pages/],
])('says so when %s', async (_name, listings, chosen, message) => {
  const site = await potShop(listings, false)
  await expect(site.find('/p/1', { listing: chosen && site.origin + chosen })).rejects.toMatchObject({
    problem: { code: 'no-category', message: expect.stringMatching(message) },
  })
})

test('stops reading when cancelled', async () => {
  const { category, site } = await shopAt('chandlery', 'lamps')
  const cancel = new AbortController()
  const onProgress = ({ pagesRead }) => pagesRead === 3 && cancel.abort()
  await expect(site.find(category.own[0].path, { signal: cancel.signal, onProgress })).rejects.toThrow(/abort/i)
  expect(site.requests.filter((path) => path !== '/robots.txt')).toHaveLength(3)
})

test('a found path keeps the login and the entry rules of the one that it replaces', () => {
  const old = { path: ['https://ann:pw@shop.example/', { css: 'li', entry: { image: 'img' } }] }
  expect(inPlaceOf(old, ['https://shop.example/pots', { css: '.tile' }, { css: '.card' }])).toEqual([
    'https://ann:pw@shop.example/pots',
    { css: '.tile' },
    { css: '.card', entry: { image: 'img' } },
  ])
})
