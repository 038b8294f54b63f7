import { resolve } from 'node:path'
import { Readable } from 'node:stream'
import { request } from 'undici'
import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { serveSite, sourceText } from '../../support/engine'

async function runningServer(cli = builtCommand()) {
  const { address, kill } = await cli.serve('--port', '0')
  const { origin, hash } = new URL(address)
  const authorization = `Bearer ${hash.slice('#token='.length)}`
  const post = (name, input, headers = {}) =>
    request(`${origin}/api/${name}`, {
      method: 'POST',
      headers: { authorization, ...headers },
      body: JSON.stringify(input),
    })
  const call = async (name, input = {}) => (await post(name, input)).body.json()
  return { cli, kill, post, call, origin, authorization }
}

const notices = (...titles) => titles.map((title) => `<li><b>${title}</b></li>`).join('')
const board = (origin, settings = {}) =>
  sourceText(origin, { path: ['/'], structure: { items: 'li', title: 'b' } }, settings)
const patiently = (read) => expect.poll(read, { timeout: 20_000 })

test('the API wants its token, its own host and its own origin', async () => {
  const { post } = await runningServer()
  const statusWith = async (headers) => (await post('about', {}, headers)).statusCode
  const tries = [
    {},
    { authorization: '' },
    { authorization: 'Bearer wrong' },
    { host: 'rebound.example' },
    { origin: 'http://127.0.0.1:1' },
  ]
  expect(await Promise.all(tries.map(statusWith))).toEqual([200, 401, 401, 403, 403])
})

test('a call that states no length is read too', async () => {
  const { origin, authorization } = await runningServer()
  const body = Readable.from(['{"id":', '"demo"}'])
  const reply = await request(`${origin}/api/getSource`, { method: 'POST', headers: { authorization }, body })
  expect(await reply.body.json()).toMatchObject({ id: 'demo' })
})

test('the first start offers the demo, which works offline and gives no warning', async () => {
  const { post, call } = await runningServer()
  const { text } = await call('getSource', { id: 'demo' })
  const events = (await (await post('browse', { id: 'demo', text, limit: 20 })).body.text())
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(new Set(events.flatMap(({ item }) => item?.id ?? [])).size).toBe(20)
  expect(events.at(-1)).toMatchObject({ type: 'done', problems: [], hasMore: true })
})

test('a saved source is scanned by the schedule; its feed answers 304 until it changes, and survives a rename', async () => {
  const pages = { '/': notices('One') }
  const [site, { call }] = await Promise.all([serveSite(pages), runningServer()])
  await call('saveSource', { id: 'board', text: board(site.origin, { tags: ['town'] }), baseRevision: null })
  const { feeds } = await call('getSource', { id: 'board' })
  await patiently(async () => (await fetch(feeds.rss)).text()).toContain('<title>One</title>')
  const headers = { 'if-none-match': (await fetch(feeds.rss)).headers.get('etag') }

  const { lastScan, nextScan } = await call('getSource', { id: 'board' })
  // A new source is scanned again after about 12 minutes, give or take the jitter.
  const waitMinutes = (Date.parse(nextScan) - Date.parse(lastScan)) / 60_000
  expect(waitMinutes).toBeGreaterThan(10)
  expect(waitMinutes).toBeLessThan(14)
  expect((await fetch(feeds.rss, { headers })).status).toBe(304)
  pages['/'] = notices('Two', 'One')
  await call('startScans', { ids: ['board'] })
  await patiently(async () => (await fetch(feeds.rss, { headers })).status).toBe(200)

  await call('renameSource', { id: 'board', newId: 'notices' })
  const tagged = await call('getFeeds', { tag: 'town' })
  for (const address of [feeds.json, tagged.json]) {
    expect(await (await fetch(address)).json()).toMatchObject({
      feed_url: address,
      items: [{ title: 'Two' }, { title: 'One' }],
    })
  }
  const wrong = [feeds.rss.replace(/feeds\/./, 'feeds/z'), `${feeds.rss}?limit=x`, `${feeds.rss}?after=nothing`]
  expect(await Promise.all(wrong.map(async (address) => (await fetch(address)).status))).toEqual([404, 400, 400])
})

test('rules are counted against cached pages, with no request while typing', async () => {
  const [site, { call }] = await Promise.all([
    serveSite({ '/': `${notices('One', 'Two')}<li>Three</li>` }),
    runningServer(),
  ])
  const trial = (text, download) => call('tryRules', { id: 'board', text, chosen: [], download })
  expect([(await trial(board(site.origin), false)).matches, site.requests]).toEqual([[], []])
  await trial(board(site.origin), true)
  const asked = site.requests.length
  const { matches } = await trial(board(site.origin).replace('"b"', '"li b"'), false)
  expect(matches).toMatchObject([
    { path: ['configurators', 0, 'structure', 'items'], count: 3 },
    {
      path: ['configurators', 0, 'structure', 'title'],
      count: 2,
      of: 3,
      values: ['One', 'Two'],
      places: [{ range: [4, 14] }, {}],
    },
  ])
  expect(site.requests).toHaveLength(asked)
})

test('the demo’s draft survives a restart', async () => {
  const first = await runningServer()
  const draft = { id: 'demo', text: '# half typed', baseRevision: 1 }
  await first.call('keepDraft', draft)
  await first.kill('SIGTERM')
  expect(await (await runningServer(first.cli)).call('listDrafts')).toMatchObject([{ id: 'demo', text: draft.text }])
})

test('an example that is added before the first start gets its site', async () => {
  const cli = builtCommand()
  await cli.run('add', resolve('resources/examples/portal.yaml'))
  const { call } = await runningServer(cli)
  await patiently(async () => (await call('listItems', { id: 'portal', limit: 50 })).length).toBeGreaterThan(0)
})
