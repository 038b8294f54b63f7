import { trailOf } from './catalogue.js'
import { each, pageWindow, query } from './shop.js'

const href = (path) => path.replaceAll('&', '&amp;')
const link = ({ path, name }) => `<a href="${href(path)}">${name}</a>`
const route = (name, params) => `/index.php?route=${name}${query(params).replace('?', '&')}`
const idsOf = (category) =>
  trailOf(category)
    .map(({ id }) => id)
    .join('_')
const pathIn = (category, { id }) =>
  route('product/product', { path: category && !category.kind && idsOf(category), product_id: id })
const price = ({ priceText, oldPriceText }) =>
  oldPriceText
    ? `<span class="price-old">${oldPriceText}</span> <span class="price-new">${priceText}</span>`
    : (priceText ?? '')

const row = (category) => (product, at) =>
  `<tr class="${at % 2 ? 'even' : 'odd'}"><td class="image">${product.id % 6 ? `<a href="${href(pathIn(category, product))}"><img src="/img/${product.id}.svg"></a>` : ''}</td>
  <td>${link({ path: pathIn(category, product), name: product.name })}</td><td>${product.brand ? link({ path: product.brandPath, name: product.brand }) : ''}</td>
  <td class="right">${price(product)}</td><td>${link({ path: route('product/compare', { product_id: product.id }), name: 'Porównaj z innymi produktami' })}</td></tr>`
const table = (products, category) =>
  `<table class="list"><thead><tr><td></td><td>Nazwa</td><td>Producent</td><td>Cena</td><td></td></tr></thead><tbody>${each(products, row(category))}</tbody></table>`
const box = (heading, content) =>
  `<div class="box"><div class="box-heading">${heading}</div><div class="box-content">${content}</div></div>`

const crumbs = (trail) =>
  `<div class="path">${[{ path: route('common/home', {}), name: 'Strona główna' }, ...trail].map(link).join(' &raquo; ')}</div>`
const branch = (open) => (one) =>
  `<li>${link(one)}${open.includes(one) && one.children.length > 0 ? `<ul>${each(one.children, branch(open))}</ul>` : ''}</li>`

const frame = ({ tops, selections, notes }, title, open, main) => `<!DOCTYPE html>
<html lang="pl"><head><meta charset="utf-8"><title>${title}</title></head>
<body><div id="container"><div id="header"><div id="logo">${link({ path: route('common/home', {}), name: 'Targ Rowerowy' })}</div>${each(selections, link)}</div>
<div id="column-left">${box('Kategorie', `<ul>${each(tops, branch(open))}</ul>`)}</div><div id="content">${main}</div>
<div id="footer">${each(notes, link)}</div></div></body></html>`

function pager(view) {
  const { page, pageCount, pagePath } = view
  const to = (at, name) => ` ${link({ path: pagePath(at), name })} `
  const numbers = each(pageWindow(view, 2), (at) => (at === page ? ` <b>${at}</b> ` : to(at, at)))
  const links = `${page > 1 ? to(1, '|&lt;') + to(page - 1, '&lt;') : ''}${numbers}${page < pageCount ? to(page + 1, '&gt;') + to(pageCount, '&gt;|') : ''}`
  return `<div class="pagination"><div class="results">Wyświetlono ${view.shown.length} z ${view.total} (stron: ${pageCount})</div>${pageCount > 1 ? `<div class="links">${links}</div>` : ''}</div>`
}

export const targ = {
  id: 'targ',
  about: 'Polish; one script for every page, products in table rows, breadcrumbs that depend on the way in',
  departments: [
    ['czesci', 'Części', 'Linka', 6, ['opony', 'Opony', 'Opona', 43], ['siodla', 'Siodła', 'Siodło', 12]],
    [
      'rowery',
      'Rowery',
      '',
      0,
      ['miejskie', 'Miejskie', 'Rower', 19],
      ['gorskie', 'Górskie', 'Rower', 15],
      ['tandemy', 'Tandemy', 'Tandem', 2],
    ],
    ['kaski', 'Kaski', 'Kask', 22],
  ],
  selections: { sale: ['special', 'Okazje'] },
  notes: [
    ['4', 'O nas'],
    ['6', 'Dostawa'],
  ],
  specs: {
    weight: ['Waga', '400 g', '1,2 kg', '3 kg', '12,5 kg'],
    colour: ['Kolor', 'czarny', 'żółty', 'biały'],
    material: ['Materiał', 'stal', 'guma', 'aluminium'],
  },
  pageSize: 7,
  priceScale: 4,
  money: (amount) => amount.toLocaleString('pl', { style: 'currency', currency: 'PLN', useGrouping: true }),
  homePath: route('common/home', {}),
  productPath: (product) => pathIn(null, product),
  otherPaths: (product) => product.categories.map((category) => pathIn(category, product)),
  notePath: (id) => route('information/information', { information_id: id }),
  listingPath(category, { page, sort, brand }) {
    const rest = { sort, filter: brand, page }
    if (category.kind === 'brand') return route('product/manufacturer', { manufacturer_id: category.id, ...rest })
    return category.kind
      ? route('product/special', rest)
      : route('product/category', { path: idsOf(category), ...rest })
  },

  home: (view) => frame(view, 'Targ Rowerowy', [], `<h1>Witamy</h1>${box('Polecane', table(view.bestsellers))}`),
  note: (view) =>
    frame(
      view,
      view.note.name,
      [],
      `${crumbs([view.note])}<h1>${view.note.name}</h1><p>Wysyłamy w ciągu doby od zamówienia.</p>`,
    ),
  listing: (view) =>
    frame(
      view,
      view.category.name,
      view.trail,
      `${crumbs(view.trail)}<h1>${view.category.name}</h1>${box('Polecane', table(view.promoted))}
      ${view.shown.length > 0 ? box(view.category.name, `<div class="sort">Sortuj: ${each(view.sorts, link)}</div>${table(view.shown, view.category)}${pager(view)}`) : ''}`,
    ),
  product({ product, related, url, ...view }) {
    const trail = trailOf(product.categories.find((category) => pathIn(category, product) === url))
    return frame(
      view,
      product.name,
      trail,
      `${crumbs([...trail, { path: url, name: product.name }])}<h1>${product.name}</h1>
      <div class="product-info"><div class="left"><img id="image" src="/img/${product.id}.svg"></div><div class="right"><div class="description">
      ${product.brand ? `<span>Producent:</span> ${link({ path: product.brandPath, name: product.brand })}<br>` : ''}<span>Kod produktu:</span> ${product.sku}<br>
      <span>Dostępność:</span> ${product.isSoldOut ? 'Brak' : 'W magazynie'}</div>${product.price ? `<div class="price">Cena: ${price(product)}</div>` : ''}
      <div class="cart"><input name="quantity" value="1"><input type="button" value="Do koszyka"></div></div></div>
      <div id="tab-description"><p>${product.name} sprawdzi się w mieście i na dłuższej trasie, o każdej porze roku.</p></div>
      <table class="attribute">${each(product.specs, ({ label, value }) => `<tr><td>${label}</td><td>${value}</td></tr>`)}</table>
      ${box('Produkty powiązane', table(related))}`,
    )
  },
}
