import { expect, test } from 'vitest'
import { addressKey, cleanAddress } from '../../../src/main/extract/address'
import { Page } from '../../../src/main/page/page'

const AT = 'https://news.example'

test.each([
  ['/n?id=7&utm_source=a&PHPSESSID=1', '/n?id=7'],
  ['/n?q=a+b%2Fc&empty', '/n?q=a+b%2Fc&empty'],
  ['/n#xtor=RSS-1', '/n'],
  ['/(S(abcdefghijklmnopqrstuvw1))/n.aspx', '/n.aspx'],
  ['/n?sessionid=123e4567-e89b-12d3-a456-426614174000', '/n'],
  ['/n?sid=507f1f77bcf86cd799439011', '/n?sid=507f1f77bcf86cd799439011'],
  ['/n?session=2026&s=ferry', '/n?session=2026&s=ferry'],
])('%s is cleaned to %s', (address, cleaned) => {
  expect(cleanAddress(AT + address)).toBe(AT + cleaned)
})

test.each([
  ['http://www.news.example/n/', `${AT}/n`, true],
  [`${AT}/%D0%BD%d0%be`, `${AT}/но`, true],
  [`${AT}/a%2Fb`, `${AT}/a/b`, false],
  [`${AT}/N`, `${AT}/n`, false],
  [`${AT}/#/n/1`, `${AT}/#/n/2`, false],
])('%s and %s are one page: %s', (a, b, isSame) => {
  expect(addressKey(a) === addressKey(b)).toBe(isSame)
})

test('a query is encoded as its page is, and a path as UTF-8', () => {
  expect(new Page(AT, '', 'html', 'windows-1251').webAddress('/я?q=Мост')).toBe(`${AT}/%D1%8F?q=%CC%EE%F1%F2`)
})
