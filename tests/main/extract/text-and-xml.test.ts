import { expect, test } from 'vitest'
import { contextOf } from '../../../src/main/extract/context'
import { followStep } from '../../../src/main/extract/links'
import { readTarget } from '../../../src/main/extract/target'
import { decodePage } from '../../../src/main/page/page'

const settings = { nowMs: Date.parse('2026-03-15T12:00:00Z'), language: 'en' }
const contextFor = (body, mediaType, structure = {}) => {
  const page = decodePage({ url: 'https://port.example/', body: Buffer.from(body), mediaType, charset: null })
  return contextOf(page, settings, structure)
}
const values = (body, mediaType, structure) =>
  readTarget(contextFor(body, mediaType, structure), { structure, settings }).readings.map((each) => each.values)

const WARNINGS = `NAVIGATION WARNINGS\r
\r
ZCZC 101\r
Buoy <B7> adrift & unlit\r
Issued 3 March 2026\r
\r
Keep clear.\r
Report sightings.\r
NNNN\r
ZCZC 102\r
Firing range open\r
Issued 4 March 2026\r
\r
See https://port.example/range.txt\r
NNNN\r
`

test('plain text is cut by landmarks and patterns, and keeps its lines', () => {
  const structure = {
    items: { begin: 'ZCZC', end: 'NNNN' },
    id: { regex: '\\d+' },
    title: { regex: '\\n([^\\n]+)' },
    published: { begin: 'Issued', end: '\\n' },
    content: { begin: '\\n\\n' },
  }
  expect(values(WARNINGS, 'text/plain', structure)).toMatchObject([
    {
      title: 'Buoy <B7> adrift & unlit',
      published: expect.stringMatching(/^2026-03-03/),
      content: '<p>Keep clear.<br>Report sightings.</p>',
    },
    { title: 'Firing range open' },
  ])
})

test('entities in plain text are not entities', () => {
  expect(values('a: x &amp; <b>y</b>;', 'text/plain', { title: { regex: ': (.*);' } })[0].title).toBe(
    'x &amp; <b>y</b>',
  )
})

test('a message of plain text is titled by its first line', () => {
  const [first] = values(WARNINGS, 'text/plain', { items: { begin: 'ZCZC \\d+', end: 'NNNN' } })
  expect(first).toMatchObject({
    title: 'Buoy <B7> adrift & unlit',
    text: 'Issued 3 March 2026\n\nKeep clear.\nReport sightings.',
  })
})

test('a long text of white space is no item', () => {
  expect(values('\n'.repeat(200_000), 'text/plain', {})).toEqual([])
})

test('a mask takes addresses from plain text as they are written', () => {
  const { links } = followStep(contextFor('See /a?b=1&copy;=2 now', 'text/plain'), { mask: 'See (\\S+)' }, [])
  expect(links.map(({ url }) => url)).toEqual(['https://port.example/a?b=1&copy;=2'])
})

const NOTICES = `<?xml version="1.0"?>
<n:Notices xmlns:n="urn:notices" xmlns="urn:default">
  <n:Notice ID="7" xml:lang="en">
    <Title>Lock &amp; weir</Title><link>/lock</link><n:Issued>2026-03-03</n:Issued>
    <Body><![CDATA[<p>Shut <b>today</b>.</p>]]></Body>
    <Note>&lt;p&gt;Escaped&lt;/p&gt;</Note><Plain>a &lt; b
c</Plain><source>Port</source><select>kept</select>
  </n:Notice>
  <n:Notice ID="8"><Title>Second</Title></n:Notice>
</n:Notices>`

test.each([
  ['an element', { xpath: 'Title' }, 'Lock & weir'],
  ['a prefix', { xpath: 'n:Issued' }, '2026-03-03'],
  ['a local name', { xpath: '*[local-name()="Issued"]' }, '2026-03-03'],
  ['an attribute', { xpath: '@ID' }, '7'],
  ['xml:lang', { xpath: '@xml:lang' }, 'en'],
  ['a name that HTML leaves empty', { xpath: 'source' }, 'Port'],
  ['a name that HTML does not read', { xpath: 'select' }, 'kept'],
  ['a selector', 'Title', 'Lock & weir'],
  ['a pattern', { regex: '<Title>(.*?)<' }, 'Lock & weir'],
  ['landmarks', { begin: '<n:Issued>', end: '</n:Issued>' }, '2026-03-03'],
  ['an address', { xpath: 'link', type: 'url' }, 'https://port.example/lock'],
  ['HTML in CDATA', { xpath: 'Body', type: 'html' }, '<p>Shut <b>today</b>.</p>'],
  ['HTML in CDATA, by landmarks', { begin: '<Body>', end: '</Body>', type: 'html' }, '<p>Shut <b>today</b>.</p>'],
  ['a pattern inside CDATA', { regex: '<b>(.*?)</b>' }, 'today'],
  ['escaped HTML', { xpath: 'Note', type: 'html' }, '<p>Escaped</p>'],
])('in XML, a rule takes %s', (_name, rule, expected) => {
  const structure = { items: { xpath: '//n:Notice' }, title: 'Title', fields: { value: rule } }
  expect(values(NOTICES, 'application/xml', structure)[0].fields.value).toBe(expected)
})

test.each([
  ['Body', '<p>Shut <b>today</b>.</p>'],
  ['Plain', '<p>a &lt; b<br>c</p>'],
])('content from the XML element %s', (xpath, content) => {
  expect(values(NOTICES, 'text/xml', { items: { xpath: '//n:Notice' }, content: { xpath } })[0].content).toBe(content)
})

test.each(['text/plain', 'text/html', ''])('XML that is served as “%s” is read as XML', (mediaType) => {
  const structure = { items: { xpath: '//n:Notice' }, title: { xpath: 'Title' } }
  expect(values(NOTICES, mediaType, structure).map(({ title }) => title)).toEqual(['Lock & weir', 'Second'])
})

test.each([
  ['a part of a page', '<UL><LI>Lock<LI>Weir</UL>'],
  ['a page with a long comment', `<!-- ${'licence '.repeat(200)}--><html><UL><LI>Lock<LI>Weir</UL>`],
])('%s is HTML in spite of an XML declaration', (_name, body) => {
  const items = values(`<?xml version="1.0"?>${body}`, 'text/html', { items: 'li' })
  expect(items.map(({ text }) => text)).toEqual(['Lock', 'Weir'])
})

test('a css step follows the addresses that XML elements hold', () => {
  const { links } = followStep(contextFor(NOTICES, 'text/xml'), { css: 'link' }, [])
  expect(links.map(({ url }) => url)).toEqual(['https://port.example/lock'])
})
