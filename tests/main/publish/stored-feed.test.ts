import { expect, test } from 'vitest'
import { StoredFeed } from '../../../src/main/publish/stored-feed'
import { savedSource } from '../../support/engine'

const BOARD = { path: ['/'], structure: { items: 'li', title: 'a', published: 'i' } }
const row = (n, date = '') => `<li><a href="/n/${n}">${n}</a><i>${date}</i></li>`
const rows = (from, count) => Array.from({ length: count }, (_, n) => row(from + n)).join('')
const feedOf = (site, query = {}, scope = { source: site.stored().key }) =>
  new StoredFeed(site.engine.store, scope, query)

test('a feed holds the last 200 items, and no fewer than the last scan added', async () => {
  const site = await savedSource({ '/': rows(0, 250) }, BOARD)
  await site.scan()
  expect([feedOf(site).items().length, feedOf(site, {}, { all: true }).items().length]).toEqual([250, 250])
  await site.scan({ '/': rows(250, 1) })
  expect(feedOf(site).items()).toHaveLength(200)
})

test('items go by arrival, so a back-dated one comes first; within a scan they go by date', async () => {
  const site = await savedSource({ '/': row(1, '2026-03-01') + row(2, '2026-03-02') }, BOARD)
  await site.scan()
  await site.scan({ '/': row(3, '1999-01-01') })
  expect(
    feedOf(site)
      .items()
      .map(({ title }) => title),
  ).toEqual(['3', '2', '1'])
})

test('following each page’s next address gives every item once', async () => {
  const site = await savedSource({ '/': rows(0, 25) }, BOARD)
  await site.scan()
  const ids = []
  let after: string | undefined
  do {
    const page = JSON.parse([...feedOf(site, { limit: 10, after }).write('json', 'http://127.0.0.1').chunks].join(''))
    ids.push(...page.items.map(({ id }) => id))
    after = page.next_url && new URL(page.next_url).searchParams.get('after')
  } while (after)
  expect(ids).toEqual(site.items().map(({ id }) => id))
})

test('a feed’s version changes with an edit, and not with a scan that finds nothing', async () => {
  const site = await savedSource({ '/': row(1) }, BOARD)
  const versions = []
  for (const page of [row(1), row(1), row(1, '2026-03-01')]) {
    await site.scan({ '/': page })
    versions.push(feedOf(site).version)
  }
  expect([versions[1] === versions[0], versions[2] === versions[0]]).toEqual([true, false])
})
