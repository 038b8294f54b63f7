import { each, query } from './shop.js'

const link = ({ path, name }) => `<a href="${path}">${name}</a>`
const branch = (category) =>
  `${category.parent ? '&nbsp;&nbsp;' : ''}${link(category)}<br>${each(category.children, branch)}`
const price = ({ priceText, oldPriceText }) =>
  priceText
    ? `${oldPriceText ? `<s>${oldPriceText}</s> ` : ''}<font color=red><b>${priceText}</b></font>`
    : 'по запросу'

const cell = (product) =>
  `<td width=33% align=center valign=top><a href="${product.path}"><img src="/img/${product.id}.svg" border=0></a><br>${link(product)}<br>${price(product)}<br><a href="/buy.php?id=${product.id}">Купить</a>`
function grid(products) {
  const rows = Array.from({ length: Math.ceil(products.length / 3) }, (_, at) => products.slice(3 * at, 3 * at + 3))
  return `<table width=100% cellpadding=4>${each(rows, (row) => `<tr>${each(row, cell)}`)}</table>`
}
const box = (heading, products) => (products.length > 0 ? `<p><b>${heading}</b></p>${grid(products)}` : '')

const crumbs = (trail, name) =>
  `<font size=1><a href="/index.php">Главная</a> :: ${each(trail, (one) => `${link(one)} :: `)}${name}</font><br>`
const heading = (text) => `<font size=4><b>${text}</b></font><br>`

const frame = (
  { tops, selections, notes },
  title,
  main,
) => `<html><head><meta charset="utf-8"><title>Самоварная лавка :: ${title}</title></head>
<body bgcolor=white><table width=100%><tr><td colspan=2><a href="/index.php"><img src="/img/logo.svg" alt="Самоварная лавка"></a> ${notes.map(link).join(' | ')}
<tr><td width=180 valign=top bgcolor=#eeeeee><b>Каталог</b><br>${each([...selections, ...tops], branch)}
<td valign=top>${main}<tr><td colspan=2 align=center><font size=1>Доставка от 300 руб.</font></table></body></html>`

/** Five numbers at a time, and no link called "next". */
function pager({ page, pageCount, pagePath }) {
  const first = page - ((page - 1) % 5)
  const numbers = [0, 1, 2, 3, 4].map((at) => first + at).filter((at) => at <= pageCount)
  const leap = (to, text) => (to >= 1 && to <= pageCount ? ` <a href="${pagePath(to)}">${text}</a> ` : '')
  const number = (at) => (at === page ? ` <b>${at}</b>` : ` <a href="${pagePath(at)}">${at}</a>`)
  return pageCount > 1
    ? `<p align=center>Страницы: ${leap(first - 1, '...')}${each(numbers, number)}${leap(first + 5, '...')}</p>`
    : ''
}

export const samovar = {
  id: 'samovar',
  about: 'Russian; table soup with no class or heading, query-string addresses, plain breadcrumbs, numbers-only pager',
  departments: [
    ['posuda', 'Посуда', '', 0, ['chainiki', 'Чайники', 'Чайник', 64], ['chashki', 'Чашки', 'Чашка', 16]],
    ['samovary', 'Самовары', 'Самовар', 26],
    ['podnosy', 'Подносы', 'Поднос', 3],
    ['tekstil', 'Текстиль', 'Скатерть', 9],
  ],
  selections: { fresh: ['new', 'Новинки'] },
  notes: [
    ['about', 'О магазине'],
    ['delivery', 'Доставка'],
  ],
  specs: {
    weight: ['Вес', '400 г', '1,2 кг', '3 кг', '7,5 кг'],
    colour: ['Цвет', 'синий', 'красный', 'белый'],
    material: ['Материал', 'латунь', 'фарфор', 'лён'],
  },
  pageSize: 9,
  priceScale: 30,
  money: (amount) => `${amount.toLocaleString('ru', { minimumFractionDigits: 2 })} руб.`,
  homePath: '/index.php',
  productPath: ({ id }) => `/index.php?productID=${id}`,
  notePath: (slug) => `/index.php?aux=${slug}`,
  listingPath: ({ id }, { page, sort, brand }) =>
    `/index.php${query({ categoryID: id, sort, brand, offset: page && String((page - 1) * 9) })}`,

  home: (view) => frame(view, 'Главная', `${heading('Добро пожаловать')}${box('Хиты продаж', view.bestsellers)}`),
  note: (view) =>
    frame(
      view,
      view.note.name,
      `${crumbs([], view.note.name)}${heading(view.note.name)}<p>Мы работаем без выходных и отправляем заказы почтой.`,
    ),
  listing: (view) =>
    frame(
      view,
      view.category.name,
      `${crumbs(view.trail.slice(0, -1), view.category.name)}${heading(view.category.name)}
      ${each(view.category.children, (one) => `${link(one)} (${one.own.length})<br>`)}
      ${view.shown.length > 0 ? `<p>Сортировать: <a href="${view.sorts[0].path}">по цене</a> | <a href="${view.sorts[1].path}">по названию</a></p>${pager(view)}${grid(view.shown)}${pager(view)}` : ''}
      ${box('Хиты продаж', view.bestsellers)}`,
    ),
  product: ({ product, trail, related, ...view }) =>
    frame(
      view,
      product.name,
      `${crumbs(trail, product.name)}${heading(product.name)}
      <table cellpadding=6><tr><td valign=top><img src="/img/${product.id}.svg"><td valign=top>Артикул: ${product.sku}<br>
      ${product.brand ? `Производитель: ${product.brand}<br>` : ''}Цена: ${price(product)}<br>
      <form action="/buy.php"><input name=qty value=1 size=2><input type=submit value="В корзину"></form></table>
      <p>${product.name} украсит любой стол и прослужит много лет при бережном уходе.</p>
      <table border=1>${each(product.specs, ({ label, value }) => `<tr><td bgcolor=#eeeeee>${label}<td>${value}`)}</table>
      ${box('С этим товаром покупают', related)}`,
    ),
}
