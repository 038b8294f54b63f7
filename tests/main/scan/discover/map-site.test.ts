import { SaxesParser } from 'saxes'
import { expect, onTestFinished, test } from 'vitest'
import { startDemoSite } from '../../../../src/main/demo/site'
import { writeTemplateLibrary } from '../../../../src/main/publish/template-library'
import { browse } from '../../../../src/main/scan/browse'
import { mapSite } from '../../../../src/main/scan/discover/map-site'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { reply, serveSite, testEngine } from '../../../support/engine'
import { serve } from '../../../support/serve'

const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">Link</a>`).join(' ')
const range = (count) => Array.from({ length: count }, (_, at) => at)
const pathOf = (url) => url.replace(/^http:\/\/[^/]+/, '')

async function mapped(pages, { start = '/', ...options } = {}) {
  const engine = await testEngine()
  const site = typeof pages === 'function' ? await serve(pages) : await serveSite(pages)
  const map = await mapSite(engine, { url: site.origin + start, ...options })
  const membersOf = ({ id }) => map.tree.filter(({ group }) => group === id).map(({ url }) => pathOf(url))
  const groupOf = (path) => map.groups.find((group) => membersOf(group).includes(path))
  const edges = map.tree.map(
    ({ url, parent }) => `${parent === null ? '' : pathOf(map.tree[parent].url)}>${pathOf(url)}`,
  )
  return { engine, map, edges, membersOf, groupOf, asked: site.requests.filter((path) => path !== '/robots.txt') }
}

const itemsOf = async (engine, { path, structure }) => {
  const source = sourceOrThrow(JSON.stringify({ configurators: [{ path, structure }] }))
  return browse(engine, { id: 'group', source, limit: 100 })
}

test('the walk is breadth first, reads each page once and survives cycles', async () => {
  const { edges, asked } = await mapped({
    '/': links('/a', '/b', '/a/#top', '/index.html'),
    '/a': links('/c', '/b', '/'),
    '/b': links('/a?utm_source=b', '/d'),
    '/c': links('/a', '/d'),
    '/d': links('/c'),
  })
  expect(edges).toEqual(['>/', '/>/a', '/>/b', '/a>/c', '/b>/d'])
  expect(asked).toHaveLength(5)
})

test('pruned links are counted and never asked for', async () => {
  const start = links('mailto:desk@news.example', 'http://127.0.0.2:1/', 'a.jpg', '/logout', '/', 'a', 'b')
  const pages = { '/blog/': start, '/blog/a': `<nav>${links('b')}</nav>`, '/blog/b': 'B' }
  const { map, asked } = await mapped(pages, { start: '/blog/' })
  expect(asked.sort()).toEqual(Object.keys(pages))
  expect(map.pruned).toEqual({ 'not-http': 1, 'other-site': 1, media: 1, action: 1, trap: 0, upward: 1, navigation: 1 })
})

test('redirects fold into their targets, and bad pages fail alone', async () => {
  const { map, edges } = await mapped({
    '/': links('/old', '/new', '/gone', '/loop', '/broken', '/cut', '/picture', '/home'),
    '/old': reply(301, { location: '/new' }),
    '/new': 'New',
    '/loop': reply(302, { location: '/loop' }),
    '/broken': reply(500),
    '/cut': (_, response) =>
      void response.writeHead(200, { 'content-length': 99 }).write('<p>', () => response.destroy()),
    '/picture': reply(200, { 'content-type': 'image/png' }, 'x'),
    '/home': reply(302, { location: '/' }),
  })
  expect(edges).toEqual(['>/', '/>/old', '/>/gone', '/>/loop', '/>/broken', '/>/cut'])
  expect(map.tree.map(({ state }) => state)).toEqual(['read', 'read', 'failed', 'failed', 'failed', 'failed'])
  expect(map.tree[2]).toMatchObject({ group: null, problem: { code: 'http-status' } })
})

test.each([
  ['a calendar', (url) => links(`/calendar?month=${Number(url.match(/\d+/) ?? 0) + 1}`), 11],
  ['a relative link that answers at any depth', () => links('more/'), 3],
])('%s ends the walk early', async (_name, pageAt, count) => {
  const { asked, map } = await mapped((request, response) =>
    response.setHeader('content-type', 'text/html').end(pageAt(request.url)),
  )
  expect([asked.length, map.pruned.trap]).toEqual([count, 1])
})

test('one shape of address does not use up the limit', async () => {
  const pages = {
    '/': links(...range(50).map((day) => `/day/${day}`), '/news/'),
    '/news/': links('/news/a'),
    '/news/a': 'A',
  }
  const { asked } = await mapped(pages, { pages: 12 })
  expect([asked.length, asked.includes('/news/a')]).toEqual([12, true])
})

test('a request for a pause ends the walk with what it has', async () => {
  const pages = { '/': links(...range(30).map((at) => `/n/${at}`)), '/n/0': reply(429, { 'retry-after': '3600' }) }
  const { map, asked } = await mapped(pages)
  expect(map.problems).toMatchObject([{ code: 'throttled' }])
  expect(asked.length).toBeLessThan(8)
})

test.each([
  ['a missing start page', '/none', 'http-status'],
  ['a picture', '/picture', 'not-a-page'],
])('%s fails the map', async (_name, start, code) => {
  const pages = { '/picture': reply(200, { 'content-type': 'image/png' }, 'x') }
  await expect(mapped(pages, { start })).rejects.toMatchObject({ problem: { code } })
})

test('a cancelled walk asks for no more pages', async () => {
  const [engine, site] = [await testEngine(), await serveSite({ '/': links(...range(50).map((at) => `/n/${at}`)) })]
  const cancel = new AbortController()
  const onProgress = ({ done }) => done === 2 && cancel.abort()
  await expect(mapSite(engine, { url: site.origin, signal: cancel.signal, onProgress })).rejects.toThrow(/abort/)
  expect(site.requests.length).toBeLessThan(9)
})

const SHIPS = 'albatross bittern curlew dunlin eider fulmar gannet heron ibis jaeger knot lapwing'.split(' ')
const STORIES = SHIPS.map((ship) => `/${ship}-comes-home/`)
const INFO = ['/about/', '/terms/', '/contact/']
const framed = (main) =>
  `<header class="top"><nav>${links(...INFO)}</nav></header>${main}<footer class="end">Ours</footer>`
const teasers = (ships) =>
  framed(
    `<main class="river">${ships
      .map(
        (
          ship,
        ) => `<div class="teaser"><h2 class="headline"><a href="/${ship}-comes-home/">The ${ship} comes home at last</a></h2>
        <span class="when">3 March 2026</span><p class="lead">The ${ship} is back.</p></div>`,
      )
      .join('')}</main>`,
  )
const story = (ship, at) =>
  `<title>The ${ship} comes home</title>${framed(`<article class="post"><h1 class="title">The ${ship} comes home</h1>
  <div class="meta"><time datetime="2026-03-${10 + at}">March ${10 + at}</time></div><div class="text">${range(5)
    .map(
      (nth) => `<p>On day ${nth} the ${ship} passed the light, and her crew, tired but well, sang all the way in.</p>`,
    )
    .join('')}</div></article>`)}`
const FLAT_SITE = {
  '/': teasers(SHIPS),
  ...Object.fromEntries(SHIPS.map((ship, at) => [STORIES[at], story(ship, at)])),
  ...Object.fromEntries(
    INFO.map((path) => [path, framed(`<section class="info"><h1>${path}</h1><p>Ask us.</p></section>`)]),
  ),
}

test.each([
  ['all are read', 200, 12],
  ['most are only seen', 8, 4],
])('flat addresses separate where %s', async (_name, pages, readCount) => {
  const { engine, map, groupOf, membersOf } = await mapped(FLAT_SITE, { pages })
  const [articles] = map.groups
  expect(membersOf(articles)).toEqual(STORIES)
  expect(articles).toMatchObject({ kind: 'article', size: 12, readCount, interLinkDegree: 0 })
  expect(groupOf('/about/')).toMatchObject({ kind: 'other', size: 3, interLinkDegree: 1 })
  expect(groupOf('/').kind).toBe('listing')
  expect(map.links).toContainEqual({ from: groupOf('/').id, to: articles.id, count: 12 })
  for (const group of [articles, groupOf('/')]) expect((await itemsOf(engine, group)).items).toHaveLength(12)
})

test('a path leads through the listings where the start page does not link to the articles', async () => {
  const sections = { '/fleet/east/': teasers(SHIPS.slice(0, 6)), '/fleet/west/': teasers(SHIPS.slice(6)) }
  const { engine, map } = await mapped({ ...FLAT_SITE, ...sections, '/': framed(links(...Object.keys(sections))) })
  expect(map.groups[0].path.slice(1)).toEqual([{ links: '/fleet/[^/]+/$' }, { links: map.groups[0].mask }])
  expect((await itemsOf(engine, map.groups[0])).items).toHaveLength(12)
})

test('the demo’s articles are one group, whose path and structure make a feed', async () => {
  const [engine, demo] = [await testEngine(), await startDemoSite({ port: 0 })]
  onTestFinished(demo.close)
  const [articles] = (await mapSite(engine, { url: demo.origin })).groups
  expect(articles).toMatchObject({ kind: 'article', mask: String.raw`/\d{4}/\d\d/[^/?#]+$` })
  const { items, problems } = await itemsOf(engine, articles)
  expect([items.length, problems]).toEqual([30, []])
  expect(items.filter(({ text, published }) => !published || /Share this story|Crooked Oar/.test(text))).toEqual([])
})

test('the template library is well-formed XML, in which a site’s text stays text', async () => {
  const pages = Object.entries(FLAT_SITE).map(([path, html]) => [
    path,
    html.replace('Ours', '&lt;/constant> &amp; "\u0001'),
  ])
  const { map } = await mapped(Object.fromEntries(pages))
  const [tags, texts, parser] = [[], [], new SaxesParser()]
  parser.on('opentag', (tag) => tags.push(tag))
  parser.on('text', (text) => texts.push(text))
  parser.write(writeTemplateLibrary(map)).close()
  const groups = tags.filter(({ name }) => name === 'group')
  expect(groups.map(({ attributes }) => attributes.kind)).toEqual(map.groups.map(({ kind }) => kind))
  expect(texts).toEqual(expect.arrayContaining(['</constant> & "', map.groups[0].mask, map.groups[0].structure.title]))
})
