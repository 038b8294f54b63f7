import { trailOf } from './catalogue.js'
import { each, pageWindow, query } from './shop.js'

const link = ({ path, name }) => `<a href="${path}">${name}</a>`
const menu = (categories) =>
  `<ul>${each(categories, (one) => `<li class="menu-item">${link(one)}${one.children.length > 0 ? menu(one.children) : ''}</li>`)}</ul>`

const price = ({ priceText, oldPriceText }) =>
  !priceText
    ? '<p class="enquire">Ask us for a quote</p>'
    : `<p class="price">${oldPriceText ? `<del><span class="amount">${oldPriceText}</span></del> <ins><span class="amount">${priceText}</span></ins>` : `<span class="amount">${priceText}</span>`}</p>`

const card = (product) => `
  <li class="product post-${product.id} ${product.isSoldOut ? 'outofstock' : 'instock'}${product.oldPrice ? ' sale' : ''}">
    <a class="product-link" href="${product.path}">${product.oldPrice ? '<span class="onsale">Sale!</span>' : ''}
      <img src="/img/${product.id}.svg" alt=""><h2 class="product-name">${product.name}</h2></a>
    ${price(product)}<a class="button" href="?add-to-cart=${product.id}">Add to basket</a></li>`
const box = (name, heading, products) =>
  products.length > 0
    ? `<section class="${name}"><h2>${heading}</h2><ul class="products">${each(products, card)}</ul></section>`
    : ''

const crumbs = (trail, name) =>
  `<nav class="breadcrumb"><a href="/">Home</a> / ${each(trail, (one) => `${link(one)} / `)}${name}</nav>`

const frame = ({ tops, selections, notes, viewed }, title, main) => `<!doctype html>
<html lang="en-GB"><head><meta charset="utf-8"><title>${title} – Quayside Chandlery</title>
<style>body{font:15px sans-serif;margin:1em 2em}header ul,.page-numbers{display:flex;gap:1em;list-style:none;margin:0;padding:0}
.products{display:grid;grid-template-columns:repeat(4,1fr);gap:1em;list-style:none;padding:0}.product-name{font-size:1em}</style></head>
<body><header><a class="logo" href="/">Quayside Chandlery</a><nav class="main-menu">${menu([...tops, ...selections])}</nav><a href="/basket/">Basket £0.00</a></header>
<main>${main}${box('recently-viewed', 'Recently viewed', viewed)}</main>
<footer>${notes.map(link).join(' · ')}<p>Free delivery over £50.00</p></footer></body></html>`

function pager(view) {
  const { page, pageCount, pagePath } = view
  const number = (at) =>
    `<li>${at === page ? `<span class="current">${at}</span>` : `<a href="${pagePath(at)}">${at}</a>`}</li>`
  const last = page + 1 < pageCount ? `<li><span class="dots">…</span></li>${number(pageCount)}` : ''
  const next = page < pageCount ? `<li><a class="next" href="${pagePath(page + 1)}">→</a></li>` : ''
  return pageCount > 1
    ? `<nav class="pagination"><ul class="page-numbers">${each(pageWindow(view, 1), number)}${last}${next}</ul></nav>`
    : ''
}

export const chandlery = {
  id: 'chandlery',
  about: 'English; named classes, breadcrumbs, folders; bestsellers and recently viewed in like cards',
  departments: [
    [
      'deck',
      'Deck gear',
      '',
      0,
      ['ropes', 'Ropes', 'Rope', 26],
      ['anchors', 'Anchors', 'Anchor', 9],
      ['cleats', 'Cleats', 'Cleat', 2],
    ],
    ['clothing', 'Clothing', 'Smock', 5, ['boots', 'Boots', 'Boot', 14]],
    ['lamps', 'Lamps', 'Lamp', 58],
  ],
  selections: { sale: ['offers', 'Offers'] },
  notes: [
    ['about-us', 'About us'],
    ['delivery', 'Delivery'],
  ],
  specs: {
    weight: ['Weight', '0.4 kg', '1.2 kg', '3 kg', '7.5 kg'],
    colour: ['Colour', 'Navy', 'Signal red', 'White'],
    material: ['Material', 'Brass', 'Polyester', 'Stainless steel'],
  },
  pageSize: 8,
  parentsListAll: true,
  money: (amount) => amount.toLocaleString('en-GB', { style: 'currency', currency: 'GBP' }),
  productPath: ({ slug }) => `/product/${slug}/`,
  notePath: (slug) => `/${slug}/`,
  listingPath: (category, { page, sort, brand }) =>
    `/${category.kind === 'brand' ? 'brand' : 'range'}/${each(trailOf(category), ({ slug }) => `${slug}/`)}${page ? `page/${page}/` : ''}${query({ orderby: sort, maker: brand })}`,

  home: (view) =>
    frame(view, 'Welcome', `<h1>Everything for the boat</h1>${box('bestsellers', 'Bestsellers', view.bestsellers)}`),
  note: (view) =>
    frame(
      view,
      view.note.name,
      `${crumbs([], view.note.name)}<h1>${view.note.name}</h1><p>We have traded from the old sail loft for forty years, and post every weekday.</p>`,
    ),
  listing: (view) =>
    frame(
      view,
      view.category.name,
      `${crumbs(view.trail.slice(0, -1), view.category.name)}<h1 class="page-title">${view.category.name}</h1>
      ${box('bestsellers', 'Bestsellers', view.bestsellers)}
      <div class="toolbar"><p class="result-count">${view.total} results</p>Sort by ${view.sorts.map(link).join(' ')} Maker ${view.filters.map(link).join(' ')}</div>
      <ul class="products">${each(view.shown, card)}</ul>${pager(view)}`,
    ),
  product: ({ product, trail, related, ...view }) =>
    frame(
      view,
      product.name,
      `${crumbs(trail, product.name)}<div class="product-detail"><figure class="gallery"><img src="/img/${product.id}.svg" alt="${product.name}"></figure>
      <div class="summary"><h1 class="product-title">${product.name}</h1>${price(product)}
      <p class="stock">${product.isSoldOut ? 'Out of stock' : 'In stock'}</p>
      <form class="cart"><input name="quantity" value="1"><button>Add to basket</button></form>
      <div class="product-meta"><div>SKU: <span class="sku">${product.sku}</span></div>
      ${product.brand ? `<div>Brand: <a class="brand" href="${product.brandPath}">${product.brand}</a></div>` : ''}
      <div class="posted-in">Categories: ${product.categories.map(link).join(', ')}</div></div></div>
      <div class="description"><p>The ${product.name} stands up to salt, sun and a hard season afloat, and we keep spares for it.</p></div>
      <table class="attributes">${each(product.specs, ({ label, value }) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table></div>
      ${box('related', 'You may also like', related)}`,
    ),
}
