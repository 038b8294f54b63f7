import { expect, onTestFinished, test, vi } from 'vitest'
import { Scanner } from '../../../src/main/scan/scanner'
import { findSource, saveDraft } from '../../../src/main/scan/sources/catalogue'
import {
  article,
  following,
  listing,
  reply,
  savedSource,
  serveSite,
  sourceText,
  testEngine,
} from '../../support/engine'

const MINUTE_MS = 60_000
const range = (count) => Array.from({ length: count }, (_, n) => n)
const numbered = (first, count) => listing(...range(count).map((n) => `/n?${first + count - n}`))
const byNumber = ({ url }) => article(`Story ${url.slice(3)}`)
const neverEnding = (_, response) => void response.writeHead(200, { 'content-type': 'text/html' }).write('<p>')

async function scannerOf(options) {
  const engine = await testEngine(options)
  const results = []
  const scanner = new Scanner(engine, (result) => results.push(result))
  onTestFinished(() => scanner.close())
  async function add(id, { origin }, configurator = { path: ['/'] }, settings = {}) {
    await saveDraft(engine, { id, text: sourceText(origin, configurator, settings), baseRevision: null })
    return findSource(engine.store, id)
  }
  /** Polls once, and gives the ids of the sources that were then scanned. */
  async function poll() {
    scanner.scanDue()
    await vi.waitFor(() => expect(scanner.progress()).toEqual([]), 30_000)
    return results.splice(0).map(({ id }) => id)
  }
  const waitMinutes = (id) => (findSource(engine.store, id).nextScanMs - engine.clock.ms) / MINUTE_MS
  return { engine, scanner, add, poll, waitMinutes }
}

test('a source is scanned when its stored time comes, and once after a long sleep', async () => {
  const { engine, add, poll } = await scannerOf()
  await add('a', await serveSite({ '/': article('One') }), undefined, { every: '1h' })
  const polls = []
  for (const minutes of [0, 50, 20, 10_000, 0]) {
    engine.clock.ms += minutes * MINUTE_MS
    polls.push(await poll())
  }
  expect(polls).toEqual([['a'], [], ['a'], ['a'], []])
})

test('sources that are added at once, or overdue after a sleep, start ten at a poll, the most frequent first', async () => {
  const { engine, add, poll, waitMinutes } = await scannerOf()
  const site = await serveSite({ '/': article('One') })
  for (const n of range(25)) await add(`s${n}`, site, undefined, { every: n === 20 ? '5m' : '1h' })
  expect([await poll(), await poll(), await poll()].map(({ length }) => length)).toEqual([10, 10, 5])
  expect(new Set(range(25).map((n) => waitMinutes(`s${n}`))).size).toBeGreaterThan(20)
  engine.clock.ms += 600 * MINUTE_MS
  const afterSleep = await poll()
  expect([afterSleep.length, afterSleep.includes('s20')]).toEqual([10, true])
})

test('sources that fall due on time all start', async () => {
  const { engine, add, poll } = await scannerOf()
  const site = await serveSite({ '/': article('One') })
  for (const n of range(12)) await add(`s${n}`, site, undefined, { every: '0 * * * *' })
  await poll()
  await poll()
  engine.clock.ms += 60 * MINUTE_MS
  expect(await poll()).toHaveLength(12)
})

test('a pause of the schedule is stored, is apart from a source’s own, and lets the operator scan', async () => {
  const { engine, scanner, add, poll } = await scannerOf()
  const site = await serveSite({ '/': article('One') })
  const [, own, asked] = [await add('a', site), await add('own', site), await add('asked', site)]
  engine.store.sources.setPaused(own.key, true)
  scanner.setPaused(true)
  expect([await poll(), (await scannerOf({ folder: engine.folder })).scanner.isPaused]).toEqual([[], true])
  await scanner.scan(asked)
  scanner.setPaused(false)
  expect(await poll()).toEqual(['asked', 'a'])
})

test('a pause also stops the scans that are in line', async () => {
  const { scanner, add, poll } = await scannerOf()
  const site = await serveSite({ '/': article('One') })
  for (const n of range(10)) await add(`s${n}`, site)
  scanner.scanDue()
  scanner.setPaused(true)
  expect([await poll(), site.requests]).toEqual([[], []])
})

test('Stop lets the sources that have yet to start skip their turn too, in batches between which none starts', async () => {
  const { engine, scanner, add, poll } = await scannerOf()
  const site = await serveSite({ '/': neverEnding })
  for (const n of range(50)) await add(`s${n}`, site)
  const dueCount = () => engine.store.schedule.due(engine.clock.ms).length
  scanner.scanDue()
  const stopped = scanner.skipAll()
  scanner.scanDue()
  expect([dueCount(), scanner.progress().length]).toEqual([30, 10])
  await stopped
  expect([dueCount(), await poll(), await poll()]).toEqual([0, [], []])
})

test.each([
  ['dripping servers', 20, 1, { '/': neverEnding }],
  ['sites with a Crawl-delay', 20, 1, { '/robots.txt': 'User-agent: *\nCrawl-delay: 59', '/': listing('/n?1') }],
  ['a hundred sources on one slow site', 1, 100, { '/': neverEnding }],
])('%s delay no other site', async (_, siteCount, sourceCount, pages) => {
  const { scanner, add } = await scannerOf()
  const slow = []
  for (const n of range(siteCount)) {
    const site = await serveSite(pages)
    for (const m of range(sourceCount))
      slow.push(await add(`s${n}-${m}`, site, following(), { request: { timeout: '5m' } }))
  }
  const quick = await add('quick', await serveSite({ '/': article('One') }))
  for (const source of slow) void scanner.scan(source)
  expect(await scanner.scan(quick)).toMatchObject({ added: 1 })
  expect(scanner.progress()).toHaveLength(slow.length)
})

test('a site’s sources share its two requests', async () => {
  const { scanner, add } = await scannerOf()
  const open = []
  let mostOpen = 0
  function answerOpen() {
    for (const response of open.splice(0)) response.end(article('One'))
  }
  // A reply waits for a second request, and then long enough for a third to show.
  function page(_, response) {
    mostOpen = Math.max(mostOpen, open.push(response.writeHead(200, { 'content-type': 'text/html' })))
    if (mostOpen >= 2) setTimeout(answerOpen, 100)
  }
  const site = await serveSite({ '/': page })
  const sources = await Promise.all(range(6).map((n) => add(`s${n}`, site)))
  await Promise.all(sources.map((source) => scanner.scan(source)))
  expect(mostOpen).toBe(2)
})

test('a 429 holds every source of its site until the time that it names, and no other site', async () => {
  const { engine, scanner, add, waitMinutes } = await scannerOf()
  const site = await serveSite({ '/busy': reply(429, { 'retry-after': '7200' }), '/': article('One') })
  const sources = [
    await add('busy', site, { path: ['/busy'] }),
    await add('daily', site, undefined, { every: '1d' }),
    await add('other', await serveSite({ '/': article('One') })),
  ]
  const states = []
  for (const source of sources) states.push((await scanner.scan(source)).state)
  expect([states, site.requests]).toEqual([
    ['throttled', 'throttled', 'ok'],
    ['/robots.txt', '/busy'],
  ])
  expect(['busy', 'daily'].map((id) => Math.floor(waitMinutes(id)))).toEqual([120, 120])
  engine.clock.ms += 121 * MINUTE_MS
  expect(await scanner.scan(sources[1])).toMatchObject({ state: 'ok' })
})

test('a failing path backs off by itself, holds no neighbour, and is back on time once it works', async () => {
  const { scanner, add, waitMinutes } = await scannerOf()
  const pages = { '/down': reply(503), '/': article('One') }
  const site = await serveSite(pages)
  const [down, up] = [await add('down', site, { path: ['/down'] }, { every: '1h' }), await add('up', site)]
  const doublings = []
  for (const page of [reply(503), reply(503), reply(503), article('Two')]) {
    pages['/down'] = page
    await scanner.scan(down)
    doublings.push(Math.abs(Math.round(Math.log2(waitMinutes('down') / 60))))
    expect(await scanner.scan(up)).toMatchObject({ state: 'ok' })
  }
  expect(doublings).toEqual([1, 2, 3, 0])
})

test('an article that always answers 429 goes last, so that it keeps out no other', async () => {
  const pages = { '/': `${listing('/busy')}${numbered(0, 12)}`, '/busy': reply(429), '/n': byNumber }
  const site = await savedSource(pages, following())
  await site.scan()
  site.engine.clock.ms += 10 * MINUTE_MS
  await site.scan()
  expect(site.items()).toHaveLength(12)
})

test('a site that lets one page through at a time still gives its articles', async () => {
  const pages = { '/robots.txt': 'User-agent: *\nCrawl-delay: 600', '/': numbered(0, 2), '/n': byNumber }
  const site = await savedSource(pages, following())
  let result
  for (const _ of range(5)) {
    result = await site.scan()
    site.engine.clock.ms = site.stored().nextScanMs
  }
  expect([site.items().length, result.state]).toEqual([2, 'ok'])
})

test.each([
  ['a backlog, and then nothing', 40, 0, 60, 1440],
  ['an item every hour', 40, 1, 20, 45],
  ['an item every hour on a listing of one', 1, 1, 5, 20],
  ['ten items an hour', 40, 10, 5, 12],
])('the default rate follows %s', async (_, listed, perHour, least, most) => {
  const site = await savedSource({ '/n': byNumber }, following())
  for (const hour of range(8)) {
    await site.scan({ '/': numbered(hour * perHour, listed) })
    site.engine.clock.ms += 60 * MINUTE_MS
  }
  const minutes = (site.stored().nextScanMs - site.stored().lastScanMs) / MINUTE_MS
  expect(minutes).toBeGreaterThan(least)
  expect(minutes).toBeLessThan(most)
})
