import { expect, onTestFinished, test } from 'vitest'
import { addressKey } from '../../../../../src/main/extract/address'
import { takeIn } from '../../../../../src/main/scan/archive/intake'
import { scanSource } from '../../../../../src/main/scan/scan-source'
import { databaseFile } from '../../../../../src/main/store/folder'
import { MIGRATIONS } from '../../../../../src/main/store/migrations'
import { connect } from '../../../../../src/main/store/sqlite'
import { DAY_MS, HOUR_MS } from '../../../../../src/shared/duration'
import { LIMITS } from '../../../../../src/shared/limits'
import { article, following, listing, reply, scratchFolder, serveSite, sourceText } from '../../../../support/engine'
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

const sitemap = (root, entry, paths) => (request, response) => {
  const entries = paths.map(([path]) => `<${entry}><loc>http://${request.headers.host}${path}</loc></${entry}>`)
  const xml = `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join('')}</${root}>`
  response.writeHead(200, { 'content-type': 'application/xml' }).end(xml)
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

test('the sitemaps of an index, worked off over many scans, alert only for the page that is added meanwhile', async () => {
  limitPages(12)
  const site = await startSite()
  const parts = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => [`/${name}.xml`, site.publish(series(name, 8))])
  site.pages['/sitemap.xml'] = sitemap('sitemapindex', 'sitemap', parts)
  for (const [path, links] of parts) site.pages[path] = sitemap('urlset', 'url', links)
  const scan = await site.source('site', { ...following(), path: ['/sitemap.xml', { feed: true }] })
  const alerts = []
  for (let round = 0; round < 15; round++) {
    site.engine.clock.ms += HOUR_MS
    if (round === 3) parts[0][1].unshift(...site.publish(['fresh']))
    await scan()
    alerts.push(...(await site.alerts()))
  }
  expect([alerts, site.count()]).toEqual([[['fresh']], 49])
})

test('what an older release had stored or left pending alerts no one, nor does a source that it left broken', async () => {
  const pages = { '/': listing(['/left', 'Left']), '/left': article('Ferry left over') }
  const [folder, { origin }] = [scratchFolder(), await serveSite(pages)]
  const key = addressKey(`${origin}/left`)
  const page = { configurator: 0, depth: 1, key, url: `${origin}/left`, headline: 'Left', pageNumber: 1, foundMs: 1 }
  connect(databaseFile(folder))
    .exec(`${MIGRATIONS[0]}; ${MIGRATIONS[1]}; PRAGMA user_version = 2;
      INSERT INTO sources (id, revision, item_count, scan_count, state, host_kinds)
        VALUES ('site', 1, 1, 5, 'broken', '{"${new URL(origin).host}":"private"}');
      INSERT INTO revisions VALUES (1, 1, 0, '${sourceText(origin, following())}');
      INSERT INTO settings VALUES ('lastArrival', '1');
      INSERT INTO listings (source, key, configurator, depth) VALUES (1, '${addressKey(origin)}', 0, 0);
      INSERT INTO pending_pages VALUES (1, 0, 1, '${key}', NULL, '${JSON.stringify(page)}');
      INSERT INTO items (id, source, arrival, configurator, page_key, place, is_date_open, first_seen_ms, notes, title)
        VALUES ('urn:1', 1, 1, 0, 'a', 1, 0, 0, '{"byRule":[]}', 'Ferry fares')`)
    .close()
  const desk = await startDesk(folder)
  const search = desk.save('ferry')
  expect(desk.store.breakages.untold()).toEqual([])
  await scanSource(desk.engine, 1)
  await takeIn(desk.engine)
  expect([await desk.alerts(), desk.feed(search)]).toEqual([[], ['Ferry left over', 'Ferry fares']])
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

test.each([
  ['a listing', ['/'], { css: 'li a[href*=news]' }, { css: 'li a' }],
  ['a sitemap', ['/sitemap.xml'], { feed: true, links: 'news' }, { feed: true }],
])('widened rules for %s alert for none of its old articles, in any scan', async (_, start, narrow, wide) => {
  limitPages(6)
  const site = await startSite()
  const { pages, engine } = site
  const links = [...site.publish(['news'], engine.now()), ...site.publish(series('old', 9), engine.now() - 9 * DAY_MS)]
  pages['/'] = () => listing(...links)
  pages['/sitemap.xml'] = sitemap('urlset', 'url', links)
  await (await site.source('site', { ...following(DATED), path: [...start, narrow] }))()
  engine.clock.ms += 5 * DAY_MS
  links.unshift(...site.publish(['missed'], engine.now() - 4 * DAY_MS))
  const scan = await site.source('site', { ...following(DATED), path: [...start, wide] })
  for (let round = 0; round < 3; round++) await scan()
  expect([await site.alerts(), site.count()]).toEqual([[['missed']], 11])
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
