import { each, pageWindow, query } from './shop.js'

const link = ({ path, name }) => `<a href="${path}">${name}</a>`
const price = ({ price: value, priceText, oldPriceText }) =>
  priceText
    ? `${oldPriceText ? `<span class="text-muted"><del>${oldPriceText}</del></span>` : ''}<span class="h5">${priceText}</span><small>ou 3x de ${feira.money(value / 3)}</small>`
    : ''

const card = (
  product,
) => `<div class="col-md-4"><div class="card h-100">${product.oldPrice ? '<span class="badge bg-danger">Promoção</span>' : ''}
  ${product.isSoldOut ? `<div class="opacity-50"><img class="card-img-top" src="/img/${product.id}.svg" alt=""></div>` : `<a href="${product.path}"><img class="card-img-top" src="/img/${product.id}.svg" alt=""></a>`}
  <div class="card-body"><p class="small">${link(product.categories[0])}</p><p class="card-title">${link(product)}</p>${price(product)}</div>
  <div class="card-footer"><a class="btn" href="${product.path}">${product.isSoldOut ? 'Avise-me' : 'Comprar'}</a></div></div></div>`
const rows = (products) =>
  each(
    Array.from({ length: Math.ceil(products.length / 3) }),
    (_, at) => `<div class="row">${each(products.slice(3 * at, 3 * at + 3), card)}</div>`,
  )
const box = (heading, products) => (products.length > 0 ? `<h4 class="mt-5">${heading}</h4>${rows(products)}` : '')

const crumbs = (trail, name) =>
  `<ol class="breadcrumb">${each([{ path: '/loja/', name: 'Início' }, ...trail], (one) => `<li class="breadcrumb-item">${link(one)}</li>`)}<li class="breadcrumb-item active">${name}</li></ol>`

const frame = ({ tops, selections, notes }, title, main) => `<!doctype html>
<html lang="pt-BR"><head><meta charset="utf-8"><title>Feira do Som | ${title}</title></head><body>
<div class="navbar"><a class="navbar-brand" href="/loja/">Feira do Som</a>${each([...tops, ...selections], link)}</div>
<div class="container">${main}</div><div class="bg-dark">${each(notes, link)}</div></body></html>`

function pager(view) {
  const { page, pageCount, pagePath } = view
  const item = (at, text, state) =>
    `<li class="page-item ${state}"><a class="page-link" href="${state === 'disabled' ? '#' : pagePath(at)}">${text}</a></li>`
  const numbers = each(pageWindow(view, 1), (at) => item(at, at, at === page ? 'active' : ''))
  return `<ul class="pagination">${item(page - 1, '<i class="bi bi-chevron-left"></i>', page > 1 ? '' : 'disabled')}${numbers}${item(page + 1, '<i class="bi bi-chevron-right"></i>', page < pageCount ? '' : 'disabled')}</ul>`
}

export const feira = {
  id: 'feira',
  about:
    'Brazilian; a shop in a folder, rows of cards with boxes as their siblings, a pager of icons, instalment prices',
  departments: [
    ['cordas', 'Cordas', '', 0, ['violoes', 'Violões', 'Violão', 40], ['cavaquinhos', 'Cavaquinhos', 'Cavaco', 13]],
    [
      'percussao',
      'Percussão',
      'Surdo',
      7,
      ['pandeiros', 'Pandeiros', 'Pandeiro', 22],
      ['cuicas', 'Cuícas', 'Cuíca', 2],
    ],
    ['sopros', 'Sopros', 'Flauta', 19],
  ],
  selections: { sale: ['queima', 'Queima de estoque'] },
  notes: [
    ['quem-somos', 'Quem somos'],
    ['trocas', 'Trocas'],
  ],
  specs: {
    weight: ['Peso', '400 g', '1,2 kg', '3 kg', '7,5 kg'],
    colour: ['Cor', 'Natural', 'Preto', 'Tabaco'],
    material: ['Madeira', 'Cedro', 'Imbuia', 'Marfim'],
  },
  pageSize: 6,
  priceScale: 3,
  money: (value) => value.toLocaleString('pt-BR', { style: 'currency', currency: 'BRL' }),
  homePath: '/loja/',
  productPath: ({ id, slug }) => `/loja/${id}-${slug}`,
  notePath: (slug) => `/loja/${slug}`,
  listingPath: ({ id, slug }, { page, sort, brand }) =>
    `/loja/${id}-${slug}${brand ? `/${brand.toLowerCase()}` : ''}${page ? `/${page}` : ''}${query({ ordem: sort })}`,

  home: (view) => frame(view, 'Início', box('Mais vendidos', view.bestsellers)),
  note: (view) =>
    frame(
      view,
      view.note.name,
      `${crumbs([], view.note.name)}<h1>${view.note.name}</h1><p>Enviamos para todo o país em até sete dias.</p>`,
    ),
  listing: (view) =>
    frame(
      view,
      view.category.name,
      `${crumbs(view.trail.slice(0, -1), view.category.name)}<h1>${view.category.name}</h1><div class="btn-group">${each(view.category.children, link)}</div>
      ${view.shown.length > 0 ? `<div class="btn-group">${each([...view.filters, ...view.sorts], link)}</div>${rows(view.shown)}${pager(view)}` : ''}
      ${box('Aproveite também', view.promoted)}${box('Vistos por último', view.viewed)}`,
    ),
  product: ({ product, trail, related, ...view }) =>
    frame(
      view,
      product.name,
      `${crumbs(trail, product.name)}<div class="row g-5"><div class="col-lg-6"><img class="img-fluid" src="/img/${product.id}.svg" alt=""></div>
      <div class="col-lg-6"><h1>${product.name}</h1><p class="text-secondary">Cód. ${product.sku}${product.brand ? ` · Marca: ${product.brand}` : ''}</p>
      <div class="my-3">${price(product)}</div><button class="btn btn-lg">Comprar</button>
      <p class="lead">${product.name} sai regulado da nossa oficina, pronto para a roda.</p>
      <ul class="list-group">${each(product.specs, ({ label, value }) => `<li class="list-group-item">${label}: ${value}</li>`)}</ul></div></div>
      ${box('Quem viu, viu também', related)}`,
    ),
}
