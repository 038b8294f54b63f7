import { each, query } from './shop.js'

const link = ({ path, name }) => `<a class="css-1kq9zr" href="${path}">${name}</a>`
const menu = (categories) =>
  `<ul class="css-8atqhb">${each(categories, (one) => `<li>${link(one)}${one.children.length > 0 ? menu(one.children) : ''}</li>`)}</ul>`
const price = ({ priceText, oldPriceText }, name) =>
  priceText
    ? `<div class="css-70qvj9"><span class="${name}">${priceText}</span>${oldPriceText ? `<s class="css-u4p24i">${oldPriceText}</s>` : ''}</div>`
    : ''

const card = (product) =>
  `<a class="sc-bdVaJa ${product.oldPrice ? 'kXhPqz' : 'fTrWcb'}" href="${product.path}"><img src="/img/${product.id}.svg" alt=""><div class="css-1d3w5wq">${product.name}</div>${price(product, 'css-x1sij0')}</a>`
const shelf = (products) => `<div class="css-13o7eu2">${each(products, card)}</div>`
const box = (heading, products) =>
  products.length > 0 ? `<div class="css-k008qs"><div class="css-v2kfba">${heading}</div>${shelf(products)}</div>` : ''

const frame = ({ tops, selections, notes }, title, main) => `<!doctype html>
<html lang="fr"><head><meta charset="utf-8"><title>${title} - Maison Tilleul</title>
<style>.css-13o7eu2{display:grid;grid-template-columns:repeat(4,1fr)}.css-8atqhb{display:flex;gap:2em}</style></head>
<body><div id="__app"><div class="css-1x8dg53"><a href="/">Maison Tilleul</a>${menu([...selections, ...tops])}</div>
<div class="css-qd3k1m">${main}</div><div class="css-9w2hxa">${each(notes, link)}</div></div></body></html>`

const pager = ({ page, pageCount, pagePath }) =>
  `<div class="css-l5xv05">${page > 1 ? link({ path: pagePath(page - 1), name: 'Page précédente' }) : ''}<span>${page} / ${pageCount}</span>${page < pageCount ? link({ path: pagePath(page + 1), name: 'Page suivante' }) : ''}</div>`

export const maison = {
  id: 'maison',
  about: 'French; generated class names, flat addresses, and product pages that name no category',
  departments: [
    [
      'linge-de-maison',
      'Linge de maison',
      '',
      0,
      ['draps', 'Draps', 'Drap', 33],
      ['serviettes', 'Serviettes', 'Serviette', 19],
    ],
    [
      'art-de-la-table',
      'Art de la table',
      '',
      0,
      ['verres', 'Verres', 'Verre', 24],
      ['carafes', 'Carafes', 'Carafe', 3],
    ],
    ['bougies', 'Bougies', 'Bougie', 28],
  ],
  selections: {
    fresh: ['nouveautes', 'Nouveautés'],
    sale: ['bons-plans', 'Bons plans'],
    all: ['toute-la-boutique', 'Toute la boutique'],
  },
  notes: [
    ['qui-sommes-nous', 'Qui sommes-nous'],
    ['livraison-et-retours', 'Livraison et retours'],
  ],
  specs: {
    weight: ['Poids', '400 g', '1,2 kg', '3 kg', '7,5 kg'],
    colour: ['Couleur', 'Écru', 'Bleu nuit', 'Sauge'],
    material: ['Matière', 'Lin lavé', 'Verre soufflé', 'Cire'],
  },
  pageSize: 8,
  parentsListAll: true,
  money: (amount) => amount.toLocaleString('fr', { style: 'currency', currency: 'EUR' }),
  productPath: ({ slug }) => `/${slug}.html`,
  notePath: (slug) => `/${slug}.html`,
  listingPath: ({ slug }, { page, sort, brand }) => `/${slug}.html${query({ tri: sort, marque: brand, page })}`,

  home: (view) =>
    frame(
      view,
      'Accueil',
      `<h1 class="css-1m4c2u">La maison, en douceur</h1>${box('Meilleures ventes', view.bestsellers)}`,
    ),
  note: (view) =>
    frame(
      view,
      view.note.name,
      `<h1 class="css-1m4c2u">${view.note.name}</h1><p>Notre atelier expédie vos commandes sous trois jours.</p>`,
    ),
  listing: (view) =>
    frame(
      view,
      view.category.name,
      `<h1 class="css-1m4c2u">${view.category.name}</h1>${box('Nos coups de cœur', view.promoted)}
      <div class="css-k008qs"><div class="css-r6z5ec">${each([...view.sorts, ...view.filters], link)}</div>${shelf(view.shown)}</div>${view.pageCount > 1 ? pager(view) : ''}
      ${box('Vus récemment', view.viewed)}`,
    ),
  product: ({ product, related, ...view }) =>
    frame(
      view,
      product.name,
      `<div class="css-1fv8s9"><img class="css-4g6ai3" src="/img/${product.id}.svg" alt=""><div class="css-j7qwjs"><h1 class="css-b1n7yt">${product.name}</h1>
      ${product.brand ? `<div class="css-e0dnmk">Marque : ${link({ path: product.brandPath, name: product.brand })}</div>` : ''}
      <div class="css-e0dnmk">Référence : ${product.sku}</div>${price(product, 'css-p2z5vl')}<button class="css-w8x3ta">Ajouter au panier</button>
      <p class="css-5dk1hr">${product.name} est fabriqué en petite série dans un atelier que nous connaissons bien.</p>
      <ul class="css-z3m9ue">${each(product.specs, ({ label, value }) => `<li><b>${label} :</b> ${value}</li>`)}</ul></div></div>
      ${box('Vous aimerez aussi', related)}`,
    ),
}
