import { trailOf } from './catalogue.js'
import { each, query } from './shop.js'

const link = ({ path, name }) => `<a class="link link--text" href="${path}">${name}</a>`
const menu = (one) =>
  one.children.length > 0
    ? `<details><summary>${one.name}</summary><div class="mega-menu">${link({ ...one, name: 'Ver todo' })}${each(one.children, link)}</div></details>`
    : link(one)
const price = ({ priceText, oldPriceText }) =>
  `<div class="price${oldPriceText ? ' price--on-sale' : ''}">${oldPriceText ? `<s class="price__was">${oldPriceText}</s>` : ''}${priceText ? `<span class="price__now">${priceText}</span>` : ''}</div>`
const pathIn = (category, product) => (category ? `/collections/${category.slug}${product.path}` : product.path)

function card(product, category) {
  const path = pathIn(category?.kind ? null : category, product)
  const swatches =
    product.id % 3
      ? ''
      : `<ul class="swatches">${each([1, 2], (at) => `<li><a href="${path}?variant=${product.id}${at}" title="Formato ${at}"></a></li>`)}</ul>`
  return `<li class="grid__item"><product-card class="card"><div class="card__media"><img src="/img/${product.id}.svg" alt="">
    <h3 class="card__heading" hidden><a href="${path}">${product.name}</a></h3></div>
    <div class="card__content"><h3 class="card__heading"><a href="${path}">${product.name}</a></h3>
    ${product.id % 4 ? '' : `<a class="rating" href="${path}#opiniones">${(product.id % 5) + 1}</a>`}${price(product)}${swatches}</div></product-card></li>`
}
const banner = ({ path }) =>
  `<li class="grid__item"><div class="card"><div class="card__content"><h3 class="card__heading"><a href="${path}">Envío gratis desde 60 €</a></h3></div></div></li>`
const box = (heading, products) =>
  products.length > 0
    ? `<section class="page-section"><div class="section__title"><h2>${heading}</h2><a href="/collections/all">Ver todo</a></div><div class="collection"><ul class="grid">${each(products, (one) => card(one))}</ul></div></section>`
    : ''

const frame = ({ tops, selections, notes }, title, head, main) => `<!doctype html>
<html lang="es"><head><meta charset="utf-8"><title>${title} – Bodega Almendro</title>${head}</head>
<body><sticky-header><a href="/">Bodega Almendro</a><header-menu>${each([...tops, ...selections], menu)}</header-menu></sticky-header>
<main id="MainContent">${main}</main><footer>${each(notes, link)}</footer></body></html>`

export const bodega = {
  id: 'bodega',
  about:
    'Spanish; a product has an address in each collection and names none; a “load more” button, banners in the grid',
  departments: [
    ['vinos', 'Vinos', '', 0, ['tintos', 'Tintos', 'Crianza', 37], ['blancos', 'Blancos', 'Verdejo', 17]],
    ['despensa', 'Despensa', '', 0, ['aceites', 'Aceites', 'Aceite', 21], ['conservas', 'Conservas', 'Bonito', 5]],
    ['quesos', 'Quesos', 'Manchego', 24],
  ],
  selections: { sale: ['ultimas-unidades', 'Últimas unidades'], all: ['all', 'Catálogo'] },
  notes: [
    ['envios', 'Envíos'],
    ['nuestra-historia', 'Nuestra historia'],
  ],
  specs: {
    weight: ['Peso', '400 g', '1,2 kg', '3 kg', '750 g'],
    colour: ['Origen', 'La Mancha', 'Rueda', 'Jaén'],
    material: ['Envase', 'Vidrio', 'Lata', 'Madera'],
  },
  pageSize: 8,
  parentsListAll: true,
  money: (amount) => `€${amount.toLocaleString('es', { minimumFractionDigits: 2, useGrouping: true })}`,
  productPath: ({ id, name }) => `/products/${name.toLowerCase().replaceAll(' ', '-')}-${id % 7}`,
  otherPaths: (product) =>
    [null, ...product.categories.flatMap(trailOf)].flatMap((category) =>
      ['', `?variant=${product.id}1`, `?variant=${product.id}2`].map((variant) => pathIn(category, product) + variant),
    ),
  notePath: (slug) => `/pages/${slug}`,
  listingPath: ({ slug }, { page, sort, brand }) =>
    `/collections/${slug}${query({ 'filter.vendor': brand, page, sort_by: sort })}`,

  home: (view) => frame(view, 'Inicio', '', `<h1>Del campo a tu mesa</h1>${box('Los más vendidos', view.bestsellers)}`),
  note: (view) =>
    frame(
      view,
      view.note.name,
      '',
      `<h1>${view.note.name}</h1><div class="rte"><p>Enviamos a toda la península en dos días.</p></div>`,
    ),
  listing: ({ category, page, pageCount, ...view }) =>
    frame(
      view,
      category.name,
      '',
      `<section class="page-section"><h1>${category.name}</h1><p>Una selección de pequeños productores</p></section>
      <section class="page-section"><div class="facets">${each([...view.filters, ...view.sorts], link)}<span>${view.total} productos</span></div>
      <div class="collection"><ul class="grid">${view.shown
        .map((one) => card(one, category))
        .toSpliced(3, 0, page === 1 ? banner(view.notes[0]) : '')
        .join('')}</ul>
      ${page < pageCount ? `<button class="button load-more" data-url="${view.pagePath(page + 1)}">Cargar más</button>` : ''}</div></section>
      ${box('Te puede interesar', view.promoted)}${box('Vistos recientemente', view.viewed)}`,
    ),
  product: ({ product, related, ...view }) =>
    frame(
      view,
      product.name,
      `<link rel="canonical" href="${product.path}"><meta property="og:type" content="product">`,
      `<product-info class="product"><div class="product__media"><img src="/img/${product.id}.svg" alt=""></div><div class="product__info">
      ${product.brand ? `<p class="product__vendor">${product.brand}</p>` : ''}<h1 class="product__title">${product.name}</h1>
      <p class="product__sku">Ref. ${product.sku}</p>${price(product)}<button name="add">Añadir a la cesta</button>
      <div class="product__description"><p>${product.name} se elabora en pequeñas partidas, sin prisa y sin aditivos.</p>
      <p>${product.specs.map(({ label, value }) => `<strong>${label}:</strong> ${value}`).join('<br>')}</p></div></div></product-info>
      ${box('Combina bien con', related)}`,
    ),
}
