import { expect, test } from 'vitest'
import { contextOf } from '../../../../src/main/extract/context'
import { readTarget } from '../../../../src/main/extract/target'
import { findRegions, structureOfRegion } from '../../../../src/main/learn/records'
import { byline, each, LISTS, link, pageOf, post, TEXTS, TITLES } from './pages'

const structureOf = (page) => structureOfRegion(page, findRegions(page)[0])

test.each(Object.entries(LISTS))('the structure of %s gives its stories back', (_name, html) => {
  const page = pageOf(html)
  const [structure, settings] = [structureOf(page), { nowMs: Date.UTC(2026, 3) }]
  const { readings } = readTarget(contextOf(page, settings, structure), { structure, settings })
  expect(readings.map(({ values, misses }) => [values.title, values.link, misses])).toEqual(
    TITLES.map((title, at) => [title, `https://gazette.example/news/story-${at}`, []]),
  )
})

test.each([
  [
    'a thread',
    each(post),
    { items: 'div.post', published: 'span.when', author: 'div.byline > a', content: 'div.said' },
  ],
  [
    'records that span siblings',
    LISTS['headings with paragraphs'],
    { begin: 'id=["\']?content\\b', end: '</div>', items: { begin: '<h2\\b' }, title: 'h2 > a', link: 'h2 > a' },
  ],
  [
    'hashed classes',
    each((at) => `<div class="css-1x9zq"><h2 class="sc-bdVaJa">${link(at)}</h2><b class="price">$${at}.99</b></div>`),
    { items: '#content > div', title: 'h2 > a', fields: { price: { css: 'b.price', type: 'number' } } },
  ],
  [
    'an opening post',
    `<div class="question">${byline(0)}<div class="said">${TEXTS[0]}</div></div><div>${each(post, 3, 1)}</div>`,
    { items: 'div.question, div.post', content: 'div.said' },
  ],
])('writes short rules for %s', (_name, html, expected) => {
  expect(structureOf(pageOf(html))).toMatchObject(expected)
})

test('writes nothing where only position tells the records from their neighbours', () => {
  const rows = each((at) => `<div><a href="/news/story-${at}">${TITLES[at]}</a></div><div><img src="/${at}.png"></div>`)
  const page = pageOf(rows)
  const region = findRegions(page)[0]
  const everyOther = { ...region, entries: region.entries.filter((_, at) => at % 2 === 0) }
  expect(structureOfRegion(page, everyOther)).toBeNull()
})
