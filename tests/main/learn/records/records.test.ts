import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findRegions, recordsOf } from '../../../../src/main/learn/records'
import { Page } from '../../../../src/main/page/page'
import { byline, day, each, LISTS, link, NAMES, pageOf, post, TEXTS, TITLES } from './pages'

const STORIES = TITLES.map((title, at) => ({ title, link: `https://gazette.example/news/story-${at}` }))
const teaser = (at) => `<div class="teaser"><h3>${link(at)}</h3><p>${TEXTS[at]}</p></div>`
const popular = each((at) => `<li><a href="/news/old-${at}">${TITLES[at]} once more</a> ${day(at)}</li>`)

test.each([
  ...Object.entries(LISTS),
  ['a lead story above the rest', `<section><h1>${link(0)}</h1></section><div>${each(teaser, 5, 1)}</div>`],
  [
    'a front page of blocks',
    `<div>${each(teaser, 2)}</div><ul>${each((at) => `<li><h4>${link(at)}</h4>${day(at)}</li>`, 4, 2)}</ul>`,
  ],
  ['a story teased twice', each(teaser) + teaser(2)],
  ['a list beside a sidebar', `<div>${each(teaser)}</div><aside><ul>${popular}</ul></aside>`],
])('finds the stories of %s', (_name, html) => {
  expect(recordsOf(pageOf(html))).toMatchObject(STORIES)
})

const reply = (at, replies = '') =>
  `<li class="reply">${byline(at)}<div class="said">${TEXTS[at]}</div>${replies && `<ul>${replies}</ul>`}</li>`
const opening = (name) =>
  `<section><header>${byline(0)}</header><div class="${name}"><p>${TEXTS[0]}</p></div></section>`

test.each([
  ['six posts', each(post), 6],
  ['two posts above similar threads', `${each(post, 2)}<ul>${popular}</ul>`, 2],
  ['an opening post in another wrapper', `${opening('said')}<ul>${each(reply, 3, 1)}</ul>`, 4],
  ['an opening post with nothing in common', `${opening('question')}<ul>${each(reply, 3, 1)}</ul>`, 4],
  ['an opening post and one reply', `${opening('said')}<ul>${reply(1)}</ul>`, 2],
  ['nested replies', `<ul>${reply(0, reply(1, reply(2)) + reply(3))}${reply(4)}${reply(5)}</ul>`, 6],
  [
    'an advert among the posts',
    `${each(post, 3)}<div class="post"><div class="byline">Advert</div></div>${each(post, 3, 3)}`,
    6,
  ],
  [
    'posts of two table rows',
    `<table>${each((at) => `<tr><td>${byline(at)}</td></tr><tr><td>${TEXTS[at]}</td></tr>`)}</table>`,
    6,
  ],
  [
    'posts with links to those who liked them',
    each((at) => post(at).replace('Reply', `${NAMES[at]}, ${NAMES[5 - at]} and ${at + 2} others`)),
    6,
  ],
])('finds the bodies of %s', (_name, html, count) => {
  const page = pageOf(html)
  expect(findRegions(page)[0]).toMatchObject({ kind: 'posts', isMain: true })
  expect(recordsOf(page).map(({ text }) => text)).toEqual(TEXTS.slice(0, count))
})

test('keeps every paragraph and quotation of a post', () => {
  const quoting = post(3, `<blockquote>${TEXTS[0]}</blockquote><p>${TEXTS[3]}</p>`)
  expect(recordsOf(pageOf(each(post, 3) + quoting))[3].text).toBe(`${TEXTS[0]}\n\n${TEXTS[3]}`)
})

test.each([
  ['a post', each(post), { link: null, title: null, fields: { published: '11 March 2026 10:01', author: 'Tobias' } }],
  [
    'a post whose author’s joining day comes first',
    each((at) => post(at).replace('<div class="byline">', `<i>${[9, 3, 7, 1, 8, 2][at]} May 2019</i>$&`)),
    { fields: { published: '11 March 2026 10:01' } },
  ],
  [
    'a teaser',
    LISTS['teasers with bylines and tags'],
    { text: TEXTS[1], fields: { author: 'Tobias', tags: 'quay1, tide1' } },
  ],
  ['a term and its description', LISTS['terms with descriptions'], { fields: { published: day(1) } }],
  ['two rows', LISTS['two table rows a record'], { fields: { author: 'Tobias' } }],
  [
    'a product that lacks a part',
    each(
      (at) => `<div class="product">${at === 1 ? '' : `<span class="badge">Save ${at}%</span>`}${link(at)}
      <span class="cost">€${at + 4},50</span><span>${at + 2} reviews</span></div>`,
    ),
    { fields: { price: '€5,50', badge: null, reviews: '3 reviews' } },
  ],
  [
    'a notice with no link',
    each((at) => `<h3>${TITLES[at]}</h3><p>${TEXTS[at]}</p>`),
    { link: null, title: TITLES[1], text: TEXTS[1] },
  ],
])('aligns the parts of %s', (_name, html, expected) => {
  expect(recordsOf(pageOf(html))[1]).toMatchObject(expected)
})

test('takes a heading that looks like a date for a headline', () => {
  const html = each(
    (at) => `<div class="teaser"><h3><a href="/diary/${at}">${day(at)}</a></h3><p>${TEXTS[at]}</p></div>`,
  )
  expect(recordsOf(pageOf(html))[1]).toMatchObject({ link: 'https://gazette.example/diary/1', title: day(1) })
})

test('ranks menus below the main region', () => {
  const [first, ...others] = findRegions(pageOf(each(teaser)))
  expect(first).toMatchObject({ kind: 'links', isMain: true })
  expect(others.length).toBeGreaterThan(1)
  expect(others.filter(({ isMain, score }) => isMain || score >= first.score)).toEqual([])
})

test.each([
  ['an empty page', new Page('https://gazette.example/', '')],
  ['plain text', new Page('https://gazette.example/', 'one\ntwo', 'text')],
  ['an article between menus', pageOf(`<h1>${TITLES[0]}</h1>${each((at) => `<p>${TEXTS[at]}</p>`)}`)],
])('finds no records in %s', (_name, page) => {
  expect(recordsOf(page)).toEqual([])
})

test('the records of any markup lie in the page, in order', () => {
  const tags = ['div', 'ul', 'li', 'h2', 'p', 'table', 'tr', 'td', 'dt', 'dd'].flatMap((tag) => [
    `<${tag}>`,
    `</${tag}>`,
  ])
  const token = fc.constantFrom(
    ...tags,
    link(0),
    link(1),
    link(2),
    post(0),
    post(1),
    byline(2),
    TEXTS[3],
    '<a href="//">',
  )
  fc.assert(
    fc.property(fc.array(token, { maxLength: 60, size: 'max' }), (tokens) => {
      const page = new Page('https://gazette.example/', tokens.join(''))
      for (const { records } of findRegions(page)) {
        const starts = records.map(({ start }) => start)
        expect(starts).toEqual(starts.toSorted((a, b) => a - b))
        expect(records.every(({ start, end }) => start < end && end <= page.source.length)).toBe(true)
      }
      expect(recordsOf(page).every(({ link, title, text }) => link || title || text)).toBe(true)
    }),
    { seed: 1, numRuns: 300 },
  )
})
