import { expect, test } from 'vitest'
import { suggestsRedesign } from '../../../../src/main/scan/health'
import { article, reply } from '../../../support/engine'
import { HOUR_MS, newsList, paper, teaser } from './paper'

const box = (name, stories) => `<div class="${name}"><ol>${stories.map(teaser).join('')}</ol></div>`
const elsewhere = (all, path = '/sport') => all.slice(0, 5).map((story) => ({ ...story, path: `${path}${story.path}` }))
const hasNoRepair = (site) =>
  site.engine.store.repairs.keepVigil(site.stored().key, {
    ...site.engine.store.repairs.vigilOf(site.stored().key),
    areRestored: true,
  })

test.each([
  [
    'the step is left with a “most read” box',
    (all) => box('river', all.slice(0, 12)) + newsList(all.slice(-3)),
    1,
    'links-missed',
  ],
  [
    'the news moves to a box above the old list',
    (all) => box('river', all.slice(0, -12)) + newsList(all.slice(-12)),
    3,
    'links-missed',
  ],
  ['the list is left to a script', (all) => newsList(all.slice(-3)), 2, 'links-collapsed'],
])('it is a fault when %s', async (_, listing, scans, code) => {
  const site = await paper()
  hasNoRepair(site)
  site.design.listing = listing
  const seen = await site.days(scans + 2)
  expect(seen.findIndex((each) => each.includes(code))).toBe(scans - 1)
  expect(seen.slice(-3)).toEqual(Array(3).fill(`degraded ${code}`))
  expect(suggestsRedesign(site.stored().problems)).toBe(true)
  site.design.listing = (all) => newsList(all.slice(0, 12))
  expect(await site.scan()).toMatchObject({ state: 'ok' })
})

test('it is a fault when the step takes the whole site', async () => {
  const site = await paper()
  hasNoRepair(site)
  const tags = Array.from({ length: 40 }, (_, n) => ({ path: `/tag?name=t${n}`, title: `Tag t${n}` }))
  site.pages['/tag'] = ({ url }) => article(`Tag ${url.split('=')[1]}`)
  site.design.listing = (all) => newsList([...all, ...tags])
  expect(await site.verdict()).toMatch(/^degraded links-exploded/)
})

test.each([
  ['the list becomes shorter', (all) => newsList(all.slice(0, 3))],
  ['the month’s page begins again', (all) => newsList(all.slice(0, -12))],
  ['the list becomes the whole archive', (all) => newsList(all)],
  ['a box of other stories appears below', (all) => newsList(all.slice(0, 12)) + box('sport', elsewhere(all))],
  ['the newest story is shown apart at first', (all) => box('lead', all.slice(0, 1)) + newsList(all.slice(1, 13))],
])('it is no fault when %s', async (_, listing) => {
  const site = await paper()
  site.design.listing = listing
  expect(new Set(await site.days(8))).toEqual(new Set(['ok']))
})

test('a quiet section stays ok beside a busy box that it never took, with a note once it is far beyond its habit', async () => {
  const site = await paper()
  const own = newsList(site.stories)
  site.design.listing = (all) => box('sport', elsewhere(all)) + own
  await site.scan({}, { refresh: true })
  expect(await site.days(6)).toEqual(['ok', 'ok', 'ok', 'ok', 'ok quiet', 'ok quiet'])
  expect(site.stored().problems[0].message).toBe(
    'Nothing new has appeared since Friday 27 March 2026; the longest pause before was 1 day.',
  )
})

test.each([
  ['three scans', 0, ['ok', 'ok', 'broken']],
  ['six hours', 6 * HOUR_MS, ['ok', 'broken', 'broken']],
])('an outage shows in the state only after %s', async (_, gapMs, states) => {
  const site = await paper()
  for (const state of states) {
    expect(await site.verdict({ '/': reply(503) })).toBe(`${state} http-status`)
    site.clock.ms += gapMs
  }
  expect(suggestsRedesign(site.stored().problems)).toBe(false)
  expect(await site.verdict({ '/': () => newsList(site.stories) })).toBe('ok')
})

test('an outage does not clear a broken step', async () => {
  const site = await paper()
  await site.scan({ '/': '<p>New design</p>' })
  expect(await site.verdict({ '/': reply(503) })).toBe('broken no-links http-status')
})

test('a start page that has gone is a matter for new rules', async () => {
  const site = await paper()
  expect(await site.verdict({ '/': reply(404) })).toBe('broken listing-gone')
})

test('one dead link is a note however often it is tried, and a run of them is a fault', async () => {
  const site = await paper()
  await site.days(1, { page: reply(404) })
  for (let scan = 0; scan < 4; scan++) expect(await site.verdict()).toBe('ok http-status')
  expect(await site.days(2, { page: reply(404) })).toEqual(['ok http-status', 'degraded http-status'])
})

test('articles that all fail in one scan are given the next', async () => {
  const site = await paper()
  site.publish(5, { page: reply(503) })
  expect([await site.verdict(), await site.verdict()]).toEqual(['ok http-status', 'degraded http-status'])
})
