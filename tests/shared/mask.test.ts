import fc from 'fast-check'
import { expect, test } from 'vitest'
import { maskOf, maskTest } from '../../src/shared/mask'

const at = (paths: string) => (paths.match(/\S+/g) ?? []).map((path) => new URL(path, 'https://news.example').href)
const HOST = String.raw`^[^/]+//(www\.)?news\.example`
const raw = String.raw

test.each([
  ['a dated path', '/2026/03/tides.html /2026/03/vote.html', '', raw`/\d{4}/\d\d/[^/]+\.html$`],
  ['one sample', '/news/2026/03/09/ferry-fares-rise/', '', raw`/news/\d{4}/\d\d/\d\d/[^/]+/$`],
  ['months that may be unpadded', '/2025/11/a-b /2025/12/c-d', '', raw`/\d{4}/\d\d?/[^/?#]+$`],
  ['a named month', '/2026/mar/09/a-b /2026/mar/02/c-d', '', raw`/\d{4}/[^/]+/\d\d/[^/?#]+$`],
  ['a date in one segment', '/blog/2026-03/a/ /blog/2026-03/b/', '', raw`/blog/\d{4}-\d\d/[^/]+/$`],
  ['a number in the query', '/?id=7 /?id=81', '', raw`/\?id=\d+`],
  ['a script', '/i.php?do=read&id=7 /i.php?do=read&id=8', '', raw`/i\.php\?do=read&id=\d+`],
  ['a query that others prolong', '/t.php?t=7 /t.php?t=8', '/t.php?t=7&print=1', raw`/t\.php\?t=\d+$`],
  ['a lettered number', '/20260106/n223.shtml /20260106/n224.shtml', '', raw`/\d+/n\d+\.shtml$`],
  ['a slug with an id', '/uk/ferry-fares-1234567 /world/vote-7654321', '', raw`/[^/]+/[^/?#]+-\d+$`],
  ['a fixed last segment', '/story/7/view /story/8/view', '', raw`/story/\d+/view$`],
  ['tracking', '/news/a-b-c?utm_source=x /news/d-e-f', '', raw`/news/[^/?#]+(\?|$)`],
  ['an anchor', '/news/a-b-c/#more /news/d-e-f/', '', '/news/[^/]+/$'],
  ['a route', '/#/post/7 /#/post/8', '', raw`/#/post/\d+$`],
  ['another script', '/новости/раз-два-три /новости/да', '', '/новости/[^/?#]+$'],
  ['a slash that may be absent', '/news/a-b/ /news/c-d', '', '/news/[^/?#]+/?$'],
  ['flat addresses', '/a-b-c/ /d-e-f/', '', `${HOST}/[^/]+/$`],
  [
    'flat addresses among pages',
    '/a-b-c.html /d-e.html',
    '/about.html /index2.html /g-h-i.html',
    raw`${HOST}/(?!(about|index\d*)([/.?#]|$))[^/]+\.html$`,
  ],
  ['pages among flat addresses', '/about/ /contact/', '/a-b-c/', '/(about|contact)/$'],
  ['folders among others', '/blog/a-b /release/c-d', '/tag/ferries', '/(blog|release)/[^/?#]+$'],
  ['a folder that recurs deeper', '/news/a-b /news/c-d', '/tag/news/old', '^[^/]+//[^/]+/news/[^/?#]+$'],
  ['the same path elsewhere', '/news/a-b /news/c-d', 'https://other.example/news/e-f', `${HOST}/news/[^/?#]+$`],
  ['numbered pages', '/news/a-b/ /news/c-d/', '/news/2/ /news/3/', raw`/news/(?!\d+([/.?#]|$))[^/]+/$`],
  ['two shapes', '/2026/03/a-b /notes/c-d', '', raw`/\d{4}/\d\d/[^/?#]+$|/notes/[^/?#]+$`],
  ['many shapes', '/n/a.html /n/b/c.html /n/d/e/f.html /n/g/h/i/j.html', '', raw`/n(/.+)?/[^/]+\.html$`],
  ['unchosen stories', '/news/a-b-c /news/d-e-f', '/news/g-h-i /news/j-k-l-2', '/news/[^/?#]+$'],
  ['the front page', '/', '/about/', `${HOST}/$`],
  ['nothing', '', '/about/', null],
  ['a mail link', 'mailto:desk@news.example', '', null],
])('maskOf %s', (_name, wanted, others, expected) => {
  expect(maskOf(at(wanted), at(others))).toBe(expected)
})

test('a mask outlives a change of scheme and port', () => {
  const mask = maskOf(['http://127.0.0.1:8080/a-b/', 'http://127.0.0.1:8080/c-d/']) ?? ''
  const tried = ['https://127.0.0.1:9/e/', 'http://127.0.0.1/e/', 'http://127.0.0.2:8080/e/']
  expect(tried.map(maskTest(mask))).toEqual([true, true, false])
})

test('a mask is valid and covers what is wanted', () => {
  const address = fc.webUrl({ withQueryParameters: true, size: 'small' }).map((url) => new URL(url).href)
  const property = fc.property(fc.array(address, { minLength: 1 }), fc.array(address), (wanted, others) => {
    const mask = maskOf(wanted, others)
    return mask === null || wanted.every(maskTest(mask))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
