import { expect, test } from 'vitest'
import { readAddressList, readOpml } from '../../../../src/main/scan/import/address-list'

const [A, B] = ['https://a.example/news', 'http://b.example/']
const described = (entries) =>
  entries.map(({ address, title, tags }) => [address, title, ...tags].filter((each) => each !== undefined))

test.each([
  ['an address a line', `${A}\n${B}`, [[A], [B]]],
  ['CRLF, blank lines, comments and a title', `My sites\r\n\r\n  ${A}  \r\n# ${A}/old\r\n${B}\r\n`, [[A], [B]]],
  ['words around the addresses', `- The Gazette: <${A}>\n2. ${B} (weekly)`, [[A], [B]]],
  ['commas and semicolons inside addresses', `${A}/1,2;x\n${B}`, [[`${A}/1,2;x`], [B]]],
  [
    'bare hosts',
    'www.gazette.co.uk/news\nbücher.de',
    [['https://www.gazette.co.uk/news'], ['https://xn--bcher-kva.de/']],
  ],
  ['a line with no address', `${A}\nhtp:/b\n${B}`, [[A], [null], [B]]],
  [
    'a table with a header',
    `Name,URL,Tags\n"Gazette, The",${A},"local, sea"\nB,${B},`,
    [
      [A, 'Gazette, The', 'local', 'sea'],
      [B, 'B'],
    ],
  ],
  [
    'semicolons under a title',
    `sep=;\nSources 2026;;\n;;\nWEBSITE;Title;Folder\n${A};A;x\n${B};B;y`,
    [
      [A, 'A', 'x'],
      [B, 'B', 'y'],
    ],
  ],
  ['tabs, and a name that looks like a host', `Gazette.com\t${A}\nB\t${B}`, [[A], [B]]],
  ['a table with no header', `${A},Gazette\n${B},B`, [[A], [B]]],
  ['a feed column beside the site’s', `feed,site url\n${A}/rss,${A}\n${B}rss,`, [[A], [null]]],
  ['nothing', 'version 1.2\nsee notes', []],
])('an address list with %s', (_, text, expected) => {
  expect(described(readAddressList(text))).toEqual(expected)
})

test('an entry knows its line', () => {
  expect(readAddressList(`url,name\n\n${A},A\nnone,B`).map(({ line }) => line)).toEqual([3, 4])
})

test('OPML gives each site with its folders, in any attribute case and in its declared encoding', () => {
  const opml = `<?xml version="1.0" encoding="ISO-8859-1"?><opml><body>
    <outline text="World"><outline text="Europe">
      <outline text="Café &amp; co" xmlUrl="${A}/rss" htmlUrl="${A}"/>
    </outline></outline>
    <OUTLINE TITLE="B" XMLURL="${B}feed"/></body></opml>`
  expect(readOpml(Buffer.from(opml, 'latin1'))).toEqual([
    { line: 3, address: A, isFeed: false, title: 'Café & co', tags: ['World', 'Europe'] },
    { line: 5, address: `${B}feed`, isFeed: true, title: 'B', tags: [] },
  ])
})
