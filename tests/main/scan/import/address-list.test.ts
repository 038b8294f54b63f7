import { expect, test } from 'vitest'
import { readAddressList } from '../../../../src/main/scan/import/address-list'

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
  ['a fence from a chat around it', `\`\`\`\n${A}\n\`\`\``, [[A]]],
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
  ['a feed column beside the site’s', `feed,site url\n${A}/rss,${A}\n${B}rss,`, [[`${A}/rss`], [`${B}rss`]]],
  ['only a feed column', `Feed name;RSS URL\nA;${A}`, [[A, 'A']]],
  ['a reader’s scheme', 'feed://b.example/', [[B]]],
  ['nothing', 'version 1.2\nsee notes', []],
])('an address list with %s', (_, text, expected) => {
  expect(described(readAddressList(text))).toEqual(expected)
})

test('an entry knows its line', () => {
  expect(readAddressList(`url,name\n\n${A},A\nnone,B`).map(({ line }) => line)).toEqual([3, 4])
})
