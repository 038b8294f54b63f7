import { expect, test } from 'vitest'
import { decodePage } from '../../../src/main/page/page'
import { pageOf } from './soup'

const KOI8_PEACE = '\xcd\xc9\xd2'
const latin1 = (text: string) => Buffer.from(text, 'latin1')
const decode = (body: Uint8Array, charset: string | null, encoding?: string, mediaType = 'text/html') =>
  decodePage({ url: 'https://news.example/', body, mediaType, charset }, encoding)

test.each([
  ['UTF-8 by default', Buffer.from('мир'), null, undefined, 'мир', 'UTF-8'],
  ["the header's label", latin1(KOI8_PEACE), 'KOI8-r', undefined, 'мир', 'KOI8-R'],
  ['latin1 as windows-1252', latin1('\x80'), 'iso-8859-1', undefined, '€', 'windows-1252'],
  ['a meta label', latin1(`<meta charset=koi8-r>${KOI8_PEACE}`), null, undefined, 'мир', 'KOI8-R'],
  [
    'a late meta label',
    latin1(`${' '.repeat(5000)}<meta charset=koi8-r>${KOI8_PEACE}`),
    null,
    undefined,
    'мир',
    'KOI8-R',
  ],
  [
    'an XML declaration',
    latin1(`<?xml version="1.0" encoding="koi8-r"?>${KOI8_PEACE}`),
    null,
    undefined,
    'мир',
    'KOI8-R',
  ],
  ['the header over a meta label', Buffer.from('<meta charset=koi8-r>мир'), 'utf-8', undefined, 'мир', 'UTF-8'],
  ['past an unknown label', Buffer.from('мир'), 'none', undefined, 'мир', 'UTF-8'],
  ['a BOM over the header', Buffer.from('\ufeffмир'), 'koi8-r', undefined, 'мир', 'UTF-8'],
  ['UTF-16 with a BOM', Buffer.from('\ufeffмир', 'utf16le'), null, undefined, 'мир', 'UTF-16LE'],
  ["the operator's word over the header", latin1(KOI8_PEACE), 'utf-8', 'koi8-r', 'мир', 'KOI8-R'],
  [
    "the operator's word over a meta label",
    latin1(`<meta charset=utf-8>${KOI8_PEACE}`),
    null,
    'koi8-r',
    'мир',
    'KOI8-R',
  ],
  ['Shift_JIS', latin1('\x8d\x60'), 'sjis', undefined, '港', 'Shift_JIS'],
  ['ISO-2022-JP', latin1('\x1b$B9A\x1b(B'), 'iso-2022-jp', undefined, '港', 'ISO-2022-JP'],
  ['x-mac-cyrillic', latin1('\xec\xe8\xf0'), 'x-mac-cyrillic', undefined, 'мир', 'x-mac-cyrillic'],
  ['ISO-8859-8-I', latin1('\xe0'), 'iso-8859-8-i', undefined, 'א', 'ISO-8859-8-I'],
  ['every line end as \\n', Buffer.from('a\r\nb\rc'), null, undefined, 'a\nb\nc', 'UTF-8'],
  ['a view into a larger buffer', Buffer.from('abc').subarray(1, 2), null, undefined, 'b', 'UTF-8'],
])('decodes %s', (_name, body, charset, override, text, encoding) => {
  const page = decode(body, charset, override)
  expect([page.source.replace(/^ *<.*>/, ''), page.encoding]).toEqual([text, encoding])
})

test.each([
  ['application/xhtml+xml', 'html'],
  ['', 'html'],
  ['application/rss+xml', 'xml'],
  ['application/feed+json', 'json'],
  ['text/plain', 'text'],
])('the kind of "%s" is %s', (mediaType, kind) => {
  expect(decode(Buffer.from(''), null, undefined, mediaType).kind).toBe(kind)
})

test.each([
  ['against the page', '', 'tides', 'https://news.example/uk/tides'],
  [
    'against the first base with an address',
    '<base target=x><base href="/a/"><base href="/b/">',
    'c',
    'https://news.example/a/c',
  ],
  ['past a base that is no web address', '<base href="javascript:x">', 'c', 'https://news.example/uk/c'],
  ['to null for mail', '', 'mailto:desk@news.example', null],
])('resolves an address %s', (_name, source, href, expected) => {
  expect(pageOf(source).webAddress(href)).toBe(expected)
})
