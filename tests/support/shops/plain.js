// A bare shop whose every part can be swapped, so that a test can name the one thing that is awkward about it.

const each = (items, render, between = '') => items.map(render).join(between)
export const link = (href, text) => `<a href="${href}">${text}</a>`
export const numbers = (count, render) => each([...Array(count).keys()], render, ' ')
const PAGE_SIZE = 5

const DEFAULTS = {
  productPath: ({ id }) => `/p/${id}`,
  categoryPath: ({ id }) => `/c/${id}`,
  pagePath: (first, at) => `${first}?page=${at + 1}`,
  card: ({ path, name, price }) => `<div class="card">${link(path, name)} <span>${price}</span></div>`,
  list: (cards) => `<div class="grid">${cards}</div>`,
  pager: (at, count, pathOf) => (at + 1 < count ? link(pathOf(at + 1), 'Next') : ''),
  listing: ({ name, list, pager }) => `<h1>${name}</h1>${list}${pager}`,
  product: ({ name, price }) => `<h1>${name}</h1><p>Price: ${price}</p>`,
  frame: ({ name, menu, main }) => `<title>${name}</title><nav>${menu}</nav>${main}`,
  /** Further listings, first in the menu: each a name and a test of products. */
  selections: {},
}

/** Kettles fill three pages, the last with one product, and Mugs part of one. Names and addresses tell nothing. */
export function plainShop(changes) {
  const parts = { ...DEFAULTS, ...changes }
  const listingOf = (name, id) => ({ name, path: parts.categoryPath({ id }) })
  const categories = ['Kettles', 'Mugs', 'Trays'].map((name, at) => listingOf(name, at + 1))
  const products = [...'012012012020202020000'].map((digit, at) => ({
    id: 101 + at,
    name: `Item ${at + 1}`,
    price: `$${at + 5}.50`,
    path: parts.productPath({ id: 101 + at }),
    category: categories[digit],
  }))
  const listings = [
    ...Object.entries(parts.selections).map(([name, has], at) => ({ ...listingOf(name, at + 7), has })),
    ...categories.map((category) => ({ ...category, has: (product) => product.category === category })),
  ]
  const menu = each([{ path: '/', name: 'Home' }, ...listings], ({ path, name }) => link(path, name), ' ')
  const listOf = (some) => parts.list(each(some, parts.card))
  const pages = new Map()
  const put = (path, name, main) => pages.set(path, parts.frame({ name, menu, main }))

  put('/', 'Shop', '<h1>Shop</h1>')
  for (const product of products) {
    const box = listOf(products.filter((other) => other !== product).slice(0, 3))
    put(product.path, product.name, parts.product({ ...product, box }))
  }
  for (const { name, path, has } of listings) {
    const [own, others] = [products.filter(has), products.filter((product) => !has(product))]
    const count = Math.ceil(own.length / PAGE_SIZE)
    const pathOf = (at) => (at === 0 ? path : parts.pagePath(path, at))
    for (let at = 0; at < count; at++) {
      const list = listOf(own.slice(at * PAGE_SIZE, (at + 1) * PAGE_SIZE))
      const box = listOf(others.slice(2 * at, 2 * at + 4))
      put(pathOf(at), name, parts.listing({ name, list, box, pager: parts.pager(at, count, pathOf) }))
    }
  }

  return {
    handle({ url }, response) {
      response.writeHead(pages.has(url) ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(pages.get(url))
    },
    pathsIn: (name) => products.filter(({ category }) => category.name === name).map(({ path }) => path),
  }
}
