import fc from 'fast-check'
import { expect, test } from 'vitest'
import { onwardFrom } from '../../../../src/main/learn/category/pager'
import { sketchOf } from '../../../../src/main/learn/category/sketch'
import { Page } from '../../../../src/main/page/page'

const ORIGIN = 'https://shop.example'
const sketch = (html, path = '/kettle') =>
  sketchOf(new Page(ORIGIN + path, `<title>Kettle</title>${html}<h1>Kettle</h1>`))
const a = (name, href = `/${name.toLowerCase()}`) => `<a href="${href}">${name}</a>`
const [HOME, KITCHEN, POTS] = [a('Home', '/'), a('Kitchen'), a('Pots')]
const data = (value) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`
const LIST = {
  '@type': 'BreadcrumbList',
  itemListElement: [
    { position: '2', item: { '@id': '/pots', name: 'Pots' } },
    { position: 1, item: '/kitchen', name: 'Kitchen' },
    { position: 3, name: 'Kettle' },
  ],
}

test.each([
  ['a named box', `<nav aria-label="Breadcrumb">${HOME}${KITCHEN}${POTS}${a('Kettle')}</nav>`],
  ['crumbs named one by one', `<p><i class="crumb">${KITCHEN}</i><i class="crumb">${POTS}</i></p>`],
  ['linked data out of order', data(LIST)],
  ['linked data inside a page’s node', data({ '@graph': [{ '@type': 'WebPage', breadcrumb: LIST }] })],
  ['slashes from the front page', `<p>${HOME} / ${KITCHEN} / ${POTS} / Kettle</p>`],
  ['arrows with no front page', `<p>${HOME}</p><p>${KITCHEN} &gt;&gt; ${POTS}</p>`],
  ['a list that runs backwards', `<div class="breadcrumbs">${POTS}${KITCHEN}${HOME}</div>`],
  [
    'one list for phones and one for desks',
    `<div class="breadcrumbs">${HOME}${POTS}</div><div class="breadcrumbs">${HOME}${KITCHEN}${POTS}</div>`,
  ],
])('reads breadcrumbs from %s', (_name, html) => {
  expect(sketch(html).trail.map(({ name }) => name)).toEqual(['Kitchen', 'Pots'])
})

test.each([
  ['a menu parted by slashes', `${HOME}<p>${KITCHEN} / ${POTS}</p>`],
  ['links that each end in »', `${HOME}<p>${a('Photos')} » ${a('Videos')} »</p>`],
  ['broken linked data', `<script type="application/ld+json">{"@type": "BreadcrumbList"</script>`],
  ['another site’s', `<p class="breadcrumb">${a('Pots', 'https://other.example/pots')}</p>`],
])('reads no breadcrumbs from %s', (_name, html) => {
  expect(sketch(html).trail).toEqual([])
})

test.each([
  ['a label', `<p>Categories: ${POTS}</p>`, 'category'],
  ['linked data', `${data({ '@type': 'Product', category: 'Kitchen > Pots' })}<p>${POTS}</p>`, 'category'],
  ['a link back', `<p>${a('← All of them', '/pots')}</p>`, 'back'],
  ['a menu’s mark', `<nav><li class="active">${POTS}</li></nav>`, 'current'],
  ['a brand’s label', `<p>Brand: ${POTS}</p>`, 'selection'],
])('knows a listing by %s', (_name, html, kind) => {
  expect(sketch(html).mentions).toMatchObject([{ url: `${ORIGIN}/pots`, kind }])
})

test.each([
  ['a number', '/pots', 1, a('2', '/pots?p=2') + a('9', '/pots?p=9'), '/pots?p=2'],
  [
    'the edge of a window',
    '/pots?p=5',
    5,
    a('4', '/pots?p=4') + a('…', '/pots?p=6') + a('»', '/pots?p=9'),
    '/pots?p=6',
  ],
  ['a choice of page sizes', '/pots?p=11', 11, a('12', '/pots?size=12') + a('12', '/pots?p=12'), '/pots?p=12'],
  ['ranges', '/pots', 1, a('11–20', '/pots?from=10') + a('21–30', '/pots?from=20'), '/pots?from=10'],
  ['a cursor', '/pots', 1, '<link rel="next" href="/pots?after=xq">', '/pots?after=xq'],
  ['a button', '/pots', 1, '<button data-url="/more/2">Show more</button>', '/more/2'],
])('finds the next page by %s', (_name, path, number, html, next) => {
  expect(onwardFrom(ORIGIN + path, number, sketch(html, path).turns)[0]).toBe(ORIGIN + next)
})

test('a style sheet is no button, whatever its words', () => {
  expect(sketch('<style data-href="/site.2.css">.load-more {}</style>').turns).toEqual([])
})

test('every entry of a shelf is a link of the page, whatever the markup', () => {
  const pieces = [
    HOME,
    KITCHEN,
    POTS,
    a('2', '?page=2'),
    '<li>',
    '<ul>',
    '</ul>',
    '<td>',
    '<div class="crumb">',
    '</div>',
    '<h2>',
    '<img>',
    '£3',
    ' > ',
    data(LIST),
    data(null),
  ]
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (parts) => {
      const { shelves, ways } = sketch(parts.join(''))
      const urls = ways.map(({ url }) => url)
      for (const { url } of shelves.flatMap(({ entries }) => entries)) expect(urls).toContain(url)
    }),
    { seed: 4, numRuns: 150 },
  )
})
