import { expect, test } from 'vitest'
import { freeId, idFor, starterText, webAddress } from '../../../../src/renderer/workbench/sources/starter'
import { readSource } from '../../../../src/shared/source/read'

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
])('webAddress reads %s', (_name, typed, expected) => {
  expect(webAddress(typed)?.href).toBe(expected)
})

test.each([
  ['https://www.gazette.example/news/', 'gazette-example'],
  ['http://127.0.0.1:8080/', '127-0-0-1'],
  ['http://[::1]/#/news?a=b,c', '1'],
  ["https://gazette.example/it's/[1]#:~:", 'gazette-example'],
])('%s gives an id and a valid source that starts there', (address, id) => {
  const url = new URL(address)
  expect(idFor(url)).toBe(id)
  expect(readSource(starterText(url))).toMatchObject({ ok: true, source: { configurators: [{ path: [url.href] }] } })
})

test('freeId counts past the ids that are taken', () => {
  expect(freeId('a', (id) => ['a', 'a-2'].includes(id))).toBe('a-3')
})
