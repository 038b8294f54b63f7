import { expect, test } from 'vitest'
import { reply, savedSource } from '../../../support/engine'
import { AS_IT_IS, articlePage, atom, FULL_TEXT, prose, rss, withEtag } from '../../../support/feeds'

const NAMES = ['market', 'bridge', 'ferry']
const entry = (name, more = {}) => ({
  title: `The ${name} story`,
  link: `/2026/${name}`,
  guid: name,
  pubDate: `2026-03-0${3 - NAMES.indexOf(name)}T10:00:00Z`,
  description: `About the ${name}…`,
  ...more,
})
const feedOf = (more = () => ({})) => rss(NAMES.map((name) => entry(name, more(name))))
const articles = () =>
  Object.fromEntries(NAMES.map((name) => [`/2026/${name}`, articlePage(`The ${name} story`, name)]))
const isWhole = ({ text }) => text.length > 1000

test('the feed’s values beat the page’s automatic ones, and rules beat both', async () => {
  const head = '<meta name="author" content="Desk"><meta property="og:image" content="/large.jpg">'
  const xml = `<title>Ferry sails</title><link>/2026/ferry</link><author>Ann</author><category>Sea</category><description>Short.</description>
    <pubDate>2026-03-01T10:00:00Z</pubDate><media:thumbnail url="/small.jpg"/><enclosure url="/a.mp3" type="audio/mpeg"/><berth>7</berth>`
  const pages = { '/feed': rss([xml]), '/2026/ferry': articlePage('Ferry sails again', 'ferry', head) }
  const site = await savedSource(pages, { path: ['/feed', { feed: true, entry: { fields: { berth: 'berth' } } }] })
  await site.scan()
  expect(site.items()).toMatchObject([
    {
      title: 'Ferry sails',
      author: 'Ann',
      summary: 'Short.',
      categories: ['Sea'],
      published: '2026-03-01T10:00:00Z',
      image: `${site.origin}/large.jpg`,
      enclosure: { url: `${site.origin}/a.mp3` },
      fields: { berth: '7' },
      text: expect.stringContaining('ferry0'),
    },
  ])
  await site.save({ ...FULL_TEXT, structure: { title: 'h1', author: false } })
  await site.scan({}, { refresh: true })
  expect(site.items()).toMatchObject([{ title: 'Ferry sails again', author: null }])
})

test('ids survive a switch to full text and back, with or without guids', async () => {
  for (const guids of [(name) => ({ guid: name }), () => ({ guid: undefined })]) {
    const site = await savedSource({ '/feed': feedOf(guids), ...articles() }, AS_IT_IS)
    await site.scan()
    const ids = site.ids()
    for (const way of [FULL_TEXT, AS_IT_IS, AS_IT_IS, FULL_TEXT]) {
      await site.save(way)
      expect([await site.scan(), site.ids()]).toMatchObject([{ state: 'ok', added: 0 }, ids])
      expect(site.items().every(isWhole)).toBe(true)
    }
  }
})

test('new guids ask for nothing, and a new address is the same item', async () => {
  const site = await savedSource({ '/feed': feedOf(), ...articles() }, FULL_TEXT)
  await site.scan()
  const ids = site.ids()
  await site.scan({ '/feed': feedOf((name) => ({ guid: name === 'ferry' ? name : `${name}2` })) })
  expect(site.timesAsked('/2026/market')).toBe(1)
  const moved = { title: 'The ferry story, retold', link: '/2026/retold' }
  await site.scan({
    '/feed': feedOf((name) => name === 'ferry' && moved),
    '/2026/retold': articlePage(moved.title, 'boat'),
  })
  expect([site.ids(), site.items().find(({ title }) => title === moved.title).link]).toEqual([
    ids,
    site.origin + moved.link,
  ])
})

test('a changed `updated` has the article read again', async () => {
  const at = (time) =>
    atom([
      `<id>a</id><title>Ferry</title><link href="/2026/ferry"/><published>2025-01-01T09:00:00Z</published><updated>2025-01-01T${time}:00Z</updated>`,
    ])
  const site = await savedSource({ '/feed': at('09:00'), '/2026/ferry': articlePage('Ferry', 'ferry') }, FULL_TEXT)
  await site.scan()
  await site.scan({ '/2026/ferry': articlePage('Ferry', 'ferry').replace('ferry0', 'Corrected') })
  expect(site.timesAsked('/2026/ferry')).toBe(1)
  await site.scan({ '/feed': at('11:00') })
  expect(site.items()).toMatchObject([{ text: expect.stringContaining('Corrected') }])
})

test('an article that fails is tried again after it has left the feed, and keeps the feed’s values', async () => {
  const site = await savedSource({ '/feed': feedOf(), ...articles(), '/2026/ferry': reply(500) }, FULL_TEXT)
  expect(await site.scan()).toMatchObject({ added: 2 })
  expect(await site.scan({ '/feed': rss([]), ...articles() })).toMatchObject({ added: 1, state: 'ok' })
  expect(site.items()[0]).toMatchObject({ title: 'The ferry story', summary: 'About the ferry…' })
})

test('a wall gives no items, though the feed names each link', async () => {
  const wall = `<html><head><title>Gazette</title></head><body><h1>Gazette</h1>${prose('wall', 2)}`
  const walls = Object.fromEntries(NAMES.map((name) => [`/2026/${name}`, wall]))
  const site = await savedSource({ '/feed': feedOf(), ...walls }, FULL_TEXT)
  expect([await site.scan(), site.items()]).toMatchObject([{ added: 0 }, []])
  expect(await site.scan(articles())).toMatchObject({ added: 3 })
})

test.each([
  ['no link', () => ({ link: undefined })],
  ['one link', () => ({ link: '/2026/changes' })],
  ['places on one page', (name) => ({ link: `/2026/changes#${name}` })],
  ['the front page', () => ({ link: '/' })],
])('entries with %s are taken as they are', async (_, more) => {
  const site = await savedSource({ '/feed': withEtag(feedOf(more)) }, FULL_TEXT)
  expect([await site.scan(), await site.scan()]).toMatchObject([
    { state: 'ok', added: 3 },
    { state: 'ok', added: 0 },
  ])
  await site.save(AS_IT_IS)
  expect(await site.scan()).toMatchObject({ added: 0 })
  expect(new Set(site.requests)).toEqual(new Set(['/robots.txt', '/feed']))
})

test('an empty feed is not broken', async () => {
  expect(await (await savedSource({ '/feed': rss([]) }, FULL_TEXT)).scan()).toMatchObject({ state: 'ok', problems: [] })
})

const pathOf = (page) => (page === 0 ? '/feed' : `/feed?page=${page}`)
const WRITERS = {
  Atom: (posts, next) =>
    atom(
      posts.map(
        ({ n, date }) => `<id>${n}</id><title>Post ${n}</title><link href="/post/${n}"/><published>${date}</published>`,
      ),
      next ? `<link rel="next" href="${next}"/>` : '',
    ),
  'JSON Feed': (posts, next_url) =>
    JSON.stringify({
      version: 'https://jsonfeed.org/version/1',
      next_url,
      items: posts.map(({ n, date }) => ({ id: n, title: `Post ${n}`, url: `/post/${n}`, date_published: date })),
    }),
}

/** The newest first, five to a page. */
function paged(write, count) {
  const posts = Array.from({ length: count }, (_, at) => count - at).map((n) => ({
    n,
    date: new Date(Date.UTC(2026, 0, n)).toISOString(),
  }))
  const pages = Object.fromEntries(posts.map(({ n }) => [`/post/${n}`, articlePage(`Post ${n}`, `p${n}x`)]))
  for (let page = 0; page * 5 < count; page++)
    pages[pathOf(page)] = withEtag(
      write(posts.slice(page * 5, page * 5 + 5), (page + 1) * 5 < count ? pathOf(page + 1) : undefined) +
        ' '.repeat(count),
    )
  return pages
}

test.each(
  Object.keys(WRITERS).flatMap((format) => [
    [format, 'as it is', AS_IT_IS],
    [format, 'in full', FULL_TEXT],
  ]),
)('%s %s pages back over a gap, and past a page that fails at first', async (format, _, way) => {
  const site = await savedSource(paged(WRITERS[format], 20), way)
  expect([await site.scan(), site.timesAsked(pathOf(1))]).toMatchObject([{ added: 5, problems: [] }, 0])
  await site.scan({ ...paged(WRITERS[format], 37), [pathOf(2)]: reply(500) })
  expect(await site.scan(paged(WRITERS[format], 37))).toMatchObject({ state: 'ok', problems: [] })
  expect(site.titles()).toEqual(Array.from({ length: 22 }, (_, at) => `Post ${16 + at}`))
})
