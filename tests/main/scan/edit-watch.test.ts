import { expect, test } from 'vitest'
import { article, following, listing, reply, savedSource, TEXTS } from '../../support/engine'

const HOUR_MS = 3_600_000
const TEXT = `${TEXTS.ferry} ${TEXTS.bridge} ${TEXTS.market}`
const WALL = 'We and our partners keep cookies on your device. Choose whether you agree before going on. '.repeat(4)

async function watched(page = article('Ferry', TEXT), configurator = following()) {
  const site = await savedSource(
    {
      '/': listing('/n/1'),
      '/n/1': page,
      '/n/2': article('Market', `${TEXTS.market} ${TEXTS.market} ${TEXTS.market}`),
    },
    configurator,
  )
  await site.scan()
  function scanAfter(hours, changes) {
    site.engine.clock.ms += hours * HOUR_MS
    return site.scan(changes)
  }
  return { ...site, scanAfter }
}

test('an article is looked at again after 1, 6, 24 and 72 hours, listed or not, and then never', async () => {
  const site = await watched()
  const hoursAsked = []
  for (const [at, hour] of [0, 0.9, 1, 2, 5, 6, 23, 24, 71, 72, 150, 400].entries()) {
    const before = site.timesAsked('/n/1')
    site.engine.clock.ms = Date.parse('2026-03-15T12:00:00Z') + hour * HOUR_MS
    await site.scan(at === 3 ? { '/': listing('/n/2') } : {})
    if (site.timesAsked('/n/1') > before) hoursAsked.push(hour)
  }
  expect(hoursAsked).toEqual([1, 6, 24, 72])
})

test.each([
  ['a correction', 'Ferry', TEXT.replace('Monday', 'Friday')],
  ['an addition', 'Ferry', `${TEXT} Tickets cost the same.`],
  ['a new headline', 'Island boat is back', TEXT],
  ['a rewrite', 'Ferry', 'Everything reported here earlier has proved mistaken, we regret. '.repeat(5).trim()],
])('%s updates the item', async (_, title, text) => {
  const site = await watched()
  const [id] = site.ids()
  expect(await site.scanAfter(1, { '/n/1': article(title, text) })).toMatchObject({ state: 'ok', added: 0 })
  expect(site.items()).toMatchObject([{ id, title, text }])
})

test.each([
  ['a deletion', reply(404)],
  ['an error', reply(500)],
  ['a redirect to the start page', reply(302, { location: '/' })],
  ['a redirect to another article', reply(302, { location: '/n/2' })],
  ['a wall', article('Your privacy', WALL)],
  ['a wall under the headline', `<h1>Ferry</h1><main><p>${WALL}</p></main>`],
  ['a teaser', article('Ferry', `${TEXTS.ferry} ${TEXTS.bridge} Subscribe.`)],
  ['a notice of removal', article('Not found', 'This story has been removed.')],
])('%s changes nothing and is no fault', async (_, page) => {
  const site = await watched()
  const before = site.items()
  expect(await site.scanAfter(1, { '/n/1': page })).toMatchObject({ state: 'ok', added: 0, problems: [] })
  await site.scanAfter(0)
  expect([site.items(), site.timesAsked('/n/1')]).toEqual([before, 2])
})

test('a look is conditional where the site allows', async () => {
  const tags = []
  const site = await watched((request, response) => {
    tags.push(request.headers['if-none-match'])
    reply(tags.at(-1) ? 304 : 200, { etag: '"1"', 'content-type': 'text/html' }, article('Ferry'))(request, response)
  })
  await site.scanAfter(1)
  await site.scanAfter(5)
  expect(tags).toEqual([undefined, '"1"', '"1"'])
})

test('an unchanged article stays as it is, with what its listing entry gave', async () => {
  const site = await watched(article('Ferry', TEXT), following({ title: undefined }, { entry: { title: 'a' } }))
  await site.scanAfter(1)
  expect([site.timesAsked('/n/1'), site.items()]).toMatchObject([2, [{ title: 'More', updated: null }]])
})

test('an article that was old when it was found is left alone', async () => {
  const site = await watched(article('Ferry', TEXT, '<i>2026-01-05</i>'), following({ published: 'i' }))
  await site.scanAfter(1)
  expect(site.timesAsked('/n/1')).toBe(1)
})

test('a scan looks at 25 at most, and one straight after it at none', async () => {
  const links = Array.from({ length: 30 }, (_, n) => `/n?${n}`)
  const site = await savedSource({ '/': listing(...links), '/n': ({ url }) => article(`Story ${url}`) }, following())
  const pagesRead = []
  for (const hours of [0, 0, 1, 0, 0.1]) {
    site.engine.clock.ms += hours * HOUR_MS
    pagesRead.push((await site.scan()).pagesRead)
  }
  expect(pagesRead).toEqual([31, 1, 26, 1, 6])
})
