import { expect, onTestFinished, test } from 'vitest'
import { startDemoSite } from '../../../../src/main/demo/site'
import { Inspector } from '../../../../src/main/scan/discover/inspector'
import { importSources } from '../../../../src/main/scan/import'
import { scanSource } from '../../../../src/main/scan/scan-source'
import { findSource, removeSource, sourceOf } from '../../../../src/main/scan/sources/catalogue'
import { reply, serveSite, testEngine } from '../../../support/engine'
import { rss } from '../../../support/feeds'

const file = (name, text) => ({ name, read: () => Buffer.from(text) })

async function newspaper() {
  const site = await startDemoSite({ port: 0 })
  onTestFinished(site.close)
  return `${site.origin}/`
}

test('an address becomes a working source, once, and gets its archive back after a removal', async () => {
  const [engine, address] = await Promise.all([testEngine(), newspaper()])
  const results = await importSources(engine, [{ address }, { address: `${address}?utm_source=x` }])
  expect(results.map(({ outcome }) => outcome).sort()).toEqual(['added', 'unchanged'])
  const { id } = results[0]
  expect((await scanSource(engine, findSource(engine.store, id).key)).added).toBeGreaterThan(5)
  removeSource(engine.store, id, false)
  expect(await importSources(engine, [{ address }])).toMatchObject([{ id, outcome: 'added' }])
  expect(await scanSource(engine, findSource(engine.store, id).key)).toMatchObject({ added: 0 })
})

test('a list gives its titles and tags, as text, and tells what needs a look', async () => {
  const [engine, address, dead] = await Promise.all([testEngine(), newspaper(), serveSite({ '/': reply(503) })])
  const list = `url;title;tags\n${address};"It's: #1 \${KEY}";local, sea\n${dead.origin};Dead;\nnone;Typo;`
  const results = await importSources(engine, [file('sites.CSV', list)], { allowPrivate: true })
  expect(results).toMatchObject([
    { outcome: 'added' },
    { outcome: 'failed', id: null, problems: [{ message: expect.stringContaining('503') }] },
    { outcome: 'refused', name: 'sites.CSV, line 4' },
  ])
  const stored = findSource(engine.store, results[0].id)
  expect(sourceOf(stored)).toMatchObject({ title: "It's: #1 $ {KEY}", tags: ['local', 'sea'] })
  expect(stored.text).toMatch(/^#/)
})

test('a list’s private entry is added paused, with no request', async () => {
  const [engine, site] = await Promise.all([testEngine(), serveSite({})])
  const opml = `<opml><outline text="Router" htmlUrl="${site.origin}/reset"/></opml>`
  expect(await importSources(engine, [file('theirs.opml', opml)])).toMatchObject([{ outcome: 'paused' }])
  expect([engine.store.sources.summaries(), engine.store.sources.unpaused(), site.requests]).toMatchObject([
    [{ state: 'paused' }],
    [],
    [],
  ])
})

test('a paused entry gets its rules when the operator scans it, and keeps its labels', async () => {
  const [engine, address] = await Promise.all([testEngine(), newspaper()])
  const [{ id }] = await importSources(engine, [file('ours.csv', `name,url,tag\nOurs,${address},intranet`)])
  expect((await scanSource(engine, findSource(engine.store, id).key)).added).toBeGreaterThan(5)
  expect(findSource(engine.store, id)).toMatchObject({ revision: 2, awaitsRules: null })
  expect(engine.store.sources.summaries()).toMatchObject([{ title: 'Ours', tags: ['intranet'] }])
})

test('a feed whose entries are on a private host does not lead there', async () => {
  const [engine, inner] = await Promise.all([testEngine(), serveSite({}, '127.0.0.2')])
  const outer = await serveSite({ '/rss': rss([{ title: 'A', link: `${inner.origin}/reset` }]) })
  const opml = file('a.opml', `<opml><outline xmlUrl="${outer.origin}/rss"/></opml>`)
  const [{ id }] = await importSources(engine, [opml], { allowPrivate: true, fullText: true })
  const { problems } = await scanSource(engine, findSource(engine.store, id).key)
  expect([problems, inner.requests]).toMatchObject([[{ code: 'private-address' }], []])
})

test('a list’s entry that turns private after its first look-up is not read', async () => {
  const site = await serveSite({})
  // The first answer is only looked at; every later one leads to this test's own server.
  const answers = ['93.184.215.14']
  const engine = await testEngine({ web: { env: {}, resolve: async () => [answers.shift() ?? '127.0.0.1'] } })
  const results = await importSources(engine, [file('a.txt', site.origin.replace('127.0.0.1', 'news.example'))])
  expect([results, site.requests]).toMatchObject([[{ outcome: 'failed', problems: [{ code: 'private-address' }] }], []])
})

test('the workbench does not read a paused entry by being shown it', async () => {
  const [engine, site] = await Promise.all([testEngine(), serveSite({})])
  const [{ id }] = await importSources(engine, [file('a.txt', site.origin)])
  const trial = await new Inspector(engine).tryRules({
    id,
    text: findSource(engine.store, id).text,
    chosen: [],
    download: true,
  })
  expect([trial.stages[0].problem.code, site.requests]).toEqual(['private-entry', []])
})
