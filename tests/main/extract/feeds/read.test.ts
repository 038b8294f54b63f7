import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runPageTask } from '../../../../src/main/scan/page-tasks'
import { outputOf } from '../../../../src/main/scan/pool'
import { atom, rss, sitemap } from '../../../support/feeds'

const URL = 'https://gazette.example/news/feed'
const settings = { nowMs: Date.parse('2026-03-15T12:00:00Z') }
const bytesOf = (body, more = {}) => ({
  url: URL,
  body: Buffer.from(body),
  mediaType: 'text/xml',
  charset: null,
  ...more,
})
const run = (name, input) => outputOf(runPageTask({ name, input }))
const read = (body, rules = {}, more = {}) =>
  run('target', { bytes: bytesOf(body, more), options: { structure: { feed: true, ...rules }, settings } })
const itemsOf = (...input) => read(...input).target.readings.map(({ values }) => values)
const titlesOf = (...input) => itemsOf(...input).map(({ title }) => title)
const json = (items, more = {}) => JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', ...more, items })

const FERRY = { title: 'Ferry', link: 'https://gazette.example/ferry', text: 'It sails.' }
const PLAIN = '<title>Ferry</title><link>https://gazette.example/ferry</link><description>It sails.</description>'
const RDF = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'

test.each([
  [
    'RSS 0.90',
    `<rdf:RDF ${RDF} xmlns="http://my.netscape.com/rdf/simple/0.9/"><channel/><image><title>Logo</title></image><item>${PLAIN}</item></rdf:RDF>`,
  ],
  [
    'RSS 0.91',
    `<!DOCTYPE rss SYSTEM "http://my.netscape.com/publish/formats/rss-0.91.dtd">\n<rss version="0.91"><channel><item>${PLAIN}</item></channel></rss>`,
  ],
  ['RSS 0.92 with entries outside its channel', `<rss version="0.92"><channel></channel><item>${PLAIN}</item></rss>`],
  [
    'RSS 1.0',
    `<rdf:RDF ${RDF} xmlns="http://purl.org/rss/1.0/"><channel><items><rdf:Seq><rdf:li/></rdf:Seq></items></channel><item rdf:about="a">${PLAIN}</item></rdf:RDF>`,
  ],
  ['RSS 2.0', rss([PLAIN])],
  ['RSS in upper case', rss([PLAIN]).replace(/<\/?\w+/g, (tag) => tag.toUpperCase())],
  ['white space before the declaration', `\n\n  ${rss([PLAIN])}`],
  ['a warning before the declaration', `<br />\n<b>Warning</b>: no cache in <b>feed.php</b><br />\n${rss([PLAIN])}`],
  ['a page after the end', `${rss([PLAIN])}<script>track()</script><html><body>Hosted here`],
  [
    'an entity of its own',
    `<!DOCTYPE rss [<!ENTITY a "b">]><rss version="2.0"><channel><item>${PLAIN}</item></channel></rss>`,
  ],
  ['Atom', atom(['<title>Ferry</title><link href="/ferry"/><summary>It sails.</summary>'])],
  [
    'Atom under a prefix',
    '<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:entry><a:title>Ferry</a:title><a:link href="/ferry"/><a:content>It sails.</a:content></a:entry></a:feed>',
  ],
  [
    'Atom 0.3',
    `<feed version="0.3" xmlns="http://purl.org/atom/ns#"><entry><title mode="escaped" type="text/html">Ferry</title><link rel="service.edit" href="/edit"/><link rel="alternate" type="text/html" href="/ferry"/><content type="text/html" mode="base64">${btoa('<p>It sails.</p>')}</content></entry></feed>`,
  ],
  ['JSON Feed', json([{ id: 1, url: '/ferry', title: 'Ferry', content_text: 'It sails.' }])],
])('reads %s under any type', (_, body) => {
  for (const mediaType of ['application/rss+xml', 'text/html', 'text/plain', 'application/json', ''])
    expect(itemsOf(body, {}, { mediaType })).toMatchObject([FERRY])
})

const MEDIA = 'xmlns:m="http://search.yahoo.com/mrss/"'
test.each([
  [
    'bare ampersands',
    '<title>Fish & chips</title><link>/a?x=1&copy=2&section=3</link>',
    { title: 'Fish & chips', link: 'https://gazette.example/a?x=1&copy=2&section=3' },
  ],
  ['HTML entities', '<title>Caf&eacute;&nbsp;&mdash; open</title>', { title: 'Café — open' }],
  ['entities escaped twice', '<title>It&amp;#8217;s AT&amp;amp;T</title>', { title: 'It’s AT&T' }],
  ['entities in CDATA', '<title><![CDATA[Fish &amp; chips]]></title>', { title: 'Fish & chips' }],
  ['tags in a title', '<title>&lt;b&gt;Sale&lt;/b&gt; now</title>', { title: 'Sale now' }],
  ['a tag that a title speaks of', '<title>The &lt;dialog&gt; element</title>', { title: 'The <dialog> element' }],
  [
    'a bare less-than sign',
    '<title>We <3 tides</title><link>/a</link>',
    { title: 'We <3 tides', link: 'https://gazette.example/a' },
  ],
  [
    'a closing tag in another case',
    '<pubDate>2026-03-01</pubdate><title>A</title>',
    { title: 'A', published: '2026-03-01T00:00:00Z' },
  ],
  ['no title', '<description>It sails.</description>', { title: null, text: 'It sails.', link: null }],
  ['nothing but a picture', '<enclosure url="/i/dawn.jpg" type="image/jpeg"/>', { title: 'dawn.jpg', enclosure: null }],
  ['escaped HTML', '<description>&lt;p&gt;A &amp;amp; B&lt;/p&gt;</description>', { content: '<p>A &amp; B</p>' }],
  ['HTML escaped twice', '<description>&amp;lt;p&amp;gt;A&amp;lt;/p&amp;gt;</description>', { content: '<p>A</p>' }],
  [
    'a text about HTML',
    '<description>End with &amp;lt;/p&amp;gt; always</description>',
    { text: 'End with </p> always' },
  ],
  [
    'HTML that is not escaped',
    '<description><p>A<br>B</description><title>T</title>',
    { content: '<p>A<br>B</p>', title: 'T' },
  ],
  ['CDATA in two parts', '<description><![CDATA[<p>a]]]]><![CDATA[>b</p>]]></description>', { text: 'a]]>b' }],
  ['plain text with line ends', '<description>A\n\nB</description>', { content: '<p>A</p><p>B</p>' }],
  [
    'scripts and handlers',
    '<description><![CDATA[<p onclick="x()">A<script>x()</script><a href="javascript:x()">B</a></p>]]></description>',
    { content: '<p>AB</p>' },
  ],
  [
    'addresses relative to the entry',
    '<link>https://other.example/a/b</link><description>&lt;img src="c.png"&gt;T</description>',
    { content: '<img src="https://other.example/a/c.png">T', image: 'https://other.example/a/c.png' },
  ],
  [
    'a link with no scheme',
    '<title>A</title><link> www.other.example/a\n</link>',
    { link: 'https://www.other.example/a' },
  ],
  ['a link that is no web address', '<title>A</title><link>javascript:x()</link>', { link: null }],
  [
    'a whole text and a summary',
    '<description>Short.</description><c:encoded xmlns:c="http://purl.org/rss/1.0/modules/content/">&lt;p&gt;Long.&lt;/p&gt;</c:encoded>',
    { summary: 'Short.', text: 'Long.' },
  ],
  [
    'an empty whole text',
    '<description>Short.</description><content:encoded><![CDATA[ ]]></content:encoded>',
    { summary: null, text: 'Short.' },
  ],
  [
    'Dublin Core',
    '<dc:title>A</dc:title><dc:creator>Ann</dc:creator><dc:creator>Bo</dc:creator><dc:subject>Sea</dc:subject><dc:date>2026-03-01T10:00+02:00</dc:date>',
    { title: 'A', author: 'Ann, Bo', categories: ['Sea'], published: '2026-03-01T10:00:00+02:00' },
  ],
  [
    'an author with an address',
    '<title>A</title><author>desk@gazette.example (Ann Rowe)</author>',
    { author: 'Ann Rowe' },
  ],
  [
    'a redirecting service',
    '<title>A</title><link>https://proxy.example/~r/1</link><feedburner:origLink>https://gazette.example/a</feedburner:origLink>',
    { link: 'https://gazette.example/a' },
  ],
  [
    'a guid that is a permalink',
    '<title>A</title><guid>https://gazette.example/a</guid>',
    { link: 'https://gazette.example/a' },
  ],
  [
    'a guid that is none',
    '<title>A</title><guid isPermalink="false">https://gazette.example/?p=1</guid>',
    { link: null },
  ],
  ['a guid that is no address', '<title>A</title><guid>a-17</guid>', { link: null }],
  [
    'media under another prefix',
    `<m:group ${MEDIA}><m:title>A</m:title><m:thumbnail url="/s.jpg" width="90"/><m:thumbnail url="/l.jpg" width="900"/><m:description>B</m:description></m:group>`,
    { title: 'A', text: 'B', image: 'https://gazette.example/l.jpg', enclosure: null },
  ],
  [
    'an episode',
    '<itunes:title>A</itunes:title><itunes:author>Ann</itunes:author><itunes:image href="/a.png"/><enclosure URL="/a.mp3" type="audio/mpeg" length="12"/>',
    {
      title: 'A',
      author: 'Ann',
      image: 'https://gazette.example/a.png',
      enclosure: { url: 'https://gazette.example/a.mp3', type: 'audio/mpeg', length: 12 },
    },
  ],
])('reads an RSS entry with %s', (_, entry, expected) => {
  expect(itemsOf(rss([entry, PLAIN]))).toMatchObject([expected, FERRY])
})

test.each([
  ['Sun, 01 Mar 2026 10:00:00 GMT', '2026-03-01T10:00:00Z'],
  ['Sun, 1 Mar 26 10:00 EST', '2026-03-01T10:00:00-05:00'],
  ['Fri, 01 Mar 2026 10:00:00 +0200', '2026-03-01T10:00:00+02:00'],
  ['Sun, 01 Mar 2026 10:00:00 -0000', '2026-03-01T10:00:00Z'],
  ['Sun,01 March 2026 10:00:00 +05:30', '2026-03-01T10:00:00+05:30'],
  ['Sun, 01 Mar 2026 10:00:00 UT', '2026-03-01T10:00:00Z'],
  ['Sun, 01 Mar 2026 10:00:00 Z', '2026-03-01T10:00:00Z'],
  ['Sun Mar 01 2026 10:00:00 GMT+0100 (CET)', '2026-03-01T10:00:00+01:00'],
  ['Sun Mar  1 10:00:00 UTC 2026', '2026-03-01T10:00:00Z'],
  ['Вс, 01 мар 2026 10:00:00 +0300', '2026-03-01T10:00:00+03:00'],
  ['dim., 01 mars 2026 10:00:00 +0100', '2026-03-01T10:00:00+01:00'],
  ['2026-03-01 10:00:00 +0000 UTC', '2026-03-01T10:00:00Z'],
  ['1772359200', '2026-03-01T10:00:00Z'],
  ['Mon, 01 Jan 0001 00:00:00 +0000', null],
  ['Thu, 01 Jan 1970 00:00:00 +0000', null],
  ['Invalid Date', null],
])('reads the date %s', (pubDate, published) => {
  expect(itemsOf(rss([{ title: 'A', pubDate }]))).toMatchObject([{ published }])
})

test.each([
  [
    'XHTML',
    '<content type="xhtml"><x:div xmlns:x="http://www.w3.org/1999/xhtml"><x:p>A &lt;b&gt;<x:script/>B</x:p></x:div></content>',
    { content: '<p>A &lt;b&gt;B</p>' },
  ],
  [
    'a text that shows tags',
    '<title type="text">&lt;b&gt;A&lt;/b&gt;</title><content type="text">&lt;i&gt;B&lt;/i&gt;</content>',
    { title: '<b>A</b>', text: '<i>B</i>' },
  ],
  ['escaped HTML in a box', '<content type="html"><div>&lt;p&gt;A&lt;/p&gt;</div></content>', { content: '<p>A</p>' }],
  ['a title in base64', `<title mode="base64">${btoa('Ferry')}</title>`, { title: 'Ferry' }],
  ['an HTML title', '<title type="html">A &amp;amp; &lt;em&gt;B&lt;/em&gt;</title>', { title: 'A & B' }],
  [
    'nested bases',
    '<title>A</title><link xml:base="/2026/" href="a"/><content type="html" xml:base="https://cdn.example/x/">&lt;img src="i.png"&gt;</content>',
    { link: 'https://gazette.example/2026/a', content: '<img src="https://cdn.example/x/i.png">' },
  ],
  [
    'many links',
    '<title>A</title><link rel="replies" href="/c"/><link type="application/pdf" href="/a.pdf"/><link type="text/html" href="/a"/><link rel="enclosure" href="/a.ogg" type="audio/ogg"/>',
    { link: 'https://gazette.example/a', enclosure: { type: 'audio/ogg' } },
  ],
  [
    'the feed’s author',
    '<title>A</title><source><title>B</title><author><name>Bo</name></author></source>',
    { title: 'A', author: 'Ann' },
  ],
  [
    'labelled categories',
    '<title>A</title><category term="s" label="Sea"/><category term="tides"/>',
    { categories: ['Sea', 'tides'] },
  ],
  [
    'only the date of its last change',
    '<title>A</title><updated>2026-03-01T10:00:00Z</updated>',
    { published: '2026-03-01T10:00:00Z' },
  ],
])('reads an Atom entry with %s', (_, entry, expected) => {
  expect(itemsOf(atom([entry], '<author><name>Ann</name></author>'))).toMatchObject([expected])
})

test('reads a JSON Feed’s values, and rules read its JSON', () => {
  const item = {
    id: 'https://gazette.example/a',
    content_html: '<p>Long.<script>x()</script></p>',
    summary: 'Short.',
    date_published: '2026-03-01T10:00:00-05:00',
    tags: ['sea'],
    attachments: [{ url: '/a.mp3', mime_type: 'audio/mpeg', size_in_bytes: 12 }],
    _harbour: { berth: 7 },
  }
  const body = json([item], { author: { name: 'Ann' }, language: 'de' })
  expect(itemsOf(body, { fields: { berth: { json: '$._harbour.berth', type: 'number' } } })).toMatchObject([
    {
      link: item.id,
      content: '<p>Long.</p>',
      summary: 'Short.',
      published: item.date_published,
      author: 'Ann',
      language: 'de',
      categories: ['sea'],
      enclosure: { length: 12 },
      fields: { berth: 7 },
    },
  ])
})

test('rules override, add to and turn off the feed’s values', () => {
  const body = rss([`${PLAIN}<author>Ann</author><kicker>Boats</kicker><h:berth>7</h:berth>`, PLAIN])
  const rules = { title: 'kicker', author: false, fields: { berth: 'h\\:berth' }, replace: [['sails', 'goes']] }
  expect(itemsOf(body, rules)).toMatchObject([
    { title: 'Boats', author: null, text: 'It goes.', fields: { berth: '7' } },
    { title: 'Ferry', fields: { berth: null } },
  ])
})

const cyrillic = (declared, before = '') =>
  Buffer.concat([
    Buffer.from(
      `${before}<?xml version="1.0"${declared ? ` encoding="${declared}"` : ''}?><rss version="2.0"><channel><item><title>`,
    ),
    Buffer.from([0xcf, 0xee, 0xf0, 0xf2]),
    Buffer.from('</title><description><![CDATA[<meta charset="koi8-r">]]></description></item></channel></rss>'),
  ])
const port = (declared) => rss([{ title: 'Порт' }]).replace('?>', ` encoding="${declared}"?>`)
test.each([
  ['only in the declaration', cyrillic('windows-1251'), null],
  ['in a declaration after blank lines', cyrillic('windows-1251', '\r\n\r\n'), null],
  ['only in the header', cyrillic(), 'windows-1251'],
  ['in the declaration, against a header of UTF-8', cyrillic('windows-1251'), 'utf-8'],
  ['in the declaration, against a header of Latin-1', cyrillic('windows-1251'), 'iso-8859-1'],
  ['in the header, against a declaration of UTF-8', cyrillic('utf-8'), 'windows-1251'],
  ['UTF-8, against a header of Latin-1', port('utf-8'), 'iso-8859-1'],
  ['UTF-8 that is declared as UTF-16', port('utf-16'), null],
  ['UTF-8 with a mark', `\ufeff${port('iso-8859-1')}`, null],
  ['UTF-16 with a mark', Buffer.from(`\ufeff${port('utf-16')}`, 'utf16le'), 'utf-8'],
  ['UTF-16 with no mark', Buffer.from(port('utf-16'), 'utf16le').swap16(), null],
])('finds the encoding: %s', (_, body, charset) => {
  expect(titlesOf(body, {}, { charset })).toEqual(['Порт'])
})

test('entries that are never closed stay apart', () => {
  const body = rss([{ title: 'A' }, { description: 'B' }]).replaceAll('</item>', '')
  expect(itemsOf(body)).toMatchObject([
    { title: 'A', text: null },
    { title: null, text: 'B' },
  ])
})

test.each([
  [
    'RSS',
    (titles) => rss(titles.map((title) => ({ title, description: `<![CDATA[<p>${title} end</p>]]>` }))),
    '</item>',
  ],
  [
    'Atom',
    (titles) => atom(titles.map((title) => `<title>${title}</title><content>${title} end</content>`)),
    '</entry>',
  ],
  ['JSON Feed', (titles) => json(titles.map((title) => ({ title, content_text: `${title} end` }))), 'end"}'],
])('%s that is cut off anywhere gives its whole entries, and says so', (_, write, end) => {
  const titles = ['A', 'B', 'C']
  const body = write(titles)
  for (let length = body.indexOf(end); length < body.lastIndexOf(end) + end.length; length++) {
    const part = body.slice(0, length)
    const { target, problems } = read(part)
    const texts = target.readings.map(({ values }) => values.text)
    const wholeCount = part.split(end).length - 1
    expect(texts).toEqual(titles.slice(0, texts.length).map((title) => `${title} end`))
    expect([texts.length >= wholeCount, problems]).toMatchObject([true, [{ code: 'feed-cut-off' }]])
  }
})

const NUMBERS = Array.from({ length: 1200 }, (_, at) => String(at))

test.each([
  ['RSS', rss(NUMBERS.map((n) => `<title>${n}</title><category>${n}</category>`)).replaceAll('</item>', '')],
  ['Atom', atom(NUMBERS.map((n) => `<title>${n}</title><category term="${n}">`)).replaceAll('</entry>', '')],
])('a long %s feed that never closes its entries gives each with its own values', (_, body) => {
  expect(itemsOf(body).map(({ title, categories }) => [title, categories])).toEqual(NUMBERS.map((n) => [n, [n]]))
})

test('what follows the items of a malformed JSON Feed is no entry', () => {
  const body = json([{ title: 'A' }]).replace(/}$/, ' "author": {"name": "Desk", "url": "/desk"}}')
  expect(titlesOf(body)).toEqual(['A'])
})

test('any title and text come back as they were written', () => {
  const words = fc.array(fc.stringMatching(/^[a-z<>&"'\]é]{1,6}$/), { minLength: 1, maxLength: 5 })
  const escaped = (text) => text.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`)
  fc.assert(
    fc.property(words, (list) => {
      const text = list.join(' ')
      const body = atom([
        `<title type="text">${escaped(text)}</title><content type="html">${escaped(`<p>${escaped(text)}</p>`)}</content>`,
      ])
      expect(itemsOf(body)).toMatchObject([{ title: text, text }])
    }),
    { seed: 6 },
  )
})

test.each([
  [
    'a page that announces one',
    '<html><link rel="alternate" type="application/atom+xml" href="/atom"><p>Hi',
    'announces the feed https://gazette.example/atom',
  ],
  ['a page about feeds', '<html><body><p>Write <rss version="2.0">', 'a web page'],
  ['nothing', '', 'an empty reply'],
  ['other XML', '<?xml version="1.0"?><error>Denied</error>', 'something else'],
  ['other XML with a feed in it', '<?xml version="1.0"?><farm><feed>Oats</feed></farm>', 'something else'],
  ['a sitemap', sitemap([['/a']]), 'is a sitemap'],
])('says what stands in the place of a feed: %s', (_, body, words) => {
  expect(() => read(body)).toThrow(words)
})

test('a click on an entry’s element teaches a rule for every entry', () => {
  const body = rss([`${PLAIN}<berth>7</berth>`, '<title>B</title><berth>12</berth>'])
  const node = body.match(/<\w+/g).indexOf('<berth')
  const lesson = { structure: { feed: true }, settings, stepIndex: 1, marked: [bytesOf(body)], samples: [] }
  const marks = [{ page: 0, at: { node } }]
  const [{ value }] = run('lesson', { ...lesson, marks, aim: { kind: 'value', field: ['berth'] } }).edits
  expect(itemsOf(body, { fields: { berth: value } }).map(({ fields }) => fields.berth)).toEqual(['7', '12'])
})

const follow = (body, step = {}, more = {}) =>
  run('listing', { bytes: bytesOf(body, more), step: { feed: true, ...step }, options: { structure: {}, settings } })
const pathsOf = ({ links }) => links.map(({ url }) => url.replace('https://gazette.example', ''))

test('a sitemap gives its addresses, the newest first, and `links` narrows them', () => {
  const body = sitemap([['/old', '2020-01-01'], ['/undated'], ['/'], ['/new', '2026-03-01T10:00Z'], ['/old']])
  expect(pathsOf(follow(body))).toEqual(['/new', '/old', '/undated'])
  expect(pathsOf(follow(body, { links: '/(old|undated)' }))).toEqual(['/old', '/undated'])
})

test('a long sitemap that never closes its entries gives every address', () => {
  const body = sitemap(NUMBERS.map((n) => [`/${n}`])).replaceAll('</url>', '')
  expect(pathsOf(follow(body))).toEqual(NUMBERS.map((n) => `/${n}`))
})

test('a text sitemap gives a link a line', () => {
  const body = '\ufeffhttps://gazette.example/a\r\n\r\n https://gazette.example/b?x=1&copy=2 \r\n'
  expect(pathsOf(follow(body, {}, { mediaType: 'text/plain' }))).toEqual(['/a', '/b?x=1&copy=2'])
})

test('a news sitemap gives titles and dates', () => {
  const news = `<n:news xmlns:n="http://www.google.com/schemas/sitemap-news/0.9"><n:publication><n:name>Gazette</n:name><n:language>de</n:language></n:publication><n:publication_date>2026-03-01T10:00:00Z</n:publication_date><n:title>Ferry</n:title></n:news>`
  const body = `<urlset><url><image:image><image:loc>/i.jpg</image:loc></image:image><loc>/a</loc>${news}</url></urlset>`
  expect(follow(body).links).toMatchObject([{ url: 'https://gazette.example/a', headline: 'Ferry' }])
  expect(itemsOf(body)).toMatchObject([
    { title: 'Ferry', published: '2026-03-01T10:00:00Z', language: 'de', image: 'https://gazette.example/i.jpg' },
  ])
})

test.each([
  ['a step', { step: { feed: true }, structure: {} }, 'path,1'],
  ['a structure', { structure: { feed: true } }, 'structure,feed'],
])('the workbench counts and places the entries of %s', (_, rules, key) => {
  const body = rss([PLAIN, { title: 'B', link: '/b' }])
  const probe = { configurator: 0, depth: 0, ...rules }
  const { matches } = run('probe', { bytes: bytesOf(body, { mediaType: 'text/html' }), probe, settings })
  const match = matches.find(({ path }) => path.join().endsWith(key))
  expect([match.count, body.slice(...match.places[0].range)]).toEqual([2, `<item>${PLAIN}</item>`])
})
