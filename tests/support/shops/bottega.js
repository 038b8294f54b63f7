import { each, query } from './shop.js'

const PAGE_SIZE = 10
const link = ({ path, name }) => `<a href="${path.slice(1)}">${name}</a>`
const amount = (text) => text.replace(/(\d\d)$/, '<sup>$1</sup>')
const price = ({ priceText, oldPriceText }) =>
  priceText
    ? `<p data-testid="price">${amount(priceText)}</p>${oldPriceText ? `<small>invece di ${oldPriceText}</small>` : ''}`
    : ''
const picture = ({ id, name }) => `<picture><img src="img/${id}.svg" alt="${name}"></picture>`

const card = (product) =>
  `<article class="Tile_root__x7Kq2">${picture(product)}<h4>${product.name}</h4>${price(product)}${link({ ...product, name: 'Dettagli' })}</article>`
const hero = (product) =>
  `<div class="Hero_root__p0Zt4"><figure>${picture(product)}</figure><div><h3>${link(product)}</h3><p>La scelta dei nostri artigiani.</p>${price(product)}</div></div>`
const row = (products) => `<div class="Tiles_root__9fWm1">${each(products, card)}</div>`
const box = (heading, products) => (products.length > 0 ? `<section><h2>${heading}</h2>${row(products)}</section>` : '')

const frame = ({ tops, selections, notes }, title, main) => `<!doctype html>
<html lang="it-CH"><head><meta charset="utf-8"><base href="/"><title>Bottega Ticinese · ${title}</title></head>
<body><div id="__next"><nav><a href="./">Bottega Ticinese</a>${each([...tops, ...selections], link)}</nav><main>${main}</main><footer>${each(notes, link)}</footer></div></body></html>`

/** Ranges of products in the place of page numbers. */
function pager({ page, pageCount, pagePath, total }) {
  const ranges = Array.from({ length: pageCount }, (_, at) => {
    const name = `${at * PAGE_SIZE + 1}–${Math.min(total, (at + 1) * PAGE_SIZE)}`
    return at + 1 === page ? `<em>${name}</em>` : link({ path: pagePath(at + 1), name })
  })
  return pageCount > 1 ? `<p>Articoli ${ranges.join(' | ')}</p>` : ''
}

export const bottega = {
  id: 'bottega',
  about:
    'Swiss Italian; flat addresses, only a link back, the first product set large above the grid, a pager of ranges',
  departments: [
    [
      'cucina',
      'Cucina',
      '',
      0,
      ['pentole', 'Pentole', 'Pentola', 34],
      ['coltelli', 'Coltelli', 'Coltello', 14],
      ['taglieri', 'Taglieri', 'Tagliere', 3],
    ],
    ['arredo', 'Arredo', '', 0, ['sedie', 'Sedie', 'Sedia', 23], ['lampade', 'Lampade', 'Lampada', 9]],
    ['giardino', 'Giardino', 'Vaso', 27],
  ],
  selections: { fresh: ['appena-arrivati', 'Appena arrivati'] },
  notes: [
    ['chi-siamo', 'Chi siamo'],
    ['spedizioni', 'Spedizioni'],
  ],
  specs: {
    weight: ['Peso', '400 g', '1.2 kg', '3 kg', '7.5 kg'],
    colour: ['Colore', 'Rame', 'Noce', 'Ardesia'],
    material: ['Materiale', 'Castagno', 'Ghisa', 'Granito'],
  },
  pageSize: PAGE_SIZE,
  money: (value) => `CHF ${value.toLocaleString('de-CH', { minimumFractionDigits: 2 })}`,
  productPath: ({ slug }) => `/${slug}`,
  notePath: (slug) => `/${slug}`,
  listingPath: ({ slug }, { page, sort, brand }) =>
    `/${slug}${query({ da: page && String((page - 1) * PAGE_SIZE), ordine: sort, di: brand })}`,

  home: (view) => frame(view, 'Benvenuti', `<h1>Fatto a mano, per durare</h1>${box('I più amati', view.bestsellers)}`),
  note: (view) =>
    frame(view, view.note.name, `<h1>${view.note.name}</h1><p>Spediamo in tutta la Svizzera entro tre giorni.</p>`),
  listing({ category, shown, ...view }) {
    const heroCount = view.page === 1 ? 1 : 0
    const own = `${each(shown.slice(0, heroCount), hero)}<section><p>${each([...view.sorts, ...view.filters], (one) => `${link(one)} `)}</p>${row(shown.slice(heroCount))}</section>${pager(view)}`
    const below = `<section>${each(category.children, (one) => `<article class="Tile_root__x7Kq2">${picture(one)}<h4>${one.name}</h4>${link({ ...one, name: 'Dettagli' })}</article>`)}</section>`
    return frame(
      view,
      category.name,
      `<h1>${category.name}</h1>${shown.length > 0 ? own : below}${box('Da non perdere', view.promoted)}${box('Visti di recente', view.viewed)}`,
    )
  },
  product: ({ product, trail, related, ...view }) =>
    frame(
      view,
      product.name,
      `<p>${link({ ...trail.at(-1), name: '‹ Tutti gli articoli' })}</p><div class="Product_root__Lr83c">${picture(product)}<div class="Product_buy__u2Hd8">
      <h1>${product.name}</h1>${price(product)}<button>Nel carrello</button></div></div>
      <div class="Product_text__Vb5e0"><p>${product.name} nasce in una bottega della valle, da materiali del posto.</p></div>
      <div class="Facts_root__c4Nn6">${each([{ label: 'Articolo', value: product.sku }, ...(product.brand ? [{ label: 'Marca', value: product.brand }] : []), ...product.specs], ({ label, value }) => `<div><span>${label}</span><span>${value}</span></div>`)}</div>
      ${box('Abbinalo con', related)}`,
    ),
}
