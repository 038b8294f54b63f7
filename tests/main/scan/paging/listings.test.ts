import { describe, expect, test } from 'vitest'
import { article, following, listing, reply, savedSource } from '../../../support/engine'

const DAY_MS = 24 * 60 * 60 * 1000
const NOON_MS = Date.parse('2026-03-15T12:00:00Z')
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at)
const codes = ({ problems }) => problems.map(({ code }) => code)

/** A site whose stories 1 to `newest` are listed newest first. A test changes it through the returned `site`. */
async function pagedSource(shape, { newest = 40, size = 4, paging = { pages: 1 }, ...rest } = {}) {
  const site = { newest, folder: 'n', pins: [], firstPins: [], failing: {}, headline: (n) => `Story ${n}`, ...rest }
  const dateOf = (n) => (site.dayOf ? `<time>${new Date(NOON_MS + site.dayOf(n) * DAY_MS).toISOString()}</time>` : '')
  const entry = (n) =>
    shape === 'messages'
      ? `<li><b>Story ${n}</b><p>Word${n} and word${n}b.</p>${dateOf(n)}</li>`
      : listing([`/${site.folder}?${n}`, site.headline(n)])
  function page(request, response) {
    const number = Number(request.url.split('?')[1] ?? 1)
    if (site.failing[number]) return site.failing[number](request, response)
    const all = site.order?.(range(1, site.newest)) ?? range(1, site.newest).reverse()
    const shown = [
      ...site.pins,
      ...(number === 1 ? site.firstPins : []),
      ...all.slice((number - 1) * size, number * size),
    ]
    const next = number * size < all.length ? `<a rel="next" href="/s?${number + 1}">Older</a>` : ''
    return `<ul>${[...new Set(shown)].map(entry).join('')}</ul>${next}`
  }
  function story({ url }) {
    const n = Number(url.split('?')[1])
    return article(`Story ${n}`, `Word${n} and word${n}b.`, dateOf(n))
  }
  const next = paging && { next: '[rel=next]', ...paging }
  const configurator = {
    links: { ...following(), path: ['/s', { css: 'li a', ...next }] },
    sections: { ...following(), path: ['/', { css: 'nav a' }, { css: 'li a', ...next }] },
    messages: { path: ['/s'], structure: { items: 'li', title: 'b', content: 'p', ...next } },
  }[shape]
  const pages = { '/': '<nav><a href="/s">News</a></nav>', '/s': page, '/n': story, '/moved': story }
  const source = await savedSource(pages, configurator)
  const first = await source.scan()
  return {
    ...source,
    site,
    first,
    configurator,
    numbers: () =>
      source
        .items()
        .map(({ title }) => Number(title.slice(6)))
        .sort((a, b) => a - b),
    async scanAfter(changes, options) {
      Object.assign(site, changes)
      source.requests.length = 0
      const result = await source.scan({}, options)
      return { ...result, listingCount: source.requests.filter((url) => url.startsWith('/s')).length }
    },
  }
}

describe.each(['links', 'sections', 'messages'])('paging through %s', (shape) => {
  test('a first scan is no gap, and nothing new costs no further page', async () => {
    const source = await pagedSource(shape, { paging: { pages: 2 } })
    expect(source.first).toMatchObject({ added: 8, problems: [] })
    expect(await source.scanAfter({})).toMatchObject({ added: 0, listingCount: 2, problems: [] })
  })

  test.each([
    ['one new item', {}, 1, 2],
    ['a page of them', {}, 4, 2],
    ['a long gap', {}, 22, 7],
    ['an item pinned to every page', { pins: [2] }, 22, 7],
    ['a first page that is mostly pins', { firstPins: [1, 2, 3, 4, 5, 6] }, 22, 7],
    ['two usual pages', { paging: { pages: 2 } }, 22, 7],
    ['one item a page', { size: 1 }, 5, 6],
  ])('%s: all that is new is read, and none of the archive', async (_, layout, count, listingCount) => {
    const source = await pagedSource(shape, layout)
    const before = source.numbers()
    expect(await source.scanAfter({ newest: 40 + count })).toMatchObject({ listingCount, problems: [] })
    expect(source.numbers()).toEqual([...before, ...range(41, 40 + count)])
    expect(await source.scanAfter({ newest: 41 + count })).toMatchObject({ added: 1, problems: [] })
  })

  test('an old item that was bumped into the gap does not end the paging', async () => {
    const source = await pagedSource(shape)
    const order = (all) =>
      all
        .filter((n) => n !== 39)
        .reverse()
        .toSpliced(6, 0, 39)
    await source.scanAfter({ newest: 60, order })
    expect(source.numbers()).toEqual(range(37, 60))
  })

  test('a page that fails leaves the gap open, says so, and a later scan closes it', async () => {
    const source = await pagedSource(shape)
    const failed = await source.scanAfter({ newest: 60, failing: { 3: reply(500) } })
    expect(failed).toMatchObject({ added: 8, problems: [{ code: 'gap', message: expect.stringContaining('500') }] })
    expect(await source.scanAfter({ newest: 66, failing: {} })).toMatchObject({ state: 'ok', problems: [] })
    expect(source.numbers()).toEqual(range(37, 66))
  })

  test('a gap is closed after a scan that was stopped in it, whatever year the site says it is', async () => {
    const source = await pagedSource(shape, { dayOf: (n) => n - 1000 })
    const stop = new AbortController()
    const stopping = source.scanAfter({ newest: 70, failing: { 5: () => stop.abort() } }, { signal: stop.signal })
    await expect(stopping).rejects.toThrow()
    await source.scanAfter({ newest: 75, failing: {} })
    expect(source.numbers()).toEqual(range(37, 75))
  })

  test('a listing with no `next` that has turned over wholly says so for a day', async () => {
    const source = await pagedSource(shape, { paging: null, pins: [1] })
    expect(codes(await source.scanAfter({ newest: 43 }))).toEqual([])
    expect(codes(await source.scanAfter({ newest: 50 }))).toEqual(['possible-gap'])
    expect(await source.scanAfter({})).toMatchObject({ state: 'ok', problems: [{ code: 'possible-gap' }] })
    source.engine.clock.ms += DAY_MS
    expect(codes(await source.scanAfter({}))).toEqual([])
  })
})

test.each(['links', 'messages'])(
  'paging through %s ends at 50 pages, says so, and does not try again',
  async (shape) => {
    const source = await pagedSource(shape, { size: 1 })
    expect(await source.scanAfter({ newest: 100 })).toMatchObject({
      added: 50,
      listingCount: 50,
      problems: [{ code: 'gap', message: expect.stringContaining('50 pages') }],
    })
    expect(await source.scanAfter({})).toMatchObject({ added: 0, listingCount: 1 })
  },
)

test('a gap that stays open for seven days is given up', async () => {
  const source = await pagedSource('links')
  await source.scanAfter({ newest: 60, failing: { 3: reply(500) } })
  source.engine.clock.ms += 7 * DAY_MS
  expect(await source.scanAfter({})).toMatchObject({ listingCount: 3, problems: [{ code: 'gap' }] })
  expect(await source.scanAfter({})).toMatchObject({ listingCount: 1 })
})

test.each([404, 500])('a %i past `pages` is no fault while there is no gap', async (status) => {
  const source = await pagedSource('links', { failing: { 2: reply(status) } })
  expect(await source.scanAfter({ newest: 41 })).toMatchObject({ state: 'ok', added: 1, problems: [] })
})

test('a section that has left the start page still has its gap closed', async () => {
  const source = await pagedSource('sections')
  await source.scanAfter({ newest: 60, failing: { 3: reply(500) } })
  source.site.failing = {}
  await source.scan({ '/': '<nav><a href="/other">Other</a></nav>', '/other': listing('/n?60') })
  expect(source.numbers()).toEqual(range(37, 60))
})

test('a new item in the place of a deleted one pushes nothing, and opens no archive', async () => {
  const source = await pagedSource('links', { size: 8 })
  const order = (all) => all.filter((n) => n !== 40).reverse()
  expect(await source.scanAfter({ newest: 41, order })).toMatchObject({ added: 1, listingCount: 2, problems: [] })
})

test('a thread that has grown past `pages` is read to its end', async () => {
  const source = await pagedSource('messages', { newest: 6, paging: { pages: 2 }, order: (all) => all })
  await source.scanAfter({ newest: 21 })
  expect(source.numbers()).toEqual(range(1, 21))
})

test.each([
  ['their headlines', {}, 1],
  ['their articles', { headline: () => 'More' }, 2],
])('links at new addresses are known by %s, and the archive stays unread', async (_, layout, listingCount) => {
  const source = await pagedSource('links', layout)
  expect(await source.scanAfter({ folder: 'moved' })).toMatchObject({ added: 0, listingCount, problems: [] })
})

test('a listing that shows other, old articles is not paged through', async () => {
  const source = await pagedSource('links', { dayOf: (n) => n - 41 })
  expect(await source.scanAfter({ order: (all) => all })).toMatchObject({ added: 4, listingCount: 2, problems: [] })
})

test.each([
  ['is no reason to page back', {}, 4],
  ['still closes a gap that dates prove', { dayOf: (n) => n - 61 }, 20],
])('a changed step %s', async (_, layout, added) => {
  const source = await pagedSource('links', layout)
  await source.save({ ...source.configurator, path: ['/s', { css: 'ul a', next: '[rel=next]', pages: 1 }] })
  expect(await source.scanAfter({ newest: 60 })).toMatchObject({ added, problems: [] })
})

test('every tenth request for each listing is unconditional, whenever it was first seen and whatever it answers', async () => {
  const asked = { '/a': '', '/b': '' }
  const section = (status) => (request, response) => {
    const isConditional = !!request.headers['if-none-match']
    asked[request.url] += isConditional ? '?' : '!'
    reply(isConditional ? status : 200, { etag: '"1"', 'content-type': 'text/html' }, listing('/n'))(request, response)
  }
  const pages = { '/a': section(304), '/b': section(200), '/n': article('One') }
  const source = await savedSource(pages, { path: ['/', { css: 'li a' }, { css: 'li a' }] })
  for (let scan = 0; scan < 24; scan++) await source.scan({ '/': scan % 2 ? listing('/a', '/b') : listing('/a') })
  expect(asked).toEqual({ '/a': '!?????????!?????????!???', '/b': '!?????????!?' })
})
