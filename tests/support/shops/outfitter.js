import { each, pageWindow, query } from './shop.js'

const link = ({ path, name }) => `<a href="${path}"><span>${name}</span></a>`
const menu = (one) =>
  `<li class="level0 category-item">${link(one)}${one.children.length > 0 ? `<ul class="submenu">${each(one.children, menu)}</ul>` : ''}</li>`
const amount = (kind, label, text) =>
  `<span class="${kind}"><span class="price-container">${label && `<span class="price-label">${label}</span>`}<span class="price-wrapper"><span class="price">${text}</span></span></span></span>`
const price = ({ priceText, oldPriceText }) =>
  `<div class="price-box">${oldPriceText ? amount('special-price', 'Special Price', priceText) + amount('old-price', 'Regular Price', oldPriceText) : priceText ? amount('normal-price', '', priceText) : ''}</div>`

const card = (product) => `<li class="item product product-item"><div class="product-item-info">
  <a href="${product.path}" class="product photo product-item-photo"><span class="product-image-wrapper"><img src="/img/${product.id}.svg" alt="${product.name}"></span></a>
  <div class="product details product-item-details"><strong class="product name product-item-name"><a class="product-item-link" href="${product.path}">${product.name}</a></strong>
  ${product.id % 3 ? '' : `<div class="reviews-actions"><a class="action view" href="${product.path}#reviews">${product.id % 7} <span>Reviews</span></a></div>`}${price(product)}
  <div class="product-item-inner">${product.isSoldOut ? '<div class="stock unavailable"><span>Out of stock</span></div>' : '<button class="action tocart"><span>Add to Cart</span></button>'}
  <a href="#" class="action towishlist"><span>Add to Wish List</span></a></div></div></div></li>`
const grid = (products) =>
  `<div class="products wrapper products-grid"><ol class="products list items product-items">${each(products, card)}</ol></div>`
const block = (heading, content) =>
  `<div class="block"><div class="block-title"><strong>${heading}</strong></div><div class="block-content">${content}</div></div>`

const frame = ({ tops, selections, notes }, title, crumbs, main, side = '') => `<!doctype html>
<html lang="en-IN"><head><meta charset="utf-8"><title>${title}</title></head><body><div class="page-wrapper">
<header class="page-header"><a class="logo" href="/"><img src="/img/logo.svg" alt="Ghat Outfitters"></a></header>
<nav class="navigation"><ul>${each([...selections, ...tops], menu)}</ul></nav><div class="breadcrumbs">${crumbs}</div>
<main class="page-main"><div class="columns"><div class="column main">${main}</div><div class="sidebar sidebar-main">${side}</div></div></main>
<footer class="page-footer">${each(notes, link)}</footer></div></body></html>`
const heading = (name) =>
  `<div class="page-title-wrapper"><h1 class="page-title"><span class="base">${name}</span></h1></div>`

function toolbar(view) {
  const { page, pageCount, pagePath } = view
  const step = (kind, at) =>
    at >= 1 && at <= pageCount
      ? `<li class="item pages-item-${kind}"><a class="action ${kind}" href="${pagePath(at)}"><span class="label">Page</span> <span>${kind}</span></a></li>`
      : ''
  const number = (at) =>
    at === page
      ? `<li class="item current"><strong class="page"><span class="label">You're currently reading page</span> <span>${at}</span></strong></li>`
      : `<li class="item"><a class="page" href="${pagePath(at)}"><span class="label">Page</span> <span>${at}</span></a></li>`
  const pages = `<div class="pages"><strong class="label">Page</strong><ul class="items pages-items">${step('previous', page - 1)}${each(pageWindow(view, 2), number)}${step('next', page + 1)}</ul></div>`
  return `<div class="toolbar"><p class="toolbar-amount">Items ${view.shown.length} of ${view.total}</p>${pageCount > 1 ? pages : ''}<div class="sorter"><label>Sort By</label>${each(view.sorts, link)}</div></div>`
}

export const outfitter = {
  id: 'outfitter',
  about:
    'Indian English; flat product addresses, breadcrumbs left to a script, filters in a sidebar, a pager above and below',
  departments: [
    ['camping', 'Camping', '', 0, ['tents', 'Tents', 'Dome', 29], ['stoves', 'Stoves', 'Burner', 10]],
    [
      'apparel',
      'Apparel',
      '',
      0,
      ['jackets', 'Jackets', 'Shell', 46],
      ['gloves', 'Gloves', 'Mitt', 1],
      ['socks', 'Socks', 'Hiker', 12],
    ],
    ['bags', 'Bags', 'Daypack', 20],
  ],
  selections: { fresh: ['what-is-new', 'What’s New'], sale: ['last-chance', 'Last Chance'] },
  notes: [
    ['about-us', 'About us'],
    ['customer-service', 'Customer Service'],
  ],
  specs: {
    weight: ['Weight', '400 g', '1.2 kg', '3 kg', '750 g'],
    colour: ['Colour', 'Olive', 'Rust', 'Slate'],
    material: ['Material', 'Nylon', 'Wool', 'Titanium'],
  },
  pageSize: 9,
  priceScale: 80,
  parentsListAll: true,
  money: (value) => value.toLocaleString('en-IN', { style: 'currency', currency: 'INR' }),
  productPath: ({ name }) => `/${name.toLowerCase().replaceAll(' ', '-')}.html`,
  notePath: (slug) => `/${slug}`,
  listingPath: ({ slug, parent }, { page, sort, brand }) =>
    `/${parent ? `${parent.slug}/` : ''}${slug}.html${query({ manufacturer: brand, p: page, product_list_order: sort })}`,

  home: (view) => frame(view, 'Ghat Outfitters', '', block('Hot Sellers', grid(view.bestsellers))),
  note: (view) =>
    frame(
      view,
      view.note.name,
      '',
      `${heading(view.note.name)}<p>We ship across the country within five working days.</p>`,
    ),
  listing: (view) =>
    frame(
      view,
      view.trail
        .toReversed()
        .map(({ name }) => name)
        .join(' - '),
      `<ul class="items">${each([{ path: '/', name: 'Home' }, ...view.trail.slice(0, -1)], (one) => `<li class="item">${link(one)}</li>`)}<li class="item"><strong>${view.category.name}</strong></li></ul>`,
      `${heading(view.category.name)}${block('Staff Picks', grid(view.promoted))}${toolbar(view)}${grid(view.shown)}${toolbar(view)}`,
      `${block('Shopping Options', `<ol>${each([...view.category.children, ...view.filters], (one) => `<li class="item">${link(one)}</li>`)}</ol>`)}${view.viewed.length > 0 ? block('Recently Viewed', grid(view.viewed)) : ''}`,
    ),
  product: ({ product, related, ...view }) =>
    frame(
      view,
      product.name,
      '',
      `<div class="product-info-main">${heading(product.name)}<div class="product-info-price">${price(product)}
      <div class="product attribute sku"><strong class="type">SKU</strong><div class="value">${product.sku}</div></div></div>
      <form class="product-add-form"><input name="qty" value="1"><button class="action primary tocart">Add to Cart</button></form></div>
      <div class="product media"><img class="gallery-placeholder" src="/img/${product.id}.svg" alt=""></div>
      <div class="product attribute description"><p>The ${product.name} was tried through two monsoons before we put it on the shelf.</p></div>
      <table class="data additional-attributes">${each([...product.specs, ...(product.brand ? [{ label: 'Manufacturer', value: product.brand }] : [])], ({ label, value }) => `<tr><th class="col label">${label}</th><td class="col data">${value}</td></tr>`)}</table>
      ${block('Related Products', grid(related))}`,
    ),
}
