import { expect, test } from 'vitest'
import { FEED_FORMATS } from '../../../src/shared/item'
import { builtCommand } from '../../support/cli'
import { article, following, listing, serveSite, sourceText, TEXTS } from '../../support/engine'
import { archiveOf, recordOf } from '../../support/search'

async function scanned() {
  const pages = Object.entries(TEXTS).map(([name, text]) => [`/${name}`, article(`On the ${name}`, text)])
  const site = await serveSite({ '/': listing(...pages.map(([path]) => path)), ...Object.fromEntries(pages) })
  const cli = builtCommand()
  await cli.run('add', cli.file('gazette.json', sourceText(site.origin, following(), { tags: ['local'] })))
  await cli.run('scan')
  return cli
}

test('search lists, exports and counts', async () => {
  const cli = await scanned()
  const listed = await cli.run('search', 'replacing', 'shaft')
  expect(listed.stdout).toMatch(
    /^On the ferry\n {2}[-\d]{10} {2}gazette {2}http\S+\/ferry\n {2}The island ferry .*\n\n$/,
  )

  const found = await cli.lines('search', 'ferry OR tolls -market', '--tag', 'local', '--lang', 'en')
  expect(found.map(({ title }) => title)).toEqual(['On the ferry', 'On the bridge'])
  expect(await cli.lines('search', '--limit', '1', '--order', 'newest')).toHaveLength(1)
  expect(await cli.lines('search', '--facets')).toMatchObject([
    { total: 3, facets: { tags: [{ value: 'local', count: 3 }] } },
  ])
  expect((await cli.run('search', '--facets', 'ferry')).stdout).toMatch(/^1 item\nsource +gazette +1\n/)
})

test('search first indexes the items that wait for it', async () => {
  const { engine, store, keyOf } = await archiveOf()
  const items = store.itemsOf(keyOf('gazette'))
  items.insert(recordOf({ title: 'Airships' }), 0, engine.now())
  items.arrive(engine.now())
  expect(await builtCommand().lines('--data', engine.folder, 'search', 'airship')).toMatchObject([
    { title: 'Airships' },
  ])
})

test.each([
  [['ferry OR'], 2, 'Nothing follows “OR”'],
  [['--after', 'May'], 2, 'is not a date'],
  [['--source', 'nowhere'], 2, 'nowhere'],
  [['--facets', '--format', 'rss'], 2, 'cannot be written as rss'],
  [['ferry'], 0, 'Nothing matches'],
])('search %j on no data ends with %i and says why', async (args, code, message) => {
  expect(await builtCommand().run('search', ...args)).toEqual({
    code,
    stdout: '',
    stderr: expect.stringContaining(message),
  })
})

async function clientOf(server) {
  const { origin, hash } = new URL((await server).address)
  const headers = { authorization: `Bearer ${hash.slice('#token='.length)}` }
  const post = (name, input, signal?) =>
    fetch(`${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input), signal })
  return { origin, post, call: async (name, input) => (await post(name, input)).json() }
}

test('downloads that are left unread free their threads for one that is read whole', async () => {
  const content = `<p>${'x'.repeat(1_000_000)}</p>`
  const { engine, store, keyOf } = await archiveOf(Array.from({ length: 20 }, (_, at) => ({ title: `${at}`, content })))
  store.sources.setPaused(keyOf('gazette'), true)
  const { origin, call } = await clientOf(builtCommand().serve('--data', engine.folder, '--port', '0'))
  const { path } = await call('exportSearch', { query: { text: '' }, order: 'newest', format: 'jsonl' })
  for (let left = 0; left < 5; left++) {
    const reader = (await fetch(origin + path)).body.getReader()
    await reader.read()
    await reader.cancel()
  }
  expect((await (await fetch(origin + path)).text()).trim().split('\n')).toHaveLength(20)
})

test('the API searches, counts, shows an item and exports in every format', async () => {
  const { origin, post, call } = await clientOf((await scanned()).serve('--port', '0'))
  const search = { query: { text: 'cyclist' }, order: 'best' }

  const dropped = new AbortController()
  const superseded = post('search', search, dropped.signal).catch(() => {})
  dropped.abort()
  await superseded
  const { hits, next } = await call('search', search)
  expect([hits.map(({ title }) => title.text), next]).toEqual([['On the bridge'], null])
  expect(await call('summariseSearch', { query: search.query, timeZone: 'Asia/Tokyo' })).toMatchObject({ total: 1 })
  expect(await call('getArchivedItem', { id: hits[0].id })).toMatchObject({ item: { text: TEXTS.bridge } })

  for (const format of FEED_FORMATS) {
    const reply = await fetch(origin + (await call('exportSearch', { ...search, format })).path)
    const text = await reply.text()
    expect(reply.headers.get('content-disposition')).toContain('attachment')
    expect([text.includes('On the bridge'), text.includes('On the ferry')]).toEqual([true, false])
  }

  const refusals = [
    post('search', { ...search, query: { text: 'a*' } }),
    post('exportSearch', { query: { text: ')' }, order: 'best', format: 'csv' }),
    post('search', { ...search, after: 'nonsense' }),
    post('summariseSearch', { query: search.query, timeZone: 'Mars/Olympus' }),
    post('getArchivedItem', { id: 'none' }),
    fetch(`${origin}/downloads/none`),
  ]
  const codes = await Promise.all(refusals.map(async (reply) => (await (await reply).json()).problem.code))
  expect(codes).toEqual(['wrong-query', 'wrong-query', 'wrong-call', 'wrong-call', 'no-such-item', 'no-such-export'])
})
