import { expect, test } from 'vitest'
import { browse } from '../../../src/main/scan/browse'
import { sourceOf } from '../../../src/main/scan/sources/catalogue'
import { article, following, listing, reply, savedSource, serveSite, TEXTS } from '../../support/engine'

const DAY_MS = 24 * 60 * 60 * 1000
const unchanging = (body) => (request, response) =>
  request.headers['if-none-match']
    ? reply(304)(request, response)
    : reply(200, { etag: '"1"', 'content-type': 'text/html' }, body)(request, response)
const numbered = (count) => listing(...Array.from({ length: count }, (_, n) => `/n?${n}`))
const byNumber = (request) => article(`Story ${request.url.slice(3)}`)

test('a chain of masks reaches each article once, and gives them in the order of their listings', async () => {
  const pages = {
    '/': '<a href="/s/a/">a</a><A HREF="/s/b/">b</A>',
    '/s/a/': listing('../../n/1', '/n/2'),
    '/s/b/': listing('/n/2', '/n/3'),
    '/n/1': article('One'),
    '/n/2': article('Two'),
    '/n/3': article('Three'),
  }
  const site = await savedSource(pages, { path: ['/', 'href="(/s/\\w+/)"', 'href="([^"]*n/\\d)"'] })
  await site.scan()
  expect(site.items().map(({ title }) => title)).toEqual(['One', 'Two', 'Three'])
  expect(site.timesAsked('/n/2')).toBe(1)
})

test.each([
  ['stops at five pages', {}, 5],
  ['stops at `pages`', { pages: 2 }, 2],
  ['ends when it loops', { pages: 50 }, 7],
])('pagination %s', async (_, paging, count) => {
  const page = (request) => {
    const n = Number(request.url.slice(2))
    return `${listing(`/n?${n}`)}<a rel="next" href="${n === 6 ? '/' : `/?${n + 1}`}">Older</a>`
  }
  const site = await savedSource({ '/': page, '/n': byNumber }, following({}, { next: '[rel=next]', ...paging }))
  expect(await site.scan()).toMatchObject({ added: count, pagesRead: count * 2 })
})

test('a failed article is tried again though its listing is unchanged, and after it has left the listing', async () => {
  const site = await savedSource(
    { '/': unchanging(listing('/n/1', '/n/2')), '/n/1': article('One'), '/n/2': reply(500) },
    following(),
  )
  expect(await site.scan()).toMatchObject({
    state: 'degraded',
    problems: [{ code: 'http-status', message: expect.stringContaining('500') }],
  })
  await site.scan()
  expect([site.timesAsked('/n/1'), site.timesAsked('/n/2')]).toEqual([1, 2])
  expect(await site.scan({ '/': listing('/n/1'), '/n/2': article('Two') })).toMatchObject({ state: 'ok', added: 1 })
})

test('a page that has failed for seven days is given up', async () => {
  const site = await savedSource({ '/': listing('/n/1', '/n/2'), '/n/1': article('One') }, following())
  await site.scan()
  for (const days of [6, 1, 1]) {
    site.engine.clock.ms += days * DAY_MS
    await site.scan({ '/': listing('/n/1') })
  }
  expect([site.timesAsked('/n/2'), site.stored().problems]).toEqual([3, []])
})

test('the sections under an unchanged start page are still read', async () => {
  const pages = { '/': unchanging('<nav><a href="/s">s</a></nav>'), '/s': listing('/n?1'), '/n': byNumber }
  const site = await savedSource(pages, { path: ['/', { css: 'nav a' }, { css: 'li a' }] })
  await site.scan()
  expect(await site.scan({ '/s': listing('/n?2') })).toMatchObject({ state: 'ok', added: 1 })
})

test('a Save has an unchanged page read with the new rules', async () => {
  const site = await savedSource(
    { '/': unchanging('<li>One</li><dd>Two</dd>') },
    { path: ['/'], structure: { items: 'li' } },
  )
  await site.scan()
  await site.save({ path: ['/'], structure: { items: 'li, dd' } })
  expect(await site.scan()).toMatchObject({ added: 1 })
})

test('a server that says “not modified” for ever is asked outright every tenth time', async () => {
  const site = await savedSource({ '/': unchanging(listing('/n?1')), '/n': byNumber }, following())
  const added = [(await site.scan()).added]
  for (let scan = 0; scan < 10; scan++) added.push((await site.scan({ '/': unchanging(listing('/n?2')) })).added)
  expect(added).toEqual([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1])
})

test('past 2,000 pages the rest is read next time, after the news, even if it has left the listing', async () => {
  const site = await savedSource({ '/': numbered(2010), '/n': byNumber }, following())
  expect(await site.scan()).toMatchObject({ state: 'ok', pagesRead: 2000, problems: [{ code: 'page-limit' }] })
  site.requests.length = 0
  expect(await site.scan({ '/': listing('/n?new') })).toMatchObject({ added: 12, problems: [] })
  expect(site.requests.slice(0, 3)).toContain('/n?new')
})

test('a stopped scan keeps what it found, and the next reads only the rest', async () => {
  const site = await savedSource({ '/': numbered(20), '/n': byNumber }, following())
  const stop = new AbortController()
  const onProgress = ({ addedCount }) => addedCount === 5 && stop.abort()
  await expect(site.scan({}, { signal: stop.signal, onProgress })).rejects.toThrow()
  expect(site.items()).toHaveLength(5)
  expect(await site.scan({ '/': listing('/n?0') })).toMatchObject({ added: 15, pagesRead: 16 })
})

test('a document becomes an item from its listing entry, and a picture is a failed page', async () => {
  const pages = {
    '/': '<li><a href="/tides.pdf">Tide table</a> <i>2026-03-05</i></li><li><a href="/map.png">Map</a></li>',
    '/tides.pdf': reply(200, { 'content-type': 'application/pdf', 'content-length': 8 }, '%PDF-1.4'),
    '/map.png': reply(200, { 'content-type': 'image/png' }, 'x'),
  }
  const site = await savedSource(pages, following({}, { entry: { published: 'i' } }))
  expect((await site.scan()).problems).toMatchObject([{ code: 'not-a-page' }])
  const url = `${site.origin}/tides.pdf`
  expect(site.items()).toMatchObject([
    {
      title: 'Tide table',
      link: url,
      published: '2026-03-05T00:00:00Z',
      enclosure: { url, type: 'application/pdf', length: 8 },
    },
  ])
})

test('a split article is one item, and is completed when a part that failed comes back', async () => {
  const first = article('Ferry', TEXTS.ferry, '<a rel="next" href="/n/1/2">2</a>')
  const site = await savedSource(
    { '/': listing('/n/1'), '/n/1': first, '/n/1/2': reply(503) },
    following({ next: '[rel=next]' }),
  )
  expect(await site.scan()).toMatchObject({ state: 'degraded', added: 1 })
  await site.scan({ '/n/1/2': article('Ferry, page 2', TEXTS.bridge, '<a rel="next" href="/n/1">1</a>') })
  expect(site.items()).toMatchObject([{ title: 'Ferry', text: `${TEXTS.ferry}\n\n${TEXTS.bridge}` }])
})

test('what an earlier step read from its entry reaches the items below', async () => {
  const pages = { '/': '<nav><a href="/s">Sport</a></nav>', '/s': listing('/n/1'), '/n/1': article('One') }
  const site = await savedSource(pages, { path: ['/', { css: 'nav a', entry: { categories: 'a' } }, { css: 'li a' }] })
  await site.scan()
  expect(site.items()).toMatchObject([{ categories: ['Sport'] }])
})

test('a filtered item is stored with its reason, is not read again, and takes its place once the filter lets it', async () => {
  const pages = {
    '/': listing('/n/1', '/n/2'),
    '/n/1': article('Sponsored: boats'),
    '/n/2': article('Unsponsored race'),
  }
  const site = await savedSource(pages, following(), { filter: { exclude: ['sponsored'] } })
  await site.scan()
  await site.scan()
  expect([site.titles(), site.timesAsked('/n/1')]).toEqual([['Unsponsored race'], 1])
  expect(site.engine.store.itemsOf(site.stored().key).byKey(`url:${site.origin.slice(7)}/n/1`).hiddenReason).toMatch(
    /excludes “sponsored”/,
  )
  const shown = site.items().length
  await site.save(following(), {})
  expect(await site.scan()).toMatchObject({ added: 0 })
  expect(site.items()).toHaveLength(shown + 1)
})

test('a date that could go either way waits, with a problem, until another of the site’s dates settles it', async () => {
  const dated = (title, date) => article(title, undefined, `<i>${date}</i>`)
  const site = await savedSource(
    { '/': listing('/n/1'), '/n/1': dated('One', '04/03/2026') },
    following({ published: 'i' }),
  )
  expect(await site.scan()).toMatchObject({ state: 'degraded', problems: [{ code: 'date-order' }] })
  expect(site.items()).toMatchObject([{ published: null }])
  expect(await site.scan({ '/': listing('/n/2'), '/n/2': dated('Two', '13/03/2026') })).toMatchObject({ state: 'ok' })
  expect(site.items().map(({ published }) => published.slice(0, 10))).toEqual(['2026-03-13', '2026-03-04'])
})

test('cookies last from scan to scan', async () => {
  const seen = []
  const start = (request, response) => {
    seen.push(request.headers.cookie)
    response.setHeader('set-cookie', 'visit=1')
    return article('One')
  }
  const site = await savedSource({ '/': start }, { path: ['/'] })
  await site.scan()
  await site.scan()
  expect(seen).toEqual([undefined, 'visit=1'])
})

test('a link to another private host is refused and reported, and fails nothing else', async () => {
  const other = await serveSite({ '/n/2': article('Two') }, '127.0.0.2')
  const site = await savedSource({ '/': listing('/n/1', `${other.origin}/n/2`), '/n/1': article('One') }, following())
  expect(await site.scan()).toMatchObject({ added: 1, problems: [{ code: 'private-address' }] })
  expect(other.requests).toEqual([])
})

test.each([
  ['the start page fails', { '/': reply(503) }, following(), 'broken', /503/],
  [
    'a step matches nothing',
    { '/': '<p>New design</p>' },
    following(),
    'broken',
    /Step 1, “css: li a”, matches nothing/,
  ],
  [
    'a step keeps no link',
    { '/': listing('mailto:desk@gazette.example') },
    following(),
    'broken',
    /not a web address \(1\)/,
  ],
  [
    '`items` matches nothing',
    { '/': '<p>x</p>' },
    { path: ['/'], structure: { items: 'li' } },
    'broken',
    /“items” matches nothing/,
  ],
  [
    'a bound is not found',
    { '/': '<main><li>x</li>' },
    { path: ['/'], structure: { begin: '<main>', end: '<!--end-->', items: 'li' } },
    'broken',
    /“end” matches nothing/,
  ],
  [
    'a rule misses',
    { '/': listing('/n/1'), '/n/1': article('One') },
    following({ content: '.gone' }),
    'degraded',
    /“content” rule matched nothing in 1 of 1/,
  ],
  [
    'a date cannot be read',
    { '/': listing('/n/1'), '/n/1': article('One') },
    following({ published: 'h1' }),
    'degraded',
    /“One”, which is not a date/,
  ],
  [
    'times carry no zone',
    { '/': article('2026-03-05 14:30') },
    { path: ['/'], structure: { published: 'h1' } },
    'ok',
    /carry no zone/,
  ],
  [
    'the site asks to wait',
    { '/': listing('/n/1'), '/n/1': reply(429, { 'retry-after': '60' }) },
    following(),
    'throttled',
    /429|wait/,
  ],
  [
    'text is garbled',
    { '/': reply(200, { 'content-type': 'text/html' }, Buffer.from('3c68313ecdeee2fbe920eceef1f2', 'hex')) },
    { path: ['/'] },
    'broken',
    /encoding:/,
  ],
  [
    'a mask backtracks for ever',
    { '/': `${'a'.repeat(70)}!` },
    { path: ['/', '((?:a*)*)b'] },
    'broken',
    /more than 5 s/,
  ],
])('a scan says so when %s', async (_, pages, configurator, state, message) => {
  const site = await savedSource(pages, configurator)
  expect(await site.scan()).toMatchObject({ state, problems: [{ message: expect.stringMatching(message) }] })
})

test('a scan that finds nothing new does not clear a rule’s problem', async () => {
  const site = await savedSource({ '/': listing('/n/1'), '/n/1': article('One') }, following({ content: '.gone' }))
  await site.scan()
  expect(await site.scan()).toMatchObject({ state: 'degraded', problems: [{ code: 'rule-missed' }] })
})

test('Browse stops at its limit, traces each step and stores nothing', async () => {
  const site = await savedSource(
    { '/': `${numbered(50)}${listing('/n?0', 'javascript:go()')}`, '/n': byNumber },
    following(),
  )
  const { items, trace, hasMore, problems } = await browse(site.engine, {
    id: 'site',
    source: sourceOf(site.stored()),
    limit: 3,
  })
  expect([items.map(({ title }) => title), hasMore, problems]).toEqual([['Story 0', 'Story 1', 'Story 2'], true, []])
  expect(trace).toMatchObject([
    {
      label: 'css: li a',
      pagesRead: 1,
      kept: 50,
      dropped: [
        { reason: 'a repeat', count: 1 },
        { reason: 'not a web address', examples: ['javascript:go()'] },
      ],
    },
    { label: 'structure', pagesRead: 3, kept: 3 },
  ])
  expect(site.requests.length).toBeLessThan(10)
  expect([
    site.engine.store.itemsOf(site.stored().key).arrive(0),
    site.engine.store.pagesOf(site.stored().key).pending(),
  ]).toEqual([0, []])
})

test('a link from a section back to the start page is no article', async () => {
  const pages = {
    '/': '<h1>Home</h1><nav><a href="/s">s</a></nav>',
    '/s': listing('/', '/n/1'),
    '/n/1': article('One'),
  }
  const site = await savedSource(pages, { path: ['/', { css: 'nav a' }, { css: 'li a' }] })
  await site.scan()
  expect(site.titles()).toEqual(['One'])
})
