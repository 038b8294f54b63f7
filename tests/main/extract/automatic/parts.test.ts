import { expect, test } from 'vitest'
import { articleLikeness, findArticleParts } from '../../../../src/main/extract/automatic/parts'
import { Page } from '../../../../src/main/page/page'
import { ADDRESS, HEADLINE, MENU, meta, paragraphs, repeat, STORY, settings, teaser } from './support'

const partsOf = (html) => findArticleParts(new Page(ADDRESS, html), settings)
const HEAD =
  meta('og:title', 'Ferry returns') + meta('article:published_time', '2026-03-05T09:00Z') + meta('author', 'Night Desk')

test('the parts are the elements that show the values', () => {
  const byline = '<p><a rel="author" href="/a">Night Desk</a> <time datetime="2026-03-05">Thursday</time></p>'
  expect(
    partsOf(`${HEAD}${HEADLINE}${byline}<div id="text">${paragraphs()}<div class="share">Share</div></div>`),
  ).toMatchObject({
    title: { name: 'h1' },
    published: { element: { name: 'time' }, attr: 'datetime' },
    author: { element: { name: 'a' } },
    body: { element: { attribs: { id: 'text' } }, leftOut: [{ attribs: { class: 'share' } }] },
  })
})

test('a value that the page does not show has its meta element', () => {
  const stated = { element: { name: 'meta' }, attr: 'content' }
  expect(partsOf(`${HEAD}<p>By Day Desk</p><time>9 March 2026</time>${STORY}`)).toMatchObject({
    title: { name: 'meta' },
    published: stated,
    author: stated,
  })
})

const fullPost = (at) =>
  `<article><h2><a href="/news/${at}">Story ${at}</a></h2><time>5 March 2026</time>${STORY}</article>`

test.each([
  ['a story with teasers under it', `${MENU}${HEADLINE}${STORY}${repeat(2, teaser)}`, true],
  [
    'a dated post of one line',
    `${HEADLINE}<time>5 March 2026</time><p>She is back, and on time for once, which nobody expected.</p>`,
    true,
  ],
  ['a list of teasers', `<h1>News</h1>${repeat(10, teaser)}`, false],
  ['a list of whole posts', repeat(4, fullPost), false],
  ['a menu', `<h1>Sections</h1>${MENU}`, false],
  ['an error', `<h1>Page not found</h1>${paragraphs(['We looked everywhere for it. '.repeat(8)])}`, false],
  ['an empty page', '', false],
])('whether %s is an article', (_name, html, isArticle) => {
  expect(articleLikeness(new Page(ADDRESS, html)) > 0.5).toBe(isArticle)
})
