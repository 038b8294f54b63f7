import { expect, test } from 'vitest'
import { findRepair } from '../../../../src/main/scan/repair/propose'
import { reply, savedSource, TEXTS } from '../../../support/engine'
import { AS_IT_IS, atom, prose, rss, withEtag } from '../../../support/feeds'

const day = (n, time = '10:00') => `2026-03-${String(n).padStart(2, '0')}T${time}:00Z`
const story = (name, n, more = {}) => ({
  title: `The ${name} story`,
  link: `/2026/${name}`,
  guid: name,
  pubDate: day(n),
  description: TEXTS[name],
  ...more,
})
const stories = (more = () => ({})) =>
  ['market', 'bridge', 'ferry'].map((name, at) => story(name, 3 - at, more(name, at)))
const [MARKET, BRIDGE, FERRY] = stories()
const bare = { link: undefined, guid: undefined, pubDate: undefined }
const alert = (guid, description, more = {}) => ({ title: 'Status', guid, description, ...more })
const forecast = (n, more = {}) => ({
  title: `Forecast for day ${n}`,
  link: '/forecast/4711',
  pubDate: day(n),
  description: `Wind ${n} knots, and rain later in the day.`,
  ...more,
})

// Each row is what the feed holds at successive scans, and how many items that makes.
test.each([
  ['nothing changes', [stories(), stories()], 3],
  ['entries come and go', [[FERRY], [BRIDGE, FERRY], [MARKET], [FERRY, MARKET]], 3],
  ['the guid scheme changes', [stories(), stories((name) => ({ guid: `tag:${name}` }))], 3],
  [
    'guids and texts change at once',
    [stories(), stories((name) => ({ guid: `x${name}`, description: `${TEXTS[name]} More soon.` }))],
    3,
  ],
  [
    'guids and the site’s address change',
    [stories(), stories((name) => ({ guid: `x${name}`, link: `https://new.example/p/${name}-1` }))],
    3,
  ],
  [
    'guids are new on every fetch, with no links',
    [1, 2, 3].map((n) => stories((name) => ({ ...bare, guid: name + n }))),
    3,
  ],
  ['every entry has one guid', [stories(() => ({ guid: 'x' })).slice(1), stories(() => ({ guid: 'x' }))], 3],
  ['one entry at a time has the same guid', [FERRY, BRIDGE, MARKET].map((each) => [{ ...each, guid: 'x' }]), 3],
  [
    'guids count from the top',
    [
      [BRIDGE, FERRY],
      [MARKET, BRIDGE],
    ].map((list) => list.map((each, at) => ({ ...each, ...bare, guid: `n${at}` }))),
    3,
  ],
  [
    'all share one link',
    [stories(() => ({ link: '/2026/news-1' })).slice(2), stories(() => ({ link: '/2026/news-1' }))],
    3,
  ],
  [
    'all share one link and have no guid',
    [stories(() => ({ link: '/news', guid: undefined })), stories(() => ({ link: '/news', guid: undefined }))],
    3,
  ],
  ['one link is each day’s', [[forecast(1, { guid: 'a' })], [forecast(2, { guid: 'b' })]], 2],
  [
    'one title is every alert’s',
    [
      [alert('b', 'Berth 2 is shut'), alert('a', 'All is well')],
      [alert('c', 'Berth 3 is shut'), alert('a', 'All is well')],
    ],
    3,
  ],
  [
    'episodes differ only in their files',
    [
      ['a', 'b'].map(
        (name) =>
          `<title>News</title><link>/show/1</link><guid>${name}</guid><enclosure url="/${name}.mp3" type="audio/mpeg"/>`,
      ),
    ],
    2,
  ],
  ['an entry stands twice', [[FERRY, BRIDGE, FERRY]], 2],
  [
    'an entry is rewritten and moved',
    [stories(), [MARKET, BRIDGE, { ...FERRY, title: 'The ferry story, retold', link: '/2026/retold' }]],
    3,
  ],
  [
    'an edit has a new guid',
    [stories(), [MARKET, BRIDGE, { ...FERRY, guid: 'ferry#2', title: 'The ferry story, retold' }]],
    3,
  ],
])('each entry is one item when %s', async (_, states, count) => {
  const site = await savedSource({}, AS_IT_IS)
  let ids = []
  for (const entries of states) {
    expect(await site.scan({ '/feed': rss(entries) })).toMatchObject({ state: 'ok' })
    expect(site.ids()).toEqual(expect.arrayContaining(ids))
    ids = site.ids()
  }
  expect(ids).toHaveLength(count)
  expect(site.requests.filter((path) => path !== '/robots.txt')).toHaveLength(states.length)
})

test('an edit updates its item, and the date of its last change does not move it', async () => {
  const entry = (title, n) =>
    `<id>a</id><title>${title}</title><updated>${day(n)}</updated><content>${TEXTS.ferry}</content>`
  const site = await savedSource({ '/feed': atom([entry('Ferry', 1)]) }, AS_IT_IS)
  await site.scan()
  await site.scan({ '/feed': atom([entry('The boat is back', 5)]) })
  expect(site.items()).toMatchObject([{ title: 'The boat is back', published: '2026-03-01T10:00:00Z' }])
})

test('dates that are the time of the fetch are fixed at first sight', async () => {
  const at = (n) =>
    rss([1, 2, 3, 4].map((each) => ({ title: `Notice ${each}`, description: `text${each}`, pubDate: day(n, '12:00') })))
  const site = await savedSource({ '/feed': at(15) }, AS_IT_IS)
  await site.scan()
  site.engine.clock.ms = Date.parse(day(17, '12:00'))
  await site.scan({ '/feed': at(17) })
  expect(site.items()).toMatchObject(Array(4).fill({ published: '2026-03-15T12:00:00Z', updated: null }))
})

test('a feed that is empty, shrinks or changes its manner is not broken', async () => {
  const site = await savedSource({}, AS_IT_IS)
  const many = (name, more) => Array.from({ length: 30 }, (_, n) => ({ guid: name + n, ...more(n) }))
  const long = many('a', (n) => ({ title: `Story ${n}`, pubDate: day(1 + (n % 9)), description: prose(`w${n}x`) }))
  for (const entries of [[], long, long.slice(0, 2), [], many('b', (n) => ({ description: `${n}` })), []])
    expect(await site.scan({ '/feed': withEtag(rss(entries)) })).toMatchObject({ state: 'ok' })
  expect(site.items()).toHaveLength(60)
})

test('a page in the feed’s place is a clear problem, and nothing is repaired', async () => {
  const site = await savedSource({ '/feed': rss(stories()) }, AS_IT_IS)
  await site.scan()
  const page =
    '<html><head><link rel="alternate" type="application/rss+xml" href="/rss.xml"></head><body><h1>Hello</h1>'
  expect(await site.scan({ '/feed': page })).toMatchObject({
    state: 'broken',
    problems: [{ code: 'not-a-feed', message: expect.stringContaining(`${site.origin}/rss.xml`) }],
  })
  expect(await site.scan({ '/feed': reply(404) })).toMatchObject({ state: 'broken' })
  await expect(findRepair(site.engine, 'site')).rejects.toThrow('reads a feed')
  expect(new Set(site.requests)).toEqual(new Set(['/robots.txt', '/feed']))

  const ids = site.ids()
  await site.save({ ...AS_IT_IS, path: ['/rss.xml'] })
  expect([await site.scan({ '/rss.xml': rss(stories()) }), site.ids()]).toMatchObject([{ state: 'ok' }, ids])
})

test('a bot check in the feed’s place is named', async () => {
  const wall =
    '<html><head><title>Just a moment...</title></head><body><h1>Checking your browser before accessing the site.</h1><p>Enable JavaScript and cookies to continue</p>'
  const { state, problems } = await (await savedSource({ '/feed': wall }, AS_IT_IS)).scan()
  expect([state, problems[0].code]).toEqual(['broken', 'bot-challenge'])
})

test('a feed that breaks off is asked for in full until it is whole', async () => {
  const whole = rss(stories())
  const site = await savedSource({ '/feed': withEtag(whole.slice(0, -60)) }, AS_IT_IS)
  for (const added of [2, 0])
    expect(await site.scan()).toMatchObject({ added, state: 'degraded', problems: [{ code: 'feed-cut-off' }] })
  expect(await site.scan({ '/feed': withEtag(whole) })).toMatchObject({ added: 1, state: 'ok' })
})
