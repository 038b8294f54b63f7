import { expect, test } from 'vitest'
import { isSameAddress } from '../../../src/renderer/common/address'
import { typedAddress } from '../../../src/shared/address'

test.each([
  ['a whole address', ' http://gazette.example/news ', 'http://gazette.example/news'],
  ['a bare host', 'gazette.example', 'https://gazette.example/'],
  ['a host with a port', 'intranet:8080/news', 'http://intranet:8080/news'],
  ['a number', '127.0.0.1/news', 'http://127.0.0.1/news'],
  ['a space in the path', 'gazette.example/town news', 'https://gazette.example/town%20news'],
  ['words', 'harbour gazette', undefined],
  ['a file', 'file:///etc/hosts', undefined],
  ['a script', 'javascript:alert(1)', undefined],
  ['nothing', '', undefined],
])('typedAddress reads %s', (_name, typed, expected) => {
  expect(typedAddress(typed)?.href).toBe(expected)
})

test.each([
  ['another scheme, www, a slash and an anchor', 'http://www.gazette.example/news/#top', true],
  ['a page below', 'https://gazette.example/news/town', false],
  ['a query', 'https://gazette.example/news?town', false],
  ['a route', 'https://gazette.example/news#/town', false],
])('isSameAddress with %s', (_name, address, expected) => {
  expect(isSameAddress('https://gazette.example/news', address)).toBe(expected)
})
