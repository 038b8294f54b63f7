import { expect, test } from 'vitest'
import { bindingOf, cookiesOfDraft } from '../../../../src/main/scan/access'
import { importSources } from '../../../../src/main/scan/import'
import { scanSource } from '../../../../src/main/scan/scan-source'
import {
  findSource,
  removeSource,
  renameSource,
  saveDraft,
  setSecret,
  sourceOf,
} from '../../../../src/main/scan/sources/catalogue'
import {
  article,
  following,
  listing,
  reply,
  savedSource,
  serveSite,
  sourceText,
  testEngine,
} from '../../../support/engine'

const HEADERS = { headers: { Authorization: '${TOKEN}' } }
const textAt = (origin, settings = {}) => sourceText(origin, { path: ['/'] }, settings)
const add = async (engine, bytes, replace = false) =>
  (await importSources(engine, [{ name: 'a.yaml', read: () => Buffer.from(bytes) }], { replace }))[0]

test('every Save is a revision, and one that began from an older revision is handed the current text', async () => {
  const engine = await testEngine()
  const save = (title, baseRevision) =>
    saveDraft(engine, { id: 'a', text: textAt('http://127.0.0.1', { title }), baseRevision })
  expect([await save('One', null), await save('Two', 1)]).toMatchObject([
    { revision: 1 },
    { revision: 2, rereadable: 0 },
  ])
  for (const base of [1, null])
    expect(await save('Three', base)).toMatchObject({
      saved: false,
      current: { revision: 2, text: expect.stringContaining('Two') },
    })
  expect(engine.store.sources.revisions(findSource(engine.store, 'a').key)).toHaveLength(2)
})

test('a file with a known id is a revision of the same site, and needs --replace for another', async () => {
  const engine = await testEngine()
  const outcomes = []
  for (const [origin, replace] of [
    ['https://a.example'],
    ['https://a.example'],
    ['https://www.a.example'],
    ['https://b.example'],
    ['https://b.example', true],
  ]) {
    outcomes.push((await add(engine, textAt(origin), replace)).outcome)
  }
  expect(outcomes).toEqual(['added', 'unchanged', 'updated', 'refused', 'updated'])
})

test.each([
  ['a BOM', (text) => Buffer.from(`\ufeff${text}`), 'added'],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le'), 'added'],
  ['Latin-1', (text) => Buffer.from(text, 'latin1'), 'refused'],
])('a source file in %s is read right or refused', async (_, encode, outcome) => {
  const engine = await testEngine()
  const result = await add(engine, encode(textAt('https://a.example', { title: 'Café' })))
  expect(result.outcome).toBe(outcome)
  expect(engine.store.sources.summaries()[0]?.title ?? result.problems[0].message).toMatch(/^Café$|UTF-8/)
})

test('a wrong XPath is refused before it is stored', async () => {
  const text = sourceText('https://a.example', { path: ['/'], structure: { title: { xpath: '//h1[' } } })
  expect(await add(await testEngine(), text)).toMatchObject({ outcome: 'refused', problems: [{ code: 'wrong-xpath' }] })
})

test.each([
  ['another title', 'https://a.example', { title: 'B', request: HEADERS }, true],
  ['another origin of the site', 'https://cdn.a.example', { request: HEADERS }, false],
  ['plain http', 'http://a.example', { request: HEADERS }, false],
  ['a proxy', 'https://a.example', { request: { ...HEADERS, proxy: 'http://proxy.example' } }, false],
])('a secret is kept only while its origin and proxy are: %s', async (_, origin, settings, isKept) => {
  const engine = await testEngine()
  const current = () => sourceOf(findSource(engine.store, 'a'))
  await add(engine, textAt('https://a.example', { request: HEADERS }))
  setSecret(engine.store, 'a', current(), 'TOKEN', 'value')
  await add(engine, textAt(origin, settings))
  expect(engine.store.secrets.of('a', bindingOf(current()))).toEqual(isKept ? { TOKEN: 'value' } : {})
  expect(engine.store.secrets.of('b', bindingOf(current()))).toEqual({})
})

test('a start host that was public when it was added may not turn private', async () => {
  const site = await serveSite({ '/': article('One') })
  let address = '93.184.215.14'
  const engine = await testEngine({ web: { env: {}, resolve: async () => [address] } })
  const origin = site.origin.replace('127.0.0.1', 'news.example')
  await add(engine, textAt(origin, { request: { proxy: false } }))
  // Adding only looks the name up. From here on it leads to this test's own server.
  address = '127.0.0.1'
  await add(engine, textAt(origin, { title: 'Saved again', request: { proxy: false } }))
  expect(await scanSource(engine, findSource(engine.store, 'a').key)).toMatchObject({
    state: 'broken',
    problems: [{ code: 'private-address' }],
  })
  expect(site.requests).toEqual([])
})

test('a rename may not take the id of another source or of an archive', async () => {
  const engine = await testEngine()
  for (const id of ['a', 'b', 'c'])
    await saveDraft(engine, { id, text: textAt('https://a.example'), baseRevision: null })
  removeSource(engine.store, 'c', false)
  expect(() => renameSource(engine.store, 'a', 'B')).toThrow(/already a source/)
  expect(() => renameSource(engine.store, 'a', 'c')).toThrow(/archive/)
})

test.each([
  ['a new title rule keeps', following({ title: 'h2' }, { pages: 9 }), 1],
  ['a new step forgets', following({}, { css: 'li.news a' }), 0],
])('%s the pages that failed', async (_, configurator, count) => {
  const site = await savedSource({ '/': listing('/gone') }, following())
  await site.scan()
  await site.save(configurator)
  expect(site.engine.store.pagesOf(site.stored().key).pending()).toHaveLength(count)
})

test('a Save during a scan ends it, and leaves the source due', async () => {
  const site = await savedSource({ '/': listing('/n/1') }, following())
  const slow = async (_, response) => {
    response.writeHead(200, { 'content-type': 'text/html' })
    await site.save(following({ author: 'i' }))
    response.end(article('One'))
  }
  expect(await site.scan({ '/n/1': slow })).toBe(null)
  expect(await site.scan({ '/n/1': article('One') }, { onlyIfDue: true })).toMatchObject({ added: 1 })
  expect(await site.scan({}, { onlyIfDue: true })).toBe(null)
})

test('a new source may not take the archive of a removed one on another site', async () => {
  const engine = await testEngine()
  const save = (origin) => saveDraft(engine, { id: 'a', text: textAt(origin), baseRevision: null })
  await save('https://a.example')
  removeSource(engine.store, 'a', false)
  await expect(save('https://b.example')).rejects.toThrow(/archive/)
  expect(await save('https://a.example')).toMatchObject({ saved: true })
})

test('a draft borrows its source’s cookies only while it sends them the same way', async () => {
  const site = await savedSource(
    { '/': reply(200, { 'set-cookie': 'a=1', 'content-type': 'text/html' }, article('One')) },
    { path: ['/'] },
  )
  await site.scan()
  const lent = (change) => cookiesOfDraft(site.engine, 'site', { ...sourceOf(site.stored()), ...change })
  expect([lent({ title: 'New' }).length, lent({ request: { proxy: 'http://proxy.example' } }).length]).toEqual([1, 0])
})

test('a start address’s password reaches its site and no problem', async () => {
  const seen = []
  const [engine, site] = await Promise.all([
    testEngine(),
    serveSite({ '/': ({ headers }) => String(seen.push(headers.authorization)) }),
  ])
  await add(engine, sourceText(site.origin.replace('//', '//ann:hunter22@'), following()))
  const { problems } = await scanSource(engine, findSource(engine.store, 'a').key)
  expect([seen, problems[0].code]).toEqual([[`Basic ${btoa('ann:hunter22')}`], 'no-links'])
  expect(JSON.stringify([problems, engine.store.sources.summaries()])).not.toContain('hunter22')
})
