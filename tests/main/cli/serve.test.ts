import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { expect, test } from 'vitest'
import { builtCommand } from '../../support/cli'
import { article, following, listing, serveSite, sourceText } from '../../support/engine'

const FEED_KEY = '0123456789abcdef'.repeat(2)
const patiently = (read) => expect.poll(read, { timeout: 30_000 })

/** `serve`, with a source that works and one that reads a feed's address and finds no link there. */
async function serving(...options) {
  const cli = builtCommand()
  const site = await serveSite({
    '/': '<li><b>One</b></li><li><b>Two</b></li>',
    [`/feeds/${FEED_KEY}/rss`]: '<p>Empty</p>',
  })
  const board = sourceText(site.origin, { path: ['/'], structure: { items: 'li', title: 'b' } })
  const relay = sourceText(site.origin, { path: [`/feeds/${FEED_KEY}/rss`, { css: 'li a' }] })
  await cli.run('add', cli.file('board.json', board), cli.file('relay.json', relay))
  const { child } = cli.start('serve', '--port', '0', ...options)
  const lines = []
  createInterface(child.stderr).on('line', (line) => lines.push(line))
  const { origin, hash } = new URL((await once(createInterface(child.stdout), 'line'))[0])
  return { cli, lines, origin, token: hash.slice('#token='.length) }
}

test('the log is JSON lines, without the token or a feed’s key', async () => {
  const { lines, origin, token } = await serving()
  await patiently(() => lines.length).toBe(3)
  expect(lines.map((line) => JSON.parse(line))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ level: 'info', msg: 'running', origin }),
      { level: 'info', time: expect.any(String), msg: 'scanned', source: 'board', state: 'ok', added: 2, pagesRead: 1 },
      expect.objectContaining({
        level: 'error',
        source: 'relay',
        problems: [
          {
            code: 'no-links',
            message: expect.stringContaining('/feeds/…/rss'),
            url: expect.stringContaining('/feeds/…/rss'),
          },
        ],
      }),
    ]),
  )
  expect(lines.join()).not.toContain(token)
})

test('the log can be text, and errors alone', async () => {
  const { lines } = await serving('--log-format', 'text', '--log-level', 'error')
  await patiently(() => lines).toEqual([
    expect.stringMatching(/^\[\d\d:\d\d:\d\d\] ERROR: scanned .*"relay".*\/feeds\/…\/rss/),
  ])
})

test('health needs no key; metrics need their own, which opens nothing else and can be renewed', async () => {
  const { cli, lines, origin, token } = await serving()
  const ask = (path, key, method = 'GET') =>
    fetch(origin + path, { method, headers: key ? { authorization: `Bearer ${key}` } : {} })
  const keyOf = async (...options) => (await cli.run('metrics-key', ...options)).stdout.trim()
  const statuses = (...replies) => Promise.all(replies.map(async (reply) => (await reply).status))
  expect(await statuses(ask('/health'), ask('/metrics'), ask('/metrics', token))).toEqual([200, 401, 401])

  const key = await keyOf()
  await patiently(() => lines.length).toBe(3)
  const metrics = await (await ask('/metrics', key)).text()
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'feedwright_sources{state="broken"} 1',
      'feedwright_scans_total{state="ok"} 1',
      'feedwright_items_added_total 2',
      'feedwright_items 2',
      'feedwright_schedule_paused 0',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  )
  expect(metrics).not.toMatch(/board|relay/)

  expect(await keyOf()).toBe(key)
  expect(await statuses(ask('/api/about', key, 'POST'))).toEqual([401])
  const renewed = await keyOf('--renew')
  expect(await statuses(ask('/metrics', key), ask('/metrics', renewed))).toEqual([401, 200])
})

test('beyond loopback it does not start without a token', async () => {
  const cli = builtCommand()
  const refused = await cli.run('serve', '--host', '192.0.2.1')
  expect(refused).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('FEEDWRIGHT_TOKEN') })
  expect(existsSync(cli.dataFolder)).toBe(false)
})

test('SIGTERM in mid-scan ends it cleanly, with what was read in the feed and the rest still to come', async () => {
  const cli = builtCommand()
  const pages = { '/': listing('/a', '/b'), '/a': article('Anchor'), '/b': (_, response) => response.flushHeaders() }
  const site = await serveSite(pages)
  await cli.run('add', cli.file('club.yaml', sourceText(site.origin, following())))
  const { address, kill } = await cli.serve('--port', '0')
  const { origin, hash } = new URL(address)
  const asking = { method: 'POST', headers: { authorization: `Bearer ${hash.slice('#token='.length)}` }, body: '{}' }
  const pulse = async () => (await fetch(`${origin}/api/pulse`, asking)).json()
  await patiently(pulse).toMatchObject({ scans: [{ added: 1 }] })
  expect(await kill('SIGTERM')).toBe(0)
  expect(readdirSync(cli.dataFolder).filter((name) => name.endsWith('-wal'))).toEqual([])
  expect(await cli.lines('feed')).toMatchObject([{ title: 'Anchor' }])
  pages['/b'] = article('Bilge')
  expect(await cli.lines('scan')).toMatchObject([{ state: 'ok', added: 1 }])
})
