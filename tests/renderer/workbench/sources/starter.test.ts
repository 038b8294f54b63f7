import { expect, test } from 'vitest'
import { idFor, plannedText, starterText } from '../../../../src/renderer/workbench/sources/starter'
import { freeId } from '../../../../src/shared/source/id'
import { readSource } from '../../../../src/shared/source/read'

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

test('a plan is written as a source with its rules, in which no address names a secret', () => {
  const steps = [{ links: "/it's/\\d+$" }]
  const structure = { content: { css: '#story', remove: ['.ad'] } }
  const text = plannedText({
    url: 'https://a.example/',
    note: 'A group.',
    path: ['https://a.example/?${KEY}', ...steps],
    structure,
  })
  expect(readSource(text)).toMatchObject({
    source: { title: 'a.example', configurators: [{ path: ['https://a.example/?$%7B%4BEY%7D', ...steps], structure }] },
  })
})
