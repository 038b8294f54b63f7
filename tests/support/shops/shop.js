import { catalogueOf, productsUnder, randomOf, shuffled, trailOf } from './catalogue.js'

const ORDERS = {
  price: (a, b) => (a.price ?? 0) - (b.price ?? 0),
  name: (a, b) => (a.name < b.name ? -1 : 1),
}
const PIXEL =
  '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="90"><path d="M0 0h120v90H0z" fill="#cbd"/></svg>'

export const each = (list, write) => list.map(write).join('')

export function query(params) {
  const given = Object.entries(params).filter(([, value]) => value)
  return given.length > 0 ? `?${new URLSearchParams(given)}` : ''
}

/** The page numbers within `reach` of the current one. */
export const pageWindow = ({ page, pageCount }, reach) =>
  Array.from({ length: pageCount }, (_, at) => at + 1).filter((number) => Math.abs(number - page) <= reach)

/** Listings that cut across the categories, which a product's own category must not be taken for. */
function selectionsOf({ selections = {} }, { products, brands }) {
  const members = {
    sale: products.filter(({ oldPrice }) => oldPrice),
    fresh: products.filter(({ id }) => id % 13 === 0),
    all: products,
  }
  return [
    ...Object.entries(selections).map(([kind, [slug, name]]) => ({ kind, slug, name, own: members[kind] })),
    ...brands.map((name) => ({
      kind: 'brand',
      slug: name.toLowerCase(),
      name,
      own: products.filter(({ brand }) => brand === name),
    })),
  ].map((selection, at) => ({ ...selection, id: 91 + at, parent: null, children: [] }))
}

/**
 * A synthetic shop: a design's markup and addresses around a made-up stock. `handle` serves it, and `categories` and
 * `products` are the truth, each with its `path`.
 */
export function shopOf(design) {
  const stock = catalogueOf(design)
  const { tops, categories, products } = stock
  const selections = selectionsOf(design, stock)
  const pages = new Map()
  const some = (seed, count, among = products) => shuffled(among, randomOf(String(seed))).slice(0, count)
  const bestsellers = some(design.id, 4)

  for (const category of [...categories, ...selections]) category.path = design.listingPath(category, {})
  for (const product of products) {
    product.path = design.productPath(product)
    product.priceText = product.price && design.money(product.price)
    product.oldPriceText = product.oldPrice && design.money(product.oldPrice)
    product.brandPath = selections.find(({ name }) => name === product.brand)?.path
  }
  const notes = design.notes.map(([slug, name]) => ({ name, path: design.notePath(slug) }))
  const common = { tops, notes, bestsellers, selections: selections.filter(({ kind }) => kind !== 'brand') }

  function addListing(category, sort, brand) {
    const listed = design.parentsListAll ? productsUnder(category) : category.own
    const kept = listed.filter((product) => !brand || product.brand === brand)
    const sorted = sort ? kept.toSorted(ORDERS[sort]) : kept
    const pageCount = Math.max(1, Math.ceil(sorted.length / design.pageSize))
    const pathOf = ({ page, ...rest }) => design.listingPath(category, { ...rest, page: page > 1 ? page : undefined })
    for (let page = 1; page <= pageCount; page++) {
      const view = {
        category,
        trail: trailOf(category),
        shown: sorted.slice((page - 1) * design.pageSize, page * design.pageSize),
        total: sorted.length,
        page,
        pageCount,
        pagePath: (number) => pathOf({ page: number, sort, brand }),
        sorts: Object.keys(ORDERS).map((name) => ({ name, path: pathOf({ sort: name, brand }) })),
        filters: stock.brands.map((name) => ({ name, path: pathOf({ sort, brand: name }) })),
        // Other products on every page, as an advertiser's are.
        promoted: some(
          `${category.id} ${page}`,
          3,
          products.filter((product) => !listed.includes(product)),
        ),
      }
      const write = (visitor) => design.listing({ ...visitor, ...view })
      pages.set(view.pagePath(page), { write })
      if (page === 1) pages.set(design.listingPath(category, { page, sort, brand }), { write })
    }
  }

  for (const category of [...categories, ...selections]) {
    for (const sort of [undefined, ...Object.keys(ORDERS)]) {
      for (const brand of [undefined, ...stock.brands]) addListing(category, sort, brand)
    }
  }
  for (const product of products) {
    const [category] = product.categories
    const related = [...some(product.id, 2, category.own), ...some(product.sku, 2)].filter((other) => other !== product)
    const write = (visitor) => design.product({ ...visitor, product, trail: trailOf(category), related })
    for (const path of [product.path, ...(design.otherPaths?.(product) ?? [])]) pages.set(path, { write, product })
  }
  for (const note of notes) pages.set(note.path, { write: (visitor) => design.note({ ...visitor, note }) })
  for (const path of ['/', design.homePath ?? '/']) pages.set(path, { write: design.home })

  function handle(request, response) {
    if (request.url.startsWith('/img/')) return response.writeHead(200, { 'content-type': 'image/svg+xml' }).end(PIXEL)
    const page = pages.get(request.url)
    if (!page) return response.writeHead(404, { 'content-type': 'text/html' }).end('<h1>404</h1>')
    const seen = /seen=([\d.]+)/.exec(request.headers.cookie ?? '')?.[1].split('.') ?? []
    const viewed = seen.flatMap((id) => products[id - products[0].id] ?? [])
    const latest = page.product && [...new Set([String(page.product.id), ...seen])].slice(0, 4)
    const cookie = latest && { 'set-cookie': `seen=${latest.join('.')}; Path=/` }
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...cookie })
    return response.end(page.write({ ...common, viewed, url: request.url }))
  }

  return {
    id: design.id,
    about: design.about,
    categories,
    products,
    handle,
    productAt: (path) => pages.get(path)?.product,
  }
}
