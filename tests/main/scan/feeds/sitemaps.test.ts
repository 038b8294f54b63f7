import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { browse } from '../../../../src/main/scan/browse'
import { Inspector } from '../../../../src/main/scan/discover/inspector'
import { sourceOf } from '../../../../src/main/scan/sources/catalogue'
import { DAY_MS } from '../../../../src/shared/duration'
import { LIMITS } from '../../../../src/shared/limits'
import { reply, savedSource } from '../../../support/engine'
import { articlePage, FULL_TEXT, prose, sitemap, sitemapIndex, withEtag } from '../../../support/feeds'

const hour = (n) => new Date(Date.UTC(2020, 0, 1, n)).toISOString()
const rows = (numbers) => numbers.map((n) => [`/post?n=${n}`, hour(n)])
const post = (request) => {
  const [, n] = request.url.split('=')
  return articlePage(`Post ${n}`, `p${n}x`)
}
const range = (from, count) => Array.from({ length: count }, (_, at) => from + at)
const postsAsked = ({ requests }) =>
  requests.splice(0).flatMap((path) => (path.startsWith('/post') ? Number(path.split('=')[1]) : []))

function withPagesPerScan(count) {
  const { pagesPerScan } = LIMITS
  LIMITS.pagesPerScan = count
  onTestFinished(() => void Object.assign(LIMITS, { pagesPerScan }))
}

const XML = sitemap(rows([1]))
test.each([
  ['a gzip file', { 'content-type': 'application/gzip' }, gzipSync(XML)],
  ['a gzip file called XML', { 'content-type': 'text/xml' }, gzipSync(XML)],
  ['a gzip file with no type', {}, gzipSync(XML)],
  ['an encoding', { 'content-type': 'application/x-gzip', 'content-encoding': 'gzip' }, gzipSync(XML)],
  ['a gzip file in an encoding', { 'content-encoding': 'gzip' }, gzipSync(gzipSync(XML))],
  ['XML called gzip', { 'content-type': 'application/x-gzip' }, XML],
])('reads a sitemap that comes as %s', async (_, headers, body) => {
  const site = await savedSource({ '/feed': reply(200, headers, body), '/post': post }, FULL_TEXT)
  expect([await site.scan(), site.items()]).toMatchObject([{ state: 'ok' }, [{ title: 'Post 1', published: null }]])
})

test('any other gzip file is a document', async () => {
  const table = reply(200, { 'content-type': 'application/gzip' }, gzipSync('tide,height\nhigh,4.2'))
  const site = await savedSource({ '/feed': sitemap([['/tides.csv.gz']]), '/tides.csv.gz': table }, FULL_TEXT)
  await site.scan()
  expect(site.items()).toMatchObject([{ title: 'tides.csv.gz', enclosure: { type: 'application/gzip' } }])
})

test('a gzip file is bounded once unpacked', async () => {
  const body = gzipSync(XML + ' '.repeat(LIMITS.pageBytes))
  const site = await savedSource({ '/feed': reply(200, { 'content-type': 'application/gzip' }, body) }, FULL_TEXT)
  expect(await site.scan()).toMatchObject({ state: 'broken', problems: [{ code: 'too-large' }] })
})

test('nested indexes are followed, circles are not, and pages that only list others are left out', async () => {
  const site = await savedSource(
    {
      '/feed': sitemapIndex([['/inner'], ['/a']]),
      '/inner': sitemapIndex([['/feed'], ['/inner'], ['/b'], ['/a'], ['/empty']]),
      '/a': sitemap([...rows([1, 2]), ['/'], ['/tag/sea']]),
      '/b': sitemap(rows([2, 3])),
      '/empty': sitemap([]),
      '/post': post,
    },
    FULL_TEXT,
  )
  expect(await site.scan()).toMatchObject({ state: 'ok', added: 3, pagesRead: 8, problems: [] })
  const trial = await new Inspector(site.engine).tryRules({
    id: 'site',
    text: site.stored().text,
    chosen: [],
    download: true,
  })
  expect(trial.stages[1].url).toContain('/post?n=')
})

test('a sitemap is asked for only when its date moves, and so is an article', async () => {
  const index = (b) => sitemapIndex([['/a', hour(2)], ['/b', hour(b)], ['/undated']])
  const pages = {
    '/feed': index(4),
    '/a': sitemap(rows([1, 2])),
    '/b': sitemap(rows([3, 4])),
    '/undated': withEtag(sitemap(rows([0]))),
    '/post': post,
  }
  const site = await savedSource(pages, FULL_TEXT)
  await site.scan()
  site.requests.length = 0
  for (const _ of range(0, 11)) expect(await site.scan()).toMatchObject({ state: 'ok', problems: [] })
  expect(new Set(site.requests.splice(0))).toEqual(new Set(['/feed', '/undated']))

  await site.scan({ '/feed': index(9), '/b': sitemap([...rows([3, 5]), ['/post?n=4', hour(9)]]) })
  expect([site.timesAsked('/a'), postsAsked(site).sort()]).toEqual([0, [4, 5]])

  site.engine.clock.ms += 8 * DAY_MS
  expect(await site.scan({ '/a': sitemap(rows([1, 2, 6])) })).toMatchObject({ added: 1 })
})

test('Browse shows an index’s first items without reading all of its sitemaps', async () => {
  const index = sitemapIndex(range(0, 30).map((n) => [`/part?n=${n}`, hour(n)]))
  const part = (request) => sitemap(rows([1, 2].map((n) => Number(request.url.split('=')[1]) * 10 + n)))
  const site = await savedSource({ '/feed': index, '/part': part, '/post': post }, FULL_TEXT)
  const { items } = await browse(site.engine, { id: 'site', source: sourceOf(site.stored()), limit: 2 })
  expect([items.map(({ title }) => title), site.timesAsked('/part?n=0')]).toEqual([['Post 292', 'Post 291'], 0])
})

test('a sitemap that is dated today, with no time, may change again', async () => {
  const site = await savedSource(
    { '/feed': sitemapIndex([['/a', '2026-03-15']]), '/a': sitemap(rows([1])), '/post': post },
    FULL_TEXT,
  )
  await site.scan()
  expect(await site.scan({ '/a': sitemap(rows([1, 2])) })).toMatchObject({ added: 1 })
})

test('a sitemap that failed is asked for again, though its index has not changed', async () => {
  const site = await savedSource(
    { '/feed': withEtag(sitemapIndex([['/a', hour(1)]])), '/a': reply(500), '/post': post },
    FULL_TEXT,
  )
  await site.scan()
  expect(await site.scan({ '/a': XML })).toMatchObject({ added: 1, state: 'ok' })
})

test('the time of a build on every address has nothing read again', async () => {
  const builtAt = (n) => sitemap(range(0, 20).map((each) => [`/post?n=${each}`, hour(n)]))
  const site = await savedSource({ '/feed': builtAt(1), '/post': post }, FULL_TEXT)
  await site.scan()
  expect(await site.scan({ '/feed': builtAt(2) })).toMatchObject({ pagesRead: 1 })
})

test('a wall is told by the addresses, which are all that a sitemap says', async () => {
  const wall = `<html><head><title>Gazette</title></head><body><h1>Gazette</h1>${prose('wall', 2)}`
  const site = await savedSource({ '/feed': sitemap(rows([1, 2, 3])), '/post': wall }, FULL_TEXT)
  expect([await site.scan(), await site.scan({ '/post': post })]).toMatchObject([{ added: 0 }, { added: 3 }])
})

test('a large sitemap is read from its newest, and news goes before the backlog', { timeout: 120_000 }, async () => {
  withPagesPerScan(60)
  // Each sitemap has addresses of every age.
  const numbersOf = (part) => range(0, 1000).map((at) => at * 50 + part)
  const parts = Object.fromEntries(range(0, 50).map((part) => [`/part/${part}`, sitemap(rows(numbersOf(part)))]))
  const index = (moved) =>
    sitemapIndex(range(0, 50).map((part) => [`/part/${part}`, hour(part === moved ? 50_001 : 50_000)]))
  const site = await savedSource({ '/feed': index(), ...parts, '/post': post }, FULL_TEXT)
  expect(await site.scan()).toMatchObject({ state: 'ok', added: 9, problems: [{ code: 'page-limit' }] })
  expect(postsAsked(site).sort()).toEqual(range(49_991, 9))

  const news = sitemap([...rows(numbersOf(7)), ['/post?n=60000']])
  expect(await site.scan({ '/feed': index(7), '/part/7': news })).toMatchObject({ state: 'ok', added: 58 })
  expect(postsAsked(site).sort()).toEqual([...range(49_934, 57), 60_000])
})

test('an index of very many sitemaps is read over several scans', { timeout: 120_000 }, async () => {
  const index = sitemapIndex(range(0, 230).map((n) => [`/part?n=${n}`, hour(n)]))
  const part = (request) => sitemap(rows([Number(request.url.split('=')[1])].filter((n) => n % 100 === 0)))
  const site = await savedSource({ '/feed': withEtag(index), '/part': part, '/post': post }, FULL_TEXT)
  expect([await site.scan(), await site.scan(), await site.scan()]).toMatchObject([
    { added: 2, problems: [{ code: 'page-limit' }] },
    { added: 1, pagesRead: 32, problems: [] },
    { pagesRead: 1, state: 'ok' },
  ])
})
