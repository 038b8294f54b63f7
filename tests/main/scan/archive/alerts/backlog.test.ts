import { expect, onTestFinished, test } from 'vitest'
import { DAY_MS, HOUR_MS } from '../../../../../src/shared/duration'
import { LIMITS } from '../../../../../src/shared/limits'
import { article, following, listing, reply } from '../../../../support/engine'
import { startDesk } from './desk'

const DATED = { published: { css: 'time', attr: 'datetime' } }

async function startSite() {
  const desk = await startDesk()
  const search = desk.save('')
  /** Returns their links. */
  const publish = (titles, timeMs?) =>
    titles.map((title) => {
      const time = timeMs ? `<time datetime="${new Date(timeMs).toISOString()}"></time>` : ''
      desk.pages[`/${title}`] = article(title, undefined, time)
      return [`/${title}`, title]
    })
  return { ...desk, publish, count: () => desk.items(search).length }
}

function limitPages(count) {
  const { pagesPerScan } = LIMITS
  Object.assign(LIMITS, { pagesPerScan: count })
  onTestFinished(() => void Object.assign(LIMITS, { pagesPerScan }))
}

const series = (name, length) => Array.from({ length }, (_, at) => `${name}${at}`)

test('a backlog that takes several scans alerts no one, while what is published meanwhile does, however it is dated', async () => {
  limitPages(8)
  const site = await startSite()
  const links = site.publish(series('old', 20))
  site.pages['/'] = () => listing(...links)
  const scan = await site.source('site', following(DATED))
  await scan()
  expect(await site.alerts()).toEqual([])
  for (const [title, timeMs] of [['undated'], ['backdated', site.engine.now() - 90 * DAY_MS], ['third']]) {
    site.engine.clock.ms += HOUR_MS
    links.unshift(...site.publish([title], timeMs))
    await scan()
    expect(await site.alerts()).toEqual([[title]])
  }
  expect(site.count()).toBe(23)
})

test('a first scan that was stopped alerts, when it goes on, only for what was published since', async () => {
  const site = await startSite()
  const links = site.publish(series('old', 10), site.engine.now() - DAY_MS)
  site.pages['/'] = () => listing(...links)
  const scan = await site.source('site', following(DATED))
  const stop = new AbortController()
  await expect(scan({ signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow()
  site.engine.clock.ms += 2 * HOUR_MS
  links.unshift(...site.publish(['fresh'], site.engine.now() - HOUR_MS))
  await scan()
  expect([await site.alerts(), site.count()]).toEqual([[['fresh']], 11])
})

test('of a listing that the first scan did not reach, only what was published since alerts', async () => {
  const site = await startSite()
  const { pages, engine } = site
  pages['/'] = listing(['/part-1', 'One'], ['/part-2', 'Two'])
  pages['/part-1'] = listing(...site.publish(['first']))
  pages['/part-2'] = reply(500)
  const scan = await site.source('site', { ...following(DATED), path: ['/', { css: 'li a' }, { css: 'li a' }] })
  await scan()
  const old = [...site.publish(['undated']), ...site.publish(['dated'], engine.now() - DAY_MS)]
  engine.clock.ms += 2 * HOUR_MS
  pages['/part-2'] = listing(...site.publish(['fresh'], engine.now() - HOUR_MS), ...old)
  await scan()
  expect([await site.alerts(), site.count()]).toEqual([[['fresh']], 4])

  pages['/'] += listing(['/part-3', 'Three'])
  pages['/part-3'] = listing(...site.publish(['later']))
  await scan()
  expect(await site.alerts()).toEqual([['later']])
})

test.each([
  ['its site was down', { '/': reply(500) }, following()],
  ['its rules were wrong', {}, following({}, { css: '.none' })],
])('a source’s backlog alerts no one when at first %s', async (_, broken, rules) => {
  const site = await startSite()
  const links = site.publish(series('old', 3))
  const sound = { '/': () => listing(...links) }
  Object.assign(site.pages, sound, broken)
  await (await site.source('site', rules))()
  Object.assign(site.pages, sound)
  const scan = await site.source('site', following())
  await scan()
  expect([await site.alerts(), site.count()]).toEqual([[], 3])
  links.unshift(...site.publish(['fresh']))
  await scan()
  expect(await site.alerts()).toEqual([['fresh']])
})

test('a new configurator’s backlog alerts no one, and a change of the rules hides no news', async () => {
  const site = await startSite()
  const links = site.publish(['old'])
  site.pages['/'] = () => listing(...links)
  site.pages['/sport/'] = listing(...site.publish(series('match', 3)))
  await (await site.source('site', following()))()
  links.unshift(...site.publish(['fresh']))
  const sport = { ...following(), path: ['/sport/', { css: 'li a' }] }
  await (await site.source('site', [following({}, { css: 'li > a' }), sport]))()
  expect([await site.alerts(), site.count()]).toEqual([[['fresh']], 5])
})

test('the first notice on a board that was empty alerts', async () => {
  const desk = await startDesk()
  desk.save('')
  desk.pages['/'] = '<h1>Notices</h1><p>There are none today.</p>'
  const scan = await desk.source('site', { path: ['/'], structure: { items: 'li', title: 'b' } })
  await scan()
  desk.pages['/'] = '<li><b>Ferry strike</b></li>'
  await scan()
  expect(await desk.alerts()).toEqual([['Ferry strike']])
})
