import { expect, test } from 'vitest'
import { purgeExpired, purgeIfDue } from '../../../src/main/scan/retention'
import { DAY_MS } from '../../../src/shared/duration'
import { article, following, listing, reply, savedSource, TEXTS } from '../../support/engine'

async function purgedAfterAYear({ engine }) {
  engine.store.settings.set('retentionDays', 30)
  engine.clock.ms += 365 * DAY_MS
  return purgeExpired(engine)
}

const dated = (title, text) => article(title, text, '<time datetime="2026-03-01">1 March</time>')
const stories = () => ({
  '/': listing(['/news/island-ferry-back', 'Ferry'], ['/news/swing-bridge-vote', 'Bridge']),
  '/news/island-ferry-back': dated('Ferry', TEXTS.ferry),
  '/news/swing-bridge-vote': dated('Bridge', TEXTS.bridge),
})

test('nothing is purged unless the operator has said so', async () => {
  const site = await savedSource(stories(), following())
  await site.scan()
  site.engine.clock.ms += 10_000 * DAY_MS
  await purgeIfDue(site.engine)
  expect(site.titles()).toEqual(['Bridge', 'Ferry'])
})

test('only items past their age go, with their earlier versions', async () => {
  const site = await savedSource(stories(), following())
  await site.scan()
  await site.scan({ '/news/island-ferry-back': dated('Ferry', `${TEXTS.ferry} Fares stay.`) }, { refresh: true })
  const ferry = site.items().find(({ title }) => title === 'Ferry')
  const items = site.engine.store.itemsOf(site.stored().key)
  expect(items.versions(ferry.id)).toHaveLength(1)
  site.engine.clock.ms += 20 * DAY_MS
  await site.scan({ '/': listing(['/market', 'Market']), '/market': article('Market', TEXTS.market) })
  site.engine.store.settings.set('retentionDays', 30)
  site.engine.clock.ms += 20 * DAY_MS
  await purgeIfDue(site.engine)
  expect(site.titles()).toEqual(['Market'])
  expect(site.engine.store.sources.summaries()).toMatchObject([{ items: 1 }])
  expect(items.versions(ferry.id)).toEqual([])
})

test.each([
  ['it is still listed', {}, {}],
  ['everything is read again', {}, { refresh: true }],
  [
    'it is edited and listed under a new headline',
    {
      '/': listing(['/news/island-ferry-back', 'Ferry delayed']),
      '/news/island-ferry-back': dated('Ferry delayed', TEXTS.market),
    },
    {},
  ],
  [
    'it moves to a new address',
    {
      '/': listing(['/2026/ferry', 'Ferry']),
      '/2026/ferry': dated('Ferry', TEXTS.ferry),
      '/news/island-ferry-back': reply(404),
    },
    {},
  ],
])('a purged article does not return when %s', async (_name, changes, options) => {
  const site = await savedSource(stories(), following({ published: 'time' }))
  await site.scan()
  expect(await purgedAfterAYear(site)).toBe(2)
  expect(await site.scan(changes, options)).toMatchObject({ added: 0, state: 'ok' })
  expect(site.items()).toEqual([])
})

test('a message is kept whole while only its text tells it from the next, and does not return once purged', async () => {
  const board = (...texts) => texts.map((text) => `<p class="note">${text}</p>`).join('')
  const site = await savedSource(
    { '/': board(TEXTS.ferry, TEXTS.bridge) },
    { path: ['/'], structure: { items: '.note' } },
  )
  await site.scan()
  await site.scan({ '/': board(TEXTS.ferry) })
  expect(await purgedAfterAYear(site)).toBe(1)
  await site.scan({ '/': board(TEXTS.market, TEXTS.ferry, TEXTS.bridge) }, { refresh: true })
  expect(site.items().map(({ text }) => text)).toEqual([TEXTS.market, TEXTS.ferry])
})

test('the next story at a fixed address is not lost to a purged one', async () => {
  const structure = { title: 'h1', content: '.story' }
  const site = await savedSource({ '/latest': article('Ferry', TEXTS.ferry) }, { path: ['/latest'], structure })
  await site.scan()
  await site.scan({ '/latest': article('Council votes', TEXTS.bridge) })
  expect(await purgedAfterAYear(site)).toBe(1)
  await site.scan({ '/latest': article('Council meets', TEXTS.market) })
  expect(site.items().map(({ text }) => text)).toEqual([TEXTS.market, TEXTS.bridge])
})
