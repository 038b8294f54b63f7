import { expect, test } from 'vitest'
import { HEADLINE, LINES, linkedData, MENU, meta, repeat, STORY, teaser, valuesOf } from './support'

const SITE = meta('og:site_name', 'Harbour Gazette')
const article = (data) => linkedData({ '@type': 'NewsArticle', ...data })
const under = (line) => `<article>${HEADLINE}${line}${STORY}</article>`

test.each([
  [
    'a heading that the tab repeats',
    '<title>Ferry returns | Gazette</title><h1>Gazette</h1><h2>Ferry returns</h2>',
    'Ferry returns',
  ],
  [
    'a heading under a logo',
    '<title>Gazette</title><h1><a href="/">Gazette</a></h1><h2>Ferry returns</h2>',
    'Ferry returns',
  ],
  ['the tab, less the site', `${SITE}<title>Ferry - at last - Harbour Gazette - News</title>`, 'Ferry - at last'],
  ['the tab, after the site', `${SITE}<title>Harbour Gazette: Ferry returns</title>`, 'Ferry returns'],
  ['the tab, less a short tail', '<title>The ferry returns at last – Our Town</title>', 'The ferry returns at last'],
  ['a Chinese tab', `${meta('og:site_name', '港口报')}<title>渡轮恢复航班_港口报</title>`, '渡轮恢复航班'],
  [
    'a plain box',
    '<title>Ferry returns - Notes of a very old sailor</title><div>Ferry returns<h5>Tuesday</h5></div>',
    'Ferry returns',
  ],
  ['a heading with a permalink', '<h1>Ferry returns <a href="#top">¶</a></h1>', 'Ferry returns'],
  ['a heading that ends in a sharp', '<h1>Tides in C#</h1>', 'Tides in C#'],
  [
    'a title that is given as the site’s name',
    `${meta('og:site_name', 'Ferry returns')}${meta('og:title', 'Ferry returns')}${HEADLINE}<h2>Contents</h2>`,
    'Ferry returns',
  ],
  [
    'a title with a kicker',
    `${meta('og:title', 'Isles: Ferry returns')}${article({ headline: 'Isles: Ferry returns' })}${HEADLINE}`,
    'Isles: Ferry returns',
  ],
  [
    'a heading with a badge',
    `${meta('og:title', 'Ferry returns')}<h1>Ferry returns <small>| 3 min</small></h1>`,
    'Ferry returns',
  ],
  [
    'the short form of a headline',
    `${meta('og:title', 'Island ferry returns')}${article({ headline: 'Island ferry finally returns' })}<h1>Island ferry finally returns</h1>`,
    'Island ferry returns',
  ],
])('the title comes from %s', (_name, html, title) => {
  expect(valuesOf(`${html}${STORY}`).title).toBe(title)
})

test.each([
  [
    'JSON-LD',
    article({ dateModified: '2026-03-09', datePublished: '2026-03-05T09:00+01:00' }) + under(''),
    '2026-03-05T09:00:00+01:00',
  ],
  [
    'a meta element',
    meta('article:published_time', '2026-03-05T09:00Z') + under('<time>9 March 2026</time>'),
    '2026-03-05T09:00',
  ],
  ['a stamp', under('<time datetime="2026-03-05T09:00Z">Thursday</time>'), '2026-03-05T09:00'],
  ['a byline', under('<p>Harbour Desk, March 5, 2026</p>'), '2026-03-05'],
  ['a line above the headline', `${MENU}<div><h2>2026年3月5日</h2>${HEADLINE}${STORY}</div>`, '2026-03-05'],
  ['an element for each part', under('<div><b>05</b> <b>Mar</b> <b>2026</b></div>'), '2026-03-05'],
  [
    'the line after that of an update',
    under('<p>Updated <time>9 March 2026</time></p><p>Published <time>5 March 2026</time></p>'),
    '2026-03-05',
  ],
  [
    'a line under a long text',
    `<article>${HEADLINE}${STORY}${STORY}<footer>Posted on 5 March 2026</footer></article>`,
    '2026-03-05',
  ],
  [
    'the page, where the metadata is blank',
    article({ datePublished: '1970-01-01T00:00:00Z' }) + under('<p>5 March 2026</p>'),
    '2026-03-05',
  ],
  ['relative words that are marked as a date', under('<span class="date">2 hours ago</span>'), '2026-03-15T10:00'],
])('the date comes from %s', (_name, html, start) => {
  expect(valuesOf(html).published?.slice(0, start.length)).toBe(start)
})

test.each([
  ['the masthead', `<header><span class="date">Sunday 15 March 2026</span></header>${under('')}`],
  ['a comment', `${under('')}<div class="comment"><time datetime="2026-03-09">Monday</time></div>`],
  ['another story', `${under('')}${teaser(1)}`],
  ['a sentence', under('<p>The pier was closed on 5 March 2026.</p>')],
  ['an edit', under('<p>Last updated: 9 March 2026</p>')],
  ['a coming event', under('<p>1 August 2026</p>')],
  ['unmarked words with no year', under('<p>5 March</p><p>3 min</p>')],
  ['the headline', `<h1>Minutes of 5 March 2026</h1>${STORY}`],
  ['a program', under('<pre>2026-03-05</pre>')],
])('no date is taken from %s', (_name, html) => {
  expect(valuesOf(html).published).toBeNull()
})

test.each([
  ['a day in it', '/2019/03/05/ferry', '', '2019-03-05T00:00:00Z'],
  ['the year that the page leaves out', '/2019-03-05-ferry', '<time>5 March</time>', '2019-03-05T00:00:00Z'],
  ['nothing against the page’s date', '/2019/03/05/ferry', '<time>6 March 2019</time>', '2019-03-06T00:00:00Z'],
  ['nothing for a month', '/2019/03/ferry', '', null],
  ['nothing for a long number', '/story/2019030512', '', null],
])('an address gives %s', (_name, path, line, published) => {
  expect(valuesOf(under(line), { url: `https://gazette.example${path}` }).published).toBe(published)
})

test.each([
  [
    'a reference in JSON-LD',
    linkedData({
      '@graph': [
        { '@type': 'Article', author: { '@id': '#a' } },
        { '@id': '#a', name: 'Harbour Desk' },
      ],
    }) + under(''),
    'Harbour Desk',
  ],
  [
    'a byline with a date',
    under('<p class="byline">By Harbour Desk and Night Desk, Monday March 9, 2026</p>'),
    'Harbour Desk, Night Desk',
  ],
  ['a byline with a job', under('<p>By Harbour Desk, Shipping Correspondent</p>'), 'Harbour Desk'],
  ['links', under('<p class="byline">Von <a href="/autor/a">Hafenbüro</a> in <a href="/see">See</a></p>'), 'Hafenbüro'],
  [
    'the byline before the publisher',
    SITE + meta('author', 'Harbour Gazette') + under('<a rel="author" href="/a">Night Desk</a>'),
    'Night Desk',
  ],
  ['no address', meta('article:author', 'https://social.example/desk') + under(''), null],
  ['no sentence', under('<p>By the end of May it was over.</p>'), null],
  ['no commenter', `${under('')}<div class="comment"><b class="author">A Reader</b></div>`, null],
])('the author: %s', (_name, html, author) => {
  expect(valuesOf(html).author).toBe(author)
})

const MOTTO = 'Independent journalism from a windswept harbour'

test.each([
  ['a description that the text bears out', meta('description', LINES[0]) + under(''), { summary: LINES[0] }],
  [
    'no motto',
    `${meta('description', MOTTO)}<header>${MOTTO}</header>${under('')}<footer>${MOTTO}</footer>`,
    { summary: null },
  ],
  [
    'the stated picture',
    meta('og:image', '/a.jpg') + under('<img src="/b.jpg">'),
    { image: 'https://gazette.example/a.jpg' },
  ],
  [
    'the first real picture for a logo',
    meta('og:image', '/site-logo.png') + under('<img src="/me.jpg" width="40"><img src="/b.jpg">'),
    { image: 'https://gazette.example/b.jpg' },
  ],
  [
    'no picture from a banner or a teaser',
    `<img src="/top.jpg">${under('')}<a href="/news/2"><img src="/c.jpg"></a>`,
    { image: null },
  ],
  [
    'stated categories, once each',
    meta('article:section', 'Sea') + meta('article:tag', 'sea, Boats') + under(''),
    { categories: ['Sea', 'Boats'] },
  ],
  [
    'its own tags alone',
    `${under('<a href="/tags/boats/">#Boats</a>')}<div>${repeat(3, (at) => `<a href="/tags/${at}/">Tag ${at}</a>`)}</div>`,
    { categories: ['Boats'] },
  ],
  [
    'its fields despite broken JSON-LD',
    `<script type="application/ld+json">{"a":</script>${under('')}`,
    { title: 'Ferry returns' },
  ],
])('an article gets %s', (_name, html, values) => {
  expect(valuesOf(html)).toMatchObject(values)
})
