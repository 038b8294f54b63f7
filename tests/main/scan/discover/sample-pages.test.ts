import { expect, test } from 'vitest'
import { samplePages } from '../../../../src/main/scan/discover/sample-pages'
import { visitedSite } from '../../../support/category'
import { openShop, SHOP_IDS } from '../../../support/shops/index.js'

async function samplerOf(id, handle = openShop(id).handle) {
  const [shop, site] = [openShop(id), await visitedSite(handle)]
  const example = await site.read(shop.products[20].path)
  const sample = async (count, options = {}) => {
    const pages = await samplePages({ ...site, example, reached: [], count, ...options })
    return pages.map(({ url }) => url.replace(site.origin, ''))
  }
  return { shop, site, sample }
}

test.each(SHOP_IDS)('samples other products of %s, in few requests', async (id) => {
  const { shop, site, sample } = await samplerOf(id)
  const products = (await sample(5)).map(shop.productAt)
  expect(new Set(products).size).toBe(5)
  expect(products).not.toContain(undefined)
  expect(products).not.toContain(shop.products[20])
  expect(site.requests.length).toBeLessThan(16)
})

test('asks for the same pages again, and a larger count extends them', async () => {
  const { handle } = openShop('kissa')
  // With its cookie the shop shows what was last viewed, and so has other pages the second time.
  const { sample } = await samplerOf('kissa', (request, response) => {
    request.headers.cookie = undefined
    return handle(request, response)
  })
  const few = await sample(3)
  expect((await sample(6)).slice(0, 3)).toEqual(few)
})

test('keeps to the addresses that a path reaches, in whatever order, less other kinds and dead links', async () => {
  const { shop, site, sample } = await samplerOf('werkbank')
  const products = shop.products.slice(0, 3).map(({ path }) => path)
  const reached = ['/saegen', '/ueber-uns', '/gone', ...products].map((path) => site.origin + path)
  const found = await sample(8, { reached })
  expect(found.toSorted()).toEqual(products.toSorted())
  expect(await sample(8, { reached: reached.toReversed() })).toEqual(found)
})

test('gives up after a bounded number of failures', async () => {
  const shop = openShop('chandlery')
  const { site, sample } = await samplerOf('chandlery', (request, response) =>
    request.url === shop.products[20].path ? shop.handle(request, response) : response.writeHead(404).end(),
  )
  expect(await sample(2)).toEqual([])
  expect(site.requests.length).toBeLessThan(20)
})

test('rejects when cancelled', async () => {
  const { sample } = await samplerOf('chandlery')
  await expect(sample(3, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/i)
})
