import { parse as parseCsv } from 'csv-parse/sync'
import fc from 'fast-check'
import { parseAtomFeed, parseJsonFeed, parseOpml, parseRssFeed } from 'feedsmith'
import { SaxesParser } from 'saxes'
import { expect, test } from 'vitest'
import { writeFeed } from '../../../src/main/publish/feed'
import { writeOpml } from '../../../src/main/publish/opml'
import { FEED_FORMATS } from '../../../src/shared/item'

const HEAD = {
  id: 'urn:uuid:00000000-0000-4000-8000-000000000000',
  title: 'Harbour & Quay',
  siteUrl: 'https://gazette.example/',
  selfUrl: 'http://127.0.0.1:8000/feed?key=a&limit=1',
  nextUrl: 'http://127.0.0.1:8000/feed?after=b',
  language: 'en',
  updatedMs: Date.UTC(2026, 2, 5),
}
const FULL = {
  source: 'gazette',
  id: 'urn:uuid:00000000-0000-4000-8000-000000000001',
  link: 'https://gazette.example/n?a=1&b=2',
  title: 'Tides turn',
  published: '2026-03-01T09:30:00+01:00',
  firstSeen: '2026-03-02T00:00:00.000Z',
  updated: '2026-03-03T00:00:00.000Z',
  author: 'News desk',
  summary: 'High water',
  content: '<p>High water at noon.</p>',
  text: 'High water at noon.',
  image: 'https://gazette.example/tide.jpg',
  categories: ['Sea', 'Weather'],
  language: 'en',
  fields: { depth: -1.5, 'said by': [{ who: 'pilot', when: null }] },
  enclosure: { url: 'https://gazette.example/tides.pdf', type: 'application/pdf', length: 12 },
}
const BARE = {
  ...Object.fromEntries(Object.keys(FULL).map((key) => [key, null])),
  source: FULL.source,
  id: FULL.id,
  firstSeen: FULL.firstSeen,
}

const written = (format, items, head = HEAD) => [...writeFeed(format, head, () => items)].join('')
const csvRows = (items) => parseCsv(written('csv', items), { bom: true, columns: true })

/** Every element, by a parser that throws at whatever is not well-formed. */
function elementsOf(xml) {
  const parser = new SaxesParser({ xmlns: true })
  const elements = []
  const open = []
  parser.on('opentag', ({ name, attributes }) => {
    open.push({
      name,
      text: '',
      ...Object.fromEntries(Object.values(attributes).map((each) => [`@${each.name}`, each.value])),
    })
    elements.push(open.at(-1))
  })
  parser.on('text', (text) => {
    if (open.length > 0) open.at(-1).text += text
  })
  parser.on('closetag', () => open.pop())
  parser.write(xml).close()
  return elements
}
const lastText = (xml, name) => elementsOf(xml).findLast((element) => element.name === name)?.text

test('RSS carries every value that it has a place for', () => {
  expect(parseRssFeed(written('rss', [FULL]))).toMatchObject({
    title: HEAD.title,
    link: HEAD.siteUrl,
    language: 'en',
    lastBuildDate: 'Thu, 05 Mar 2026 00:00:00 GMT',
    atom: {
      links: [
        { rel: 'self', href: HEAD.selfUrl },
        { rel: 'next', href: HEAD.nextUrl },
      ],
    },
    items: [
      {
        title: FULL.title,
        link: FULL.link,
        guid: { value: FULL.id, isPermaLink: false },
        pubDate: 'Sun, 01 Mar 2026 08:30:00 GMT',
        description: FULL.summary,
        content: { encoded: FULL.content },
        dc: { creators: [FULL.author] },
        categories: [{ name: 'Sea' }, { name: 'Weather' }],
        enclosures: [FULL.enclosure],
        media: { thumbnails: [{ url: FULL.image }] },
      },
    ],
  })
})

test('Atom carries every value that it has a place for', () => {
  expect(parseAtomFeed(written('atom', [FULL]))).toMatchObject({
    id: HEAD.id,
    links: [{ href: HEAD.siteUrl }, { rel: 'self', href: HEAD.selfUrl }, { rel: 'next', href: HEAD.nextUrl }],
    entries: [
      {
        id: FULL.id,
        title: { value: FULL.title },
        published: FULL.published,
        updated: FULL.updated,
        authors: [{ name: FULL.author }],
        content: { type: 'html', value: FULL.content },
        categories: [{ term: 'Sea' }, { term: 'Weather' }],
        links: [{ href: FULL.link }, { rel: 'enclosure', href: FULL.enclosure.url, length: 12 }],
      },
    ],
  })
})

test('JSON Feed carries every value that it has a place for', () => {
  const text = written('json', [FULL, BARE])
  expect(parseJsonFeed(text)).toMatchObject({
    feed_url: HEAD.selfUrl,
    next_url: HEAD.nextUrl,
    items: [
      {
        id: FULL.id,
        url: FULL.link,
        content_html: FULL.content,
        date_published: FULL.published,
        authors: [{ name: FULL.author }],
        tags: FULL.categories,
        attachments: [{ mime_type: 'application/pdf', size_in_bytes: 12 }],
      },
      { date_published: BARE.firstSeen },
    ],
  })
  expect(JSON.parse(text).items).toMatchObject([{ _feedwright: { fields: FULL.fields } }, { content_text: '' }])
})

test('JSON Lines holds each item as it is, on one line', () => {
  const items = [FULL, { ...BARE, text: 'a\nb\u2028c' }]
  expect(
    written('jsonl', items)
      .trim()
      .split(/[\n\u2028]/)
      .map((line) => JSON.parse(line)),
  ).toEqual(items)
})

test('XML names fields by attribute, and keeps their nesting', () => {
  expect(written('xml', [FULL])).toContain(
    '<field name="said by" type="list"><value type="record"><field name="who">pilot</field><field name="when" type="null"/></value></field>',
  )
})

test.each([
  ['an undated item shows when it was first seen', 'rss', {}, 'pubDate', 'Mon, 02 Mar 2026 00:00:00 GMT'],
  ['an item with no title has a description', 'rss', { text: 'Only\ntext' }, 'description', 'Only text'],
  [
    'a long text is cut between words',
    'rss',
    { text: 'word '.repeat(99) },
    'description',
    `${'word '.repeat(60).trim()}…`,
  ],
  ['a description is HTML', 'rss', { summary: 'use <b> & co' }, 'description', 'use &lt;b&gt; &amp; co'],
  ['a title is text', 'rss', { title: 'use <b> & co' }, 'title', 'use <b> & co'],
  ['a title cannot pass for HTML', 'rss', { title: '<b>a</b> &lt;' }, 'title', '<b>a<\u2060/b> &\u2060lt;'],
  ['a bare text becomes paragraphs', 'rss', { text: 'a<\n\nb' }, 'content:encoded', '<p>a&lt;</p><p>b</p>'],
  ['an entry always has a title', 'atom', { text: 'Only text' }, 'title', 'Only text'],
  ['an entry with no link has content', 'atom', { title: 'a & b' }, 'content', 'a &amp; b'],
  ['unwritable characters are left out', 'xml', { title: 'a\0\v\ud800\ufffe]]>\r🌊' }, 'title', 'a]]>\r🌊'],
])('%s', (_name, format, values, element, text) => {
  expect(lastText(written(format, [{ ...BARE, ...values }]), element)).toBe(text)
})

test('CSV has a BOM, and a column for every field of any item', () => {
  const items = [{ ...BARE, fields: { title: 'own', constructor: 'x' } }, FULL]
  expect(written('csv', items)).toMatch(/^\ufeffsource,id,link,title,/)
  expect(csvRows(items)).toMatchObject([
    { title: '', 'fields.title': 'own', 'fields.depth': '' },
    {
      title: FULL.title,
      categories: 'Sea; Weather',
      'fields.constructor': '',
      'fields.depth': '-1.5',
      'fields.said by': '[{"who":"pilot","when":null}]',
    },
  ])
})

test.each(['=1+1', '+1+1', '-1+1', '@SUM(1)', '\t=1', ' =1', '＝1'])(
  'CSV keeps %j from running as a formula',
  (title) => {
    expect(csvRows([{ ...BARE, title }])[0].title).toBe(`'${title}`)
  },
)

test('an empty feed is valid', () => {
  const head = { id: 'all sources', title: 'All', siteUrl: null, selfUrl: null, language: null, updatedMs: 0 }
  expect(lastText(written('rss', [], head), 'title')).toBe('All')
  expect(lastText(written('atom', [], head), 'id')).toBe('urn:feedwright:all%20sources')
  expect(elementsOf(written('xml', [], head))).toHaveLength(1)
  expect(JSON.parse(written('json', [], head))).toEqual({
    version: 'https://jsonfeed.org/version/1.1',
    title: 'All',
    items: [],
  })
  expect(written('jsonl', [], head)).toBe('')
  expect(csvRows([])).toEqual([])
})

test.each(FEED_FORMATS)('%s takes an item only when the chunk before it has been taken', (format) => {
  let taken = 0
  function* items() {
    for (taken = 1; taken <= 100; taken++) yield FULL
  }
  const chunks = writeFeed(format, HEAD, items)[Symbol.iterator]()
  for (let count = 0; count < 3; count++) chunks.next()
  expect(taken).toBeLessThanOrEqual(3)
})

test('every format is well-formed whatever the values hold', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a<>&"\',;\0\b\t\r\n\ufffe🌊', '\ud800', '\udc00', ']]>', '&#0;') })
  fc.assert(
    fc.property(text, (any) => {
      const head = { ...HEAD, id: any, title: any, selfUrl: any, language: any }
      const texts = ['link', 'title', 'author', 'summary', 'content', 'text', 'image', 'language'].map((key) => [
        key,
        any,
      ])
      const items = [{ ...FULL, ...Object.fromEntries(texts), categories: [any], fields: { [any]: [{ [any]: any }] } }]
      for (const [format, name] of Object.entries({ rss: 'item', atom: 'entry', xml: 'item' })) {
        expect(elementsOf(written(format, items, head)).filter((element) => element.name === name)).toHaveLength(1)
      }
      expect(JSON.parse(written('json', items, head)).items[0].title).toBe(any.toWellFormed())
      expect(csvRows(items)).toHaveLength(1)
      expect(elementsOf(writeOpml([{ title: any, feedUrl: any, siteUrl: any, tags: [any] }]))).toHaveLength(6)
    }),
    { seed: 1 },
  )
})

test('OPML lists each feed once, in the folder of its first tag', () => {
  const feed = (name, tags) => ({ title: `${name} & co`, feedUrl: `http://127.0.0.1/${name}`, siteUrl: null, tags })
  const feeds = [feed('a', ['local', 'sea, air']), feed('b', []), feed('c', ['local']), feed('b', [])]
  expect(parseOpml(writeOpml(feeds)).body.outlines).toMatchObject([
    { text: 'local', outlines: [{ text: 'a & co', category: 'local,sea air' }, { xmlUrl: 'http://127.0.0.1/c' }] },
    { type: 'rss', xmlUrl: 'http://127.0.0.1/b' },
  ])
})

test('every format carries the analysis, after what it always had', () => {
  const found = { keywords: ['tide', 'High water'], rubrics: ['Coast'], copyOf: 'urn:uuid:1' }
  const items = [{ ...FULL, ...found }]
  const named = (format, ...names) => elementsOf(written(format, items)).filter(({ name }) => names.includes(name))
  const keywords = { name: 'media:keywords', text: 'tide, High water' }
  expect(named('rss', 'category', 'media:keywords').slice(2)).toEqual([
    { name: 'category', text: 'Coast', '@domain': 'urn:feedwright:rubric' },
    keywords,
  ])
  expect(named('atom', 'category', 'media:keywords').slice(2)).toEqual([
    { name: 'category', text: '', '@term': 'Coast', '@scheme': 'urn:feedwright:rubric' },
    keywords,
  ])
  expect(named('xml', 'keyword', 'rubric', 'copyOf').map(({ text }) => text)).toEqual(Object.values(found).flat())
  expect(JSON.parse(written('json', items)).items[0]._feedwright).toMatchObject(found)
  expect(Object.entries(csvRows(items)[0]).slice(-3)).toEqual([
    ['keywords', 'tide; High water'],
    ['rubrics', 'Coast'],
    ['copyOf', 'urn:uuid:1'],
  ])
})
