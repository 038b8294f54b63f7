import { expect, test } from 'vitest'
import { visitedSite } from '../../../support/category'
import { link, numbers, plainShop } from '../../../support/shops/plain.js'

/** Searches from a category's last product, checks that the path reaches just that category, and gives the doubts. */
async function doubtsOn(parts, names = ['Kettles', 'Mugs']) {
  const shop = plainShop(parts)
  const site = await visitedSite(shop.handle)
  const doubts = []
  for (const wanted of names.map(shop.pathsIn)) {
    const found = await site.find(wanted.at(-1))
    expect((await site.targetsOf(found.path)).sort()).toEqual(wanted)
    doubts.push(...found.doubts)
  }
  return doubts
}

const unwrapped = (cards) => cards
const boxAfter = ({ name, list, pager, box }) => `<h1>${name}</h1>${list}${pager}<h2>Bestsellers</h2>${box}`
const boxBefore = ({ name, list, pager, box }) => `<h2>Bestsellers</h2>${box}<h1>${name}</h1>${list}${pager}`
const onwardBy = (words) => (at, count, pathOf) => (at + 1 < count ? link(pathOf(at + 1), words) : '')
const markedBy = (mark) => (at, count, pathOf) =>
  `<p>${numbers(count, (each) => (each === at ? mark(each + 1) : link(pathOf(each), each + 1)))}</p>`
const EVEN = { Acme: ({ id }) => id % 2 === 0, Zenith: ({ id }) => id % 2 === 1 }

test.each([
  [
    'no classes and no prices',
    { list: (cards) => `<ul>${cards}</ul>`, card: ({ path, name }) => `<li>${link(path, name)}</li>` },
  ],
  [
    'the same cards on products’ pages',
    { listing: boxAfter, product: ({ name, price, box }) => `<h1>${name}</h1><b>${price}</b><h2>Related</h2>${box}` },
  ],
  [
    'menu, products and footer loose in the body, at flat addresses',
    {
      productPath: ({ id }) => `/${id}`,
      categoryPath: ({ id }) => `/${id}`,
      list: unwrapped,
      card: ({ path, name, price }) => `${link(path, name)} ${price}<br>`,
      frame: ({ name, menu, main }) => `<title>${name}</title>${menu}<hr>${main}<hr>${link('/contact', 'Contact')}`,
    },
  ],
  ['unwrapped cards below a box of the same', { list: unwrapped, listing: boxBefore }],
  ['unpriced links below a box of the same', { card: ({ path, name }) => `${link(path, name)} `, listing: boxBefore }],
  [
    'cards and pager alike in paragraphs',
    {
      list: unwrapped,
      card: ({ path, name }) => `<p>${link(path, name)}</p>`,
      pager: markedBy((number) => `<b>${number}</b>`),
    },
  ],
  [
    'cards and a pager of unknown words alike in paragraphs',
    {
      list: unwrapped,
      card: ({ path, name }) => `<p>${link(path, name)}</p>`,
      pager: (...args) => `<p>${onwardBy('Вперёд')(...args)}</p>`,
      pagePath: (first, at) => `${first}?from=${5 * at}`,
    },
  ],
  [
    'two lists of definitions',
    {
      list: (cards) => `<dl>${cards}</dl>`,
      card: ({ path, name, price }) => `<dt>${link(path, name)}</dt><dd>${price}</dd>`,
      listing: boxAfter,
    },
  ],
  [
    'tables whose first row names the columns',
    {
      list: (cards) => `<table><tr><td>Товар</td><td>Цена</td></tr>${cards}</table>`,
      card: ({ path, name, price }) => `<tr><td>${link(path, name)}</td><td>${price}</td></tr>`,
      listing: boxAfter,
    },
  ],
  [
    'a link to the category on every card',
    {
      card: ({ path, name, price, category }) =>
        `<div>${name} <a class="in" href="${category.path}">${category.name}</a> ${price} <a class="go" href="${path}">View</a></div>`,
    },
  ],
  [
    'a link to the brand on every card',
    {
      selections: EVEN,
      card: ({ id, path, name, price }) =>
        `<div><a class="by" href="/c/${7 + (id % 2)}">Maker</a> <a class="go" href="${path}">${name}</a> ${price}</div>`,
      product: ({ name, price, category }) =>
        `<h1>${name}</h1><b>${price}</b><p>Category: ${link(category.path, category.name)}</p>`,
    },
  ],
  [
    'an uncaptioned box that is longer than the category',
    {
      listing: ({ name, list, pager, box }) =>
        `<div class="a">${box}</div><div class="b"><h1>${name}</h1>${list}${pager}</div>`,
    },
  ],
  [
    'the site’s name for every title and first heading',
    {
      frame: ({ menu, main }) => `<title>Shop</title><h1>Shop</h1><nav>${menu}</nav>${main.replaceAll('h1>', 'h2>')}`,
      listing: boxAfter,
    },
  ],
  ['the current page as a bare number', { pager: markedBy((number) => `[${number}]`) }],
  [
    'unknown words and an unknown parameter',
    { pager: onwardBy('Вперёд'), pagePath: (first, at) => `${first}?from=${5 * at}` },
  ],
  [
    'unknown words and a number in the path',
    { pager: onwardBy('Dalej'), pagePath: (first, at) => `${first}/${at + 1}` },
  ],
  [
    'a link for more with a cursor',
    { pager: onwardBy('Show more products'), pagePath: (first, at) => `${first}?after=${'xyz'[at]}` },
  ],
  [
    'brands in the menu, and the category named without a link',
    {
      selections: EVEN,
      product: ({ name, price, category }) => `<h1>${name}</h1><b>${price}</b><p>Category: ${category.name}</p>`,
    },
  ],
  [
    'brands in the menu, and breadcrumbs without links',
    {
      selections: EVEN,
      product: ({ name, price, category }) => `<p>Home › ${category.name}</p><h1>${name}</h1><b>${price}</b>`,
    },
  ],
])('finds a long and a short category in a shop with %s', async (_name, parts) => {
  expect(await doubtsOn(parts)).toEqual([])
})

test('starts from every page, and says so, where the pager does not mark the current one', async () => {
  const pager = (_at, count, pathOf) => `<p>${numbers(count, (each) => link(pathOf(each), each + 1))}</p>`
  expect(await doubtsOn({ pager }, ['Kettles'])).toEqual([expect.stringMatching(/each is a start address/)])
})

test('has a doubt where two listings have the product and nothing tells them apart', async () => {
  const site = await visitedSite(plainShop({ selections: EVEN }).handle)
  expect((await site.find('/p/101')).doubts).toEqual([expect.stringMatching(/also lists the product/)])
})
