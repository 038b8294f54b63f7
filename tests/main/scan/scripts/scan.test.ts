import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { browse } from '../../../../src/main/scan/browse'
import { Inspector } from '../../../../src/main/scan/discover/inspector'
import { workOutRepair } from '../../../../src/main/scan/repair/propose'
import { scanSource } from '../../../../src/main/scan/scan-source'
import { findSource, saveDraft } from '../../../../src/main/scan/sources/catalogue'
import {
  article,
  following,
  listing,
  savedSource,
  serveSite,
  sourceText,
  TEXTS,
  testEngine,
} from '../../../support/engine'
import { app } from '../../web/browser/support'

const SLOW = { timeout: 180_000 }
const drawn = (html) => app(`setTimeout(() => show(${JSON.stringify(html)}), 200)`)
const notes = (names, kind = 'note') =>
  names.map((name) => `<div class="${kind}"><h2>${name}</h2><p>${TEXTS[name]}</p></div>`).join('')
const tabs = (first, second) =>
  app(
    `show(${JSON.stringify(first)}); $('#tab').onclick = () => { document.cookie = 'tab=2'; show(${JSON.stringify(second)}) }`,
    '<button id="tab">More</button><main></main>',
  )
const OPEN_TAB = { element: '#tab', do: 'click' }
const extract = (element, structure?) => ({ element, do: 'extract', structure })

test('with request.browser every page is rendered, and a shell that never changes hides no news', SLOW, async () => {
  const links = [['/ferry', 'Ferry']]
  const shell = app(`fetch('/list').then((reply) => reply.text()).then(show)`, undefined, { etag: '"shell"' })
  const pages = {
    '/': (request, response) =>
      request.headers['if-none-match'] ? void response.writeHead(304).end() : shell(request, response),
    '/list': () => listing(...links),
    '/ferry': drawn(article('Ferry', TEXTS.ferry)),
    '/bridge': drawn(article('Bridge', TEXTS.bridge)),
  }
  const source = await savedSource(pages, following(), { request: { browser: true } })
  await source.scan()
  links.push(['/bridge', 'Bridge'])
  expect(await source.scan()).toMatchObject({ state: 'ok', added: 1 })
  expect(source.items().map(({ text }) => text)).toEqual([TEXTS.bridge, TEXTS.ferry])
})

test('the pages below a script are plain, and have its cookies', SLOW, async () => {
  const story = (request) => article('Ferry', `Read with ${request.headers.cookie}.`, '<script>fetch("/ran")</script>')
  const source = await savedSource(
    { '/': tabs('', listing(['/ferry', 'Ferry'])), '/ferry': story },
    { ...following(), script: [OPEN_TAB] },
  )
  await source.scan()
  expect(source.items().map(({ text }) => text)).toEqual(['Read with tab=2.'])
  expect(source.timesAsked('/ran')).toBe(0)
})

test.for([
  [
    'two extracts, and no final document',
    { script: [extract('.note'), OPEN_TAB, extract('.memo', { title: 'h2' })], path: ['/'] },
  ],
  [
    'an extract, and the final document’s messages',
    { script: [extract('.note'), OPEN_TAB], path: ['/'], structure: { items: '.memo' } },
  ],
  ['an extract, and a path', { ...following(), script: [extract('.note'), OPEN_TAB] }],
])('items come from %s', SLOW, async ([, configurator]) => {
  const page = (first) => tabs(notes(first), notes(['market'], 'memo') + listing(['/market', 'Stalls']))
  const source = await savedSource({ '/': page(['ferry']), '/market': article('market', TEXTS.market) }, configurator)
  expect(await source.scan()).toMatchObject({ state: 'ok', added: 2, problems: [] })
  expect(await source.scan({ '/': page(['bridge', 'ferry']) })).toMatchObject({ state: 'ok', added: 1, problems: [] })
  expect(source.titles()).toEqual(['bridge', 'ferry', 'market'])
})

test('two configurators with different scripts do not share their start page', SLOW, async () => {
  const plain = { path: ['/'], structure: { items: '.note' } }
  const source = await savedSource({ '/': tabs(notes(['ferry']), notes(['market'])) }, [
    { ...plain, script: [{ element: '.note', do: 'wait' }] },
    { ...plain, script: [OPEN_TAB] },
  ])
  await source.scan()
  expect(source.titles()).toEqual(['ferry', 'market'])
})

test('a failed step is told with a picture, by a scan and by Browse, and nothing is repaired', SLOW, async () => {
  const configurator = { script: [OPEN_TAB], path: ['/'], structure: { items: '.note', title: 'h2' } }
  const source = await savedSource({ '/': tabs('', notes(['ferry', 'bridge'])) }, configurator, {
    request: { timeout: '5s' },
  })
  await source.scan()
  const { text, revision } = source.stored()
  source.engine.clock.ms += 60_000
  const { state, problems } = await source.scan({ '/': drawn(notes(['market', 'ferry', 'bridge'], 'card')) })
  expect([state, problems]).toMatchObject([
    'broken',
    [{ code: 'step-failed', message: 'Step 1 of the script, click “#tab”, failed. Nothing on the page matches it.' }],
  ])
  expect(readFileSync(problems[0].screenshot).subarray(1, 4).toString()).toBe('PNG')
  expect(source.stored().revision).toBe(revision)
  await expect(workOutRepair(source.engine, source.stored())).rejects.toThrow('Step 1 of the script')
  const browsed = await browse(source.engine, { id: 'site', source: JSON.parse(text), limit: 5 })
  expect(browsed.problems[0].screenshot).toBe(problems[0].screenshot)
})

test('a repair reads the start page through its script, and keeps the script', SLOW, async () => {
  const configurator = { script: [OPEN_TAB], path: ['/'], structure: { items: '.note', title: 'h2', content: 'p' } }
  const all = ['ferry', 'bridge', 'market']
  const source = await savedSource({ '/': tabs('', notes(all)) }, configurator)
  await source.scan()
  source.engine.clock.ms += 60_000
  await source.scan({ '/': tabs('', notes(all, 'card')) })
  const text = source.engine.store.repairs.of(source.stored().key, 'proposed')?.after ?? source.stored().text
  expect(text).toMatch(/#tab.*\.card/s)
  expect(source.titles()).toEqual(all.sort())
})

test('with no browser, only the source that needs one has a problem', async () => {
  const engine = await testEngine({ web: { browserPath: () => '/no/such/browser' } })
  const { origin } = await serveSite({ '/': notes(['ferry']) })
  const results = []
  for (const [id, browser] of [
    ['rendered', true],
    ['plain', false],
  ]) {
    const text = sourceText(origin, { path: ['/'], structure: { items: '.note' } }, { request: { browser } })
    await saveDraft(engine, { id, text, baseRevision: null })
    results.push(await scanSource(engine, findSource(engine.store, id).key))
  }
  expect(results).toMatchObject([
    { state: 'broken', problems: [{ code: 'no-browser' }] },
    { state: 'ok', added: 1 },
  ])
})

test('the workbench shows what the script leaves, and typing runs no script', SLOW, async () => {
  const [engine, site] = await Promise.all([
    testEngine(),
    serveSite({ '/': tabs(notes(['ferry']), notes(['market', 'bridge'])) }),
  ])
  const inspector = new Inspector(engine)
  const draftOf = (...script) => ({ id: 'draft', text: sourceText(site.origin, { script, path: ['/'] }) })
  const tryOut = async (draft) => {
    const { stages, matches } = await inspector.tryRules({ ...draft, chosen: [], download: true })
    const counts = matches.map(({ path, count }) => `${path.slice(2).join('.')} ${count}`)
    return [stages[0].problem?.code, site.requests.filter((path) => path === '/').length, ...counts]
  }
  expect(await tryOut(draftOf(OPEN_TAB, extract('.note')))).toEqual([undefined, 1, 'script.1.element 2'])
  expect(await tryOut(draftOf(OPEN_TAB, extract('.note:first-child', { title: 'h2' })))).toEqual([
    undefined,
    1,
    'script.1.element 1',
    'script.1.structure.title 1',
  ])

  const edited = draftOf(extract('.note'))
  expect(await tryOut(edited)).toEqual(['script-not-run', 1, 'script.0.element 2'])
  await inspector.open(inspector.viewerOf(edited, site.origin), site.origin, true)
  expect(await tryOut(edited)).toEqual([undefined, 2, 'script.0.element 1'])
})
