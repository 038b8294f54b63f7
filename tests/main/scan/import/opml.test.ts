import { expect, test } from 'vitest'
import { importSources } from '../../../../src/main/scan/import'
import { readOpml } from '../../../../src/main/scan/import/opml'
import { scanSource } from '../../../../src/main/scan/scan-source'
import { findSource, saveDraft, sourceOf } from '../../../../src/main/scan/sources/catalogue'
import { serveSite, testEngine } from '../../../support/engine'
import { rss } from '../../../support/feeds'

const [SITE, FEED] = ['https://a.example/', 'https://a.example/rss']
const opml = (body, encoding = 'UTF-8') =>
  `<?xml version="1.0" encoding="${encoding}"?>\n<opml version="1.0"><head><title>Subscriptions</title></head><body>\n${body}\n</body></opml>`
const feed = (more = '') =>
  `<outline type="rss" text="Gazette" title="Gazette" xmlUrl="${FEED}" htmlUrl="${SITE}" ${more}/>`
const folder = (name, inside) => `<outline text="${name}" title="${name}">${inside}</outline>`
const described = (body) => readOpml(Buffer.from(body)).map(({ address, title, tags }) => [address, title, ...tags])
const file = (text) => [{ name: 'subscriptions.opml', read: () => Buffer.from(text) }]
const PORT = opml(folder('Море', `<outline text="Порт" xmlUrl="${FEED}"/>`), 'windows-1251')
const in1251 = (text) =>
  Buffer.from([...text].map((sign) => (sign > '\xff' ? sign.charCodeAt(0) - 0x350 : sign.charCodeAt(0))))

test.each([
  [
    'a feed in two folders, as Feedly and Inoreader write',
    opml(folder('News', feed()) + folder('Sea', feed())),
    [[FEED, 'Gazette', 'News', 'Sea']],
  ],
  [
    'FreshRSS’s folder for the rest',
    opml(`<outline text="Uncategorized">${feed('frss:priority="main" description="A &gt; B"')}</outline>`),
    [[FEED, 'Gazette']],
  ],
  [
    'closing tags and no type, as Miniflux writes',
    opml(`<outline text="All"><outline title="Gazette" text="Gazette" xmlUrl="${FEED}"></outline></outline>`),
    [[FEED, 'Gazette', 'All']],
  ],
  [
    'empty attributes, as NetNewsWire writes',
    opml(
      `<!-- generated --><outline text="Gazette" title="" description="" version="RSS" htmlUrl="" xmlUrl="${FEED}"/>`,
    ),
    [[FEED, 'Gazette']],
  ],
  [
    'a folder for each feed, as Thunderbird writes',
    opml(`<outline title="News"><outline title="Gazette">${feed('fz:quickMode="false"')}</outline></outline>`),
    [[FEED, 'Gazette', 'News']],
  ],
  [
    'newsboat’s commands and queries',
    opml(
      `<outline type="rss" xmlUrl="exec:~/bin/tides" htmlUrl="" title="Tides"/><outline type="rss" xmlUrl="${FEED}" title="Gazette" category="sea,local news"/>`,
    ),
    [
      [null, 'Tides'],
      [FEED, 'Gazette', 'sea', 'local news'],
    ],
  ],
  [
    'nested folders, as QuiteRSS writes',
    opml(folder('World', folder('Europe', feed()))),
    [[FEED, 'Gazette', 'World', 'Europe']],
  ],
  [
    'categories that are paths',
    opml(feed('category="/World/Europe, AC/DC"')),
    [[FEED, 'Gazette', 'World', 'Europe', 'AC/DC']],
  ],
  ['names in any case', opml(`<OUTLINE TEXT='Gazette' XMLURL='${FEED}'/>`), [[FEED, 'Gazette']]],
  [
    'bare ampersands',
    opml(`<outline text="Fish & chips" xmlUrl="${FEED}?a=1&copy=2&amp;b=3"/>`),
    [[`${FEED}?a=1&copy=2&b=3`, 'Fish & chips']],
  ],
  [
    'names and addresses escaped twice',
    opml(`<outline text="A &amp;amp; B" xmlUrl="${FEED}?a=1&amp;amp;b=2"/>`),
    [[`${FEED}?a=1&b=2`, 'A & B']],
  ],
  [
    'the feed: scheme',
    opml(`<outline xmlUrl="feed://a.example/1"/><outline xmlUrl="feed:https://a.example/2"/>`),
    [
      ['http://a.example/1', undefined],
      ['https://a.example/2', undefined],
    ],
  ],
  [
    'spaces in an address',
    opml(`<outline type="rss" url=" ${FEED}?q=high tide "/>`),
    [[`${FEED}?q=high%20tide`, undefined]],
  ],
  [
    'outlines that are never closed',
    opml(`<outline text="News"><outline text="A" xmlUrl="${FEED}/1"><outline text="B" xmlUrl="${FEED}/2">`),
    [
      [`${FEED}/1`, 'A', 'News'],
      [`${FEED}/2`, 'B', 'News'],
    ],
  ],
  ['only a site', opml(`<outline text="Gazette" htmlUrl="${SITE}"/>`), [[SITE, 'Gazette']]],
  ['windows-1251', in1251(PORT), [[FEED, 'Порт', 'Море']]],
  ['windows-1251 after a blank line', in1251(`\r\n${PORT}`), [[FEED, 'Порт', 'Море']]],
  ['UTF-16', Buffer.from(`\ufeff${PORT}`, 'utf16le'), [[FEED, 'Порт', 'Море']]],
])('reads OPML with %s', (_, body, expected) => {
  expect(described(body)).toEqual(expected)
})

/** Every name is a public host's, and any request fails the test. */
async function offline() {
  const engine = await testEngine()
  return { ...engine, web: { kindOfHost: async () => 'public', fetch: () => expect.unreachable() } }
}

test.each([
  [false, { path: [FEED], structure: { feed: true } }],
  [true, { path: [FEED, { feed: true }] }],
])('feeds become sources with no request, once (full text: %s)', async (fullText, configurator) => {
  const engine = await offline()
  const list = file(
    opml(folder('News', `${feed()}<outline text="Gazette" xmlUrl="${FEED}/\${KEY}" htmlUrl="${SITE}"/>`)),
  )
  expect(await importSources(engine, list, { fullText })).toMatchObject([
    { id: 'gazette', outcome: 'added', problems: [] },
    { id: 'gazette-2', outcome: 'added' },
  ])
  expect(sourceOf(findSource(engine.store, 'gazette'))).toEqual({
    title: 'Gazette',
    tags: ['News'],
    configurators: [configurator],
  })
  expect(findSource(engine.store, 'gazette-2').text).not.toContain('${')
  expect(await importSources(engine, list)).toMatchObject([{ outcome: 'unchanged' }, { outcome: 'unchanged' }])
})

test('a subscription whose site is already a source of that name is not added again', async () => {
  const engine = await offline()
  await saveDraft(engine, {
    id: 'old',
    baseRevision: null,
    text: `{ title: Gazette, configurators: [{ path: ['${SITE}'] }] }`,
  })
  expect(await importSources(engine, file(opml(feed())))).toMatchObject([{ id: 'old', outcome: 'unchanged' }])
})

test('names in an encoding that the file does not declare are left out, with a word', async () => {
  const engine = await offline()
  const results = await importSources(engine, file(in1251(PORT.replace('windows-1251', 'UTF-8'))))
  expect([results, engine.store.sources.summaries()]).toMatchObject([
    [{ outcome: 'added', problems: [{ code: 'garbled' }] }],
    [{ title: 'a.example', tags: [] }],
  ])
})

test('a private feed stays paused and unread until the operator scans it', async () => {
  const [engine, site] = await Promise.all([testEngine(), serveSite({ '/rss': rss([{ title: 'Ferry' }]) })])
  const [{ id, outcome }] = await importSources(
    engine,
    file(opml(`<outline text="Ours" xmlUrl="${site.origin}/rss"/>`)),
  )
  expect([outcome, engine.store.sources.unpaused(), site.requests]).toEqual(['paused', [], []])
  expect(await scanSource(engine, findSource(engine.store, id).key)).toMatchObject({ added: 1 })
  expect(findSource(engine.store, id)).toMatchObject({ revision: 1, awaitsRules: null })
})
