import { each, pageWindow, query } from './shop.js'

const link = ({ path, name }) => `<a class="px-2 hover:underline" href="${path}">${name}</a>`
const price = ({ priceText, oldPriceText }, size) =>
  `<div class="mt-2 flex gap-2">${oldPriceText ? `<span class="text-gray-400 line-through">${oldPriceText}</span>` : ''}${priceText ? `<span class="${size} font-bold${oldPriceText ? ' text-red-600' : ''}">${priceText}</span>` : '<span class="italic">Preis auf Anfrage</span>'}</div>`

const card = (product, label = product.isSoldOut && 'Ausverkauft') => `
  <div class="relative rounded border p-4">${label ? `<span class="absolute top-0 text-xs">${label}</span>` : ''}
    <div class="aspect-square"><img class="w-full" src="/img/${product.id}.svg" alt=""></div>
    ${product.brand ? `<div class="mt-1"><a class="text-xs uppercase" href="${product.brandPath}">${product.brand}</a></div>` : ''}
    <div class="mt-1"><a class="font-medium" href="${product.path}">${product.name}</a></div>${price(product, 'text-base')}</div>`
const grid = (cards) => `<div class="grid grid-cols-4 gap-4">${cards.join('')}</div>`
const box = (heading, products) =>
  products.length > 0
    ? `<div class="mt-8"><h2 class="text-xl">${heading}</h2>${grid(products.map((one) => card(one)))}</div>`
    : ''
const tile = ({ path, name, id }) =>
  `<a class="rounded bg-gray-100 p-4" href="${path}"><img src="/img/c${id}.svg" alt=""><span class="block">${name}</span></a>`

const crumbs = (trail) =>
  `<script type="application/ld+json">${JSON.stringify({
    '@context': 'https://schema.org',
    '@type': 'BreadcrumbList',
    itemListElement: [{ name: 'Start', path: '/' }, ...trail].map(({ name, path }, at) => ({
      '@type': 'ListItem',
      position: at + 1,
      name,
      item: path,
    })),
  })}</script>`

const frame = ({ tops, selections, notes, viewed }, title, trail, main) => `<!doctype html>
<html lang="de"><head><meta charset="utf-8"><title>${title} | Werkbank24</title>${crumbs(trail)}
<style>.flex{display:flex;gap:.5em}.grid{display:grid;grid-template-columns:repeat(4,1fr);gap:1em}.line-through{text-decoration:line-through}</style></head>
<body class="bg-white"><div class="flex border-b p-4"><a class="font-black" href="/">Werkbank24</a>${each([...selections, ...tops], link)}</div>
<div class="mx-auto max-w-6xl">${main}${box('Zuletzt angesehen', viewed)}</div>
<div class="mt-12 flex border-t">${each(notes, link)}<span>Versandkostenfrei ab 49,00 €</span></div></body></html>`

function pager(view) {
  const { page, pageCount, pagePath } = view
  const to = (at, text) => `<a class="border px-3" href="${pagePath(at)}">${text}</a>`
  const number = (at) => (at === page ? `<span class="border bg-black px-3">${at}</span>` : to(at, at))
  return pageCount > 1
    ? `<div class="mt-4 flex">${page > 1 ? to(1, '«') + to(page - 1, '‹') : ''}${each(pageWindow(view, 2), number)}${page < pageCount ? to(page + 1, '›') + to(pageCount, '»') : ''}</div>`
    : ''
}

export const werkbank = {
  id: 'werkbank',
  about: 'German; utility classes, flat addresses, breadcrumbs in JSON-LD alone, advertised products inside the grid',
  departments: [
    [
      'handwerkzeug',
      'Handwerkzeug',
      '',
      0,
      ['saegen', 'Sägen', 'Säge', 41],
      ['zangen', 'Zangen', 'Zange', 18],
      ['hobel', 'Hobel', 'Hobel', 4],
    ],
    [
      'maschinen',
      'Maschinen',
      '',
      0,
      ['akku-bohrer', 'Akku-Bohrer', 'Bohrer', 27],
      ['schleifer', 'Schleifer', 'Schleifer', 11],
    ],
    ['arbeitsschutz', 'Arbeitsschutz', 'Helm', 13],
  ],
  selections: { sale: ['angebote', 'Angebote'] },
  notes: [
    ['ueber-uns', 'Über uns'],
    ['versand-und-zahlung', 'Versand und Zahlung'],
    ['impressum', 'Impressum'],
  ],
  specs: {
    weight: ['Gewicht', '0,4 kg', '1,2 kg', '3 kg', '7,5 kg'],
    colour: ['Farbe', 'Blau', 'Rot', 'Schwarz'],
    material: ['Material', 'Stahl', 'Buche', 'Kunststoff'],
  },
  pageSize: 7,
  money: (amount) => amount.toLocaleString('de', { style: 'currency', currency: 'EUR' }),
  productPath: ({ slug }) => `/${slug}`,
  notePath: (slug) => `/${slug}`,
  listingPath: ({ slug }, { page, sort, brand }) => `/${slug}${query({ p: page, order: sort, marke: brand })}`,

  home: (view) =>
    frame(
      view,
      'Start',
      [],
      `<h1 class="text-3xl">Werkzeug für Profis</h1>${grid(view.tops.map(tile))}${box('Topseller', view.bestsellers)}`,
    ),
  note: (view) =>
    frame(
      view,
      view.note.name,
      [view.note],
      `<h1 class="text-3xl">${view.note.name}</h1><p class="mt-4">Wir liefern werktags innerhalb von zwei Tagen.</p>`,
    ),
  listing: (view) =>
    frame(
      view,
      view.category.name,
      view.trail,
      `<h1 class="text-3xl">${view.category.name}</h1>${view.category.children.length > 0 ? grid(view.category.children.map(tile)) : ''}
      ${view.shown.length > 0 ? `<div class="flex text-sm">${each([...view.sorts, ...view.filters], link)}</div><div class="mt-8">${grid(view.shown.map((one) => card(one)).toSpliced(2, 0, card(view.promoted[0], 'Anzeige')))}${pager(view)}</div>` : ''}
      ${box('Topseller', view.bestsellers)}`,
    ),
  product: ({ product, trail, related, ...view }) =>
    frame(
      view,
      product.name,
      [...trail, product],
      `<div class="flex gap-8"><div class="w-1/2"><img class="rounded-lg" src="/img/${product.id}.svg" alt=""></div><div class="w-1/2">
      ${product.brand ? `<a class="text-sm uppercase" href="${product.brandPath}">${product.brand}</a>` : ''}<h1 class="text-3xl">${product.name}</h1>
      <p class="text-sm text-gray-500">Art.-Nr. ${product.sku}</p>${price(product, 'text-2xl')}
      <button class="mt-4 bg-black text-white">In den Warenkorb</button>
      <p class="mt-4 leading-7">${product.name} liegt gut in der Hand und hält auch den täglichen Einsatz auf der Baustelle aus.</p>
      <dl class="divide-y">${each(product.specs, ({ label, value }) => `<div class="flex py-2"><dt class="w-40">${label}</dt><dd class="grow">${value}</dd></div>`)}</dl></div></div>
      ${box('Kunden kauften auch', related)}`,
    ),
}
