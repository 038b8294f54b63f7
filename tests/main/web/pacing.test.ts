import { setTimeout as sleep } from 'node:timers/promises'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, test, vi } from 'vitest'
import { Pacer, requestedWaitMs } from '../../../src/main/web/pacing'
import { serve } from '../../support/serve'
import { codeOf, failureOf, html, redirect, reply, servePages, testWeb } from './support'

const NOON_MS = Date.parse('2026-03-05T12:00:00Z')
const HOUR_MS = 3_600_000
const times = (count, make) => Promise.all(Array.from({ length: count }, make))

test.each([
  ['page', 2],
  ['asset', 6],
])('a site serves %ss %i at a time', async (purpose, width) => {
  const open = []
  const { origin } = await serve((_, response) => open.push(response))
  const { get } = testWeb()
  const replies = times(width * 2, () => get(origin, { purpose }))
  for (const _round of [1, 2]) {
    await vi.waitFor(() => expect(open).toHaveLength(width), 10_000)
    await sleep(50)
    expect(open).toHaveLength(width)
    for (const response of open.splice(0)) response.end()
  }
  expect((await replies).map(codeOf)).toEqual(Array(width * 2).fill('downloaded'))
})

test.each([
  ['by default', undefined, null, '', 250],
  ['as the source says', undefined, 300, '', 300],
  ['no less than the least gap', 120, 0, '', 120],
  ['as Crawl-delay says', 0, null, 'User-agent: *\nCrawl-delay: 0.2', 200],
])('starts are spaced %s', async (_name, leastGapMs, delayMs, robots, gapMs) => {
  const { origin } = await servePages({ '/': html(''), '/robots.txt': html(robots) })
  const { get } = testWeb({ leastGapMs })
  const startMs = Date.now()
  await times(3, () => get(origin, { delayMs, obeysRobots: robots !== '' }))
  // Timers may fire a millisecond early.
  expect(Date.now() - startMs).toBeGreaterThanOrEqual(2 * gapMs - 5)
})

test('time in the queue does not count towards the timeout', async () => {
  const { origin } = await serve(html(''))
  const { get } = testWeb()
  const replies = await times(2, () => get(origin, { delayMs: 1500, timeoutMs: 1000 }))
  expect(replies.map(codeOf)).toEqual(['downloaded', 'downloaded'])
})

test("a long wait delays neither another site nor the site's assets, and an abort ends it", async () => {
  const [slow, other] = [await serve(html('')), await serve(html(''))]
  const { get } = testWeb()
  const stop = new AbortController()
  await get(slow.origin)
  const waiting = [1, 2, 3].map(() => get(slow.origin, { delayMs: HOUR_MS, signal: stop.signal }).catch(String))
  const behind = get(`${slow.origin}/behind`)
  expect(codeOf(await get(other.origin))).toBe('downloaded')
  expect(codeOf(await get(`${slow.origin}/logo`, { purpose: 'asset', delayMs: HOUR_MS }))).toBe('downloaded')
  stop.abort('enough')
  expect(await Promise.all(waiting)).toEqual(['enough', 'enough', 'enough'])
  await behind
  expect(slow.requests).toEqual(['/', '/logo', '/behind'])
})

test.each([
  [429, '120', 120_000],
  [429, 'Thu, 05 Mar 2026 13:00:00 GMT', HOUR_MS],
  [429, 'Thu, 05 Mar 2020 13:00:00 GMT', 1000],
  [429, undefined, 300_000],
  [429, 'soon', 300_000],
  [429, '99999999999', 24 * HOUR_MS],
  [503, '30', 30_000],
  [503, undefined, null],
  [200, '30', null],
])('status %i with Retry-After %s asks for %s ms', (status, retryAfter, waitMs) => {
  expect(requestedWaitMs(status, retryAfter, NOON_MS)).toBe(waitMs)
})

test('a 429 turns away everyone in line and everyone after, until its time', async () => {
  let nowMs = NOON_MS
  const { origin, requests } = await servePages({ '/busy': reply(429, { 'retry-after': '120' }), '/': html('') })
  const { get, state } = testWeb({ now: () => nowMs })
  const replies = await times(20, () => get(`${origin}/busy`, { delayMs: HOUR_MS }))
  for (const each of [...replies, await testWeb({ state, now: () => nowMs }).get(origin)]) {
    expect(failureOf(each)).toMatchObject({ code: 'throttled', message: expect.stringContaining('12:02:00 UTC') })
  }
  expect(requests).toEqual(['/busy'])
  nowMs += 120_000
  expect(codeOf(await get(origin))).toBe('downloaded')
})

test('a huge Crawl-delay lets one page through, redirects and all, and holds the site', async () => {
  let nowMs = NOON_MS
  const robots = html('User-agent: *\nCrawl-delay: 3600')
  const { origin } = await servePages({ '/robots.txt': robots, '/': redirect('/home'), '/home': html('') })
  const { get, state } = testWeb({ now: () => nowMs })
  const visit = () => get(origin, { obeysRobots: true })
  expect((await times(3, visit)).map(codeOf)).toEqual(['downloaded', 'throttled', 'throttled'])
  expect(state.heldUntilMs(new URL(origin).host)).toBe(NOON_MS + HOUR_MS)
  nowMs += HOUR_MS
  expect(codeOf(await visit())).toBe('downloaded')
})

test('a busy site’s queue does not keep the pages that it has let through', async () => {
  setFlagsFromString('--expose-gc')
  const pacer = new Pacer({ heldUntilMs: () => undefined }, Date.now)
  const run = (work) =>
    pacer.run({ site: 'a', purpose: 'page', gapMs: 0, crawlDelayMs: 0 }, new AbortController().signal, work)
  let page
  const first = run(async () => {
    const result = {}
    page = new WeakRef(result)
    return result
  }).then(() => {})
  for (let count = 0; count < 5; count++) run(() => new Promise(() => {})).catch(() => {})
  await first
  await sleep(10)
  runInNewContext('gc')()
  expect(page.deref()).toBeUndefined()
  pacer.close()
})
