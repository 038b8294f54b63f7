import { each, pageWindow, query } from './shop.js'

const link = ({ path, name }) => `<a href="${path}">${name}</a>`
const price = ({ priceText, oldPriceText }) =>
  `${oldPriceText ? `<dd class="regularPrice">通常 ${oldPriceText}</dd>` : ''}${priceText ? `<dd class="itemPrice">${priceText}</dd>` : ''}`
const card = (product) =>
  `<dl class="itemBox"><dt><a href="${product.path}"><img src="/img/${product.id}.svg" alt="${product.name}"></a></dt><dd class="itemName">${link(product)}</dd>${price(product)}${product.isSoldOut ? '<dd class="soldOut">品切れ</dd>' : ''}</dl>`
const box = (heading, products) =>
  products.length > 0 ? `<h3>${heading}</h3><div class="itemList">${each(products, card)}</div>` : ''

const crumbs = (trail) =>
  `<ol id="topicPath" itemscope itemtype="https://schema.org/BreadcrumbList">${each(
    [{ path: '/', name: 'ホーム' }, ...trail],
    ({ path, name }, at) =>
      `<li itemprop="itemListElement" itemscope itemtype="https://schema.org/ListItem"><a itemprop="item" href="${path}"><span itemprop="name">${name}</span></a><meta itemprop="position" content="${at + 1}"></li>`,
  )}</ol>`

const frame = ({ tops, notes, bestsellers }, title, main) => `<!doctype html>
<html lang="ja"><head><meta charset="utf-8"><title>${title}｜喫茶道具店</title><style>.itemList{display:flex;flex-wrap:wrap}</style></head>
<body><div id="head"><a href="/">喫茶道具店</a></div><div id="leftColumn"><h3>カテゴリー</h3><ul>${each(tops, (one) => `<li>${link(one)}</li>`)}</ul>
${box('売れ筋ランキング', bestsellers)}</div><div id="mainColumn">${main}</div><div id="foot">${each(notes, link)}</div></body></html>`

function pager(view) {
  const { page, pageCount, pagePath } = view
  const number = (at) => `<li${at === page ? ' class="on"' : ''}><a href="${pagePath(at)}">${at}</a></li>`
  return pageCount > 1 ? `<ul class="pageNavi">${each(pageWindow(view, 2), number)}</ul>` : ''
}

export const kissa = {
  id: 'kissa',
  about: 'Japanese; microdata, numbered addresses, categories with both products and sub-categories of their own',
  departments: [
    [
      'coffee',
      'コーヒー器具',
      'ケトル',
      12,
      ['dripper', 'ドリッパー', 'ドリッパー', 21],
      ['mill', 'ミル', 'ミル', 7, ['handmill', '手挽きミル', '手挽きミル', 8]],
    ],
    ['tea', '茶器', '急須', 44],
    ['sweets', '菓子皿', '小皿', 10, ['fork', '菓子切り', '菓子切り', 1]],
  ],
  notes: [
    ['guide', 'ご利用案内'],
    ['company', '会社概要'],
  ],
  specs: {
    weight: ['重さ', '400g', '1.2kg', '3kg', '750g'],
    colour: ['色', '藍', '朱', '白磁'],
    material: ['素材', '銅', '陶器', '竹'],
  },
  pageSize: 6,
  priceScale: 40,
  wholePrices: true,
  money: (amount) => `${amount.toLocaleString('ja')}円`,
  productPath: ({ id }) => `/shop/${id}.html`,
  notePath: (slug) => `/shop/${slug}.html`,
  listingPath: ({ id }, { page, sort, brand }) =>
    `/shop/${id}${page ? `_${page}` : ''}.html${query({ sort, maker: brand })}`,

  home: (view) => frame(view, 'ホーム', '<h2>いらっしゃいませ</h2><p>毎日の一杯のための道具を集めました。</p>'),
  note: (view) =>
    frame(
      view,
      view.note.name,
      `${crumbs([view.note])}<h2>${view.note.name}</h2><p>ご注文から三日以内に発送いたします。</p>`,
    ),
  listing: (view) =>
    frame(
      view,
      view.category.name,
      `${crumbs(view.trail)}<h2>${view.category.name}</h2><p class="subCategory">${each(view.category.children, link)}</p>
      <p class="sortLinks"><a href="${view.sorts[0].path}">価格順</a> <a href="${view.sorts[1].path}">名前順</a></p>
      <div class="itemList">${each(view.shown, card)}</div>${pager(view)}${box('店長のおすすめ', view.promoted)}${box('最近見た商品', view.viewed)}`,
    ),
  product: ({ product, trail, related, ...view }) =>
    frame(
      view,
      product.name,
      `${crumbs([...trail, product])}<div itemscope itemtype="https://schema.org/Product"><h2 itemprop="name">${product.name}</h2>
      <img itemprop="image" src="/img/${product.id}.svg" alt=""><p itemprop="description">${product.name}は、職人がひとつずつ仕上げた、長く使える道具です。</p>
      <table class="specTable"><tr><th>型番</th><td itemprop="sku">${product.sku}</td></tr>
      ${product.brand ? `<tr><th>メーカー</th><td itemprop="brand">${product.brand}</td></tr>` : ''}
      ${product.oldPrice ? `<tr><th>通常価格</th><td>${product.oldPriceText}</td></tr>` : ''}
      ${product.price ? `<tr itemprop="offers" itemscope itemtype="https://schema.org/Offer"><th>販売価格</th><td><span itemprop="price" content="${product.price}">${product.priceText}</span>（税込）</td></tr>` : ''}
      ${each(product.specs, ({ label, value }) => `<tr><th>${label}</th><td>${value}</td></tr>`)}</table>
      <form><input name="num" value="1"><button>カートに入れる</button></form></div>${box('関連商品', related)}`,
    ),
}
