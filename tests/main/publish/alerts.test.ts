import fc from 'fast-check'
import { DomUtils, parseDocument } from 'htmlparser2'
import { expect, test } from 'vitest'
import { lineOf } from '../../../src/main/publish/alerts/alert'
import { emailOf } from '../../../src/main/publish/alerts/email'
import { webhookBodyOf } from '../../../src/main/publish/alerts/webhook'

const alertWith = (words, count = 1, link = 'https://gazette.test/1') => ({
  kind: 'matches',
  search: { id: 1, name: 'Ferries' },
  items: [],
  subject: `Ferries: ${words}`,
  count,
  entries: Array(Math.min(count, 50)).fill({ heading: words, origin: words, detail: words, link }),
})

test.each([
  ['a second header', 'Ferry\r\nBcc: ann@gazette.test', 'Ferry Bcc: ann@gazet…'],
  ['an override of direction', 'a\u202eb\u0000c', 'a b c'],
  ['a cut between the halves of a character', '🚢'.repeat(30), `${'🚢'.repeat(20)}…`],
])('a line is safe from %s', (_, text, line) => {
  expect(lineOf(text, 21)).toBe(line)
})

test.each([
  ['a call to everyone', '<!channel> @all @here', /<|@\w/],
  ['a disguised link', '<https://other.test|Bank> [Bank](https://other.test)', /<|\]\(/],
  ['an entity', '&lt;!here&gt;', /&\w+;/],
])('%s stays text in a chat', (_, words, markup) => {
  const { text } = webhookBodyOf(alertWith(words, 1, 'https://gazette.test/@all/[a](b)'), 'key', 0)
  expect(text).not.toMatch(markup)
  expect(text).toContain('https://gazette.test/%40all/[a%5D(b)')
})

test('a long alert fits a chat message, and both forms count what they leave out', () => {
  const alert = alertWith('w'.repeat(150), 1200)
  const { text } = webhookBodyOf(alert, 'key', 0)
  expect(text.length).toBeLessThan(2000)
  expect(text).toContain(`And ${(1200 - text.match(/•/g).length).toLocaleString('en')} more`)
  expect(emailOf(alert)).toMatchObject({
    text: expect.stringContaining('And 1,150 more'),
    html: expect.stringContaining('And 1,150 more'),
  })
})

test('one source’s breakage is named once in a chat', () => {
  const entry = { heading: 'Quay is broken', origin: null, detail: 'It answered <404>.', link: null }
  const alert = { kind: 'breakage', sources: [], subject: entry.heading, count: 1, entries: [entry] }
  expect(webhookBodyOf(alert, 'key', 0).text).toBe('Quay is broken\nIt answered ‹404›.')
})

test('a subject is not read as an encoded word', () => {
  expect(emailOf(alertWith('=?utf-8?B?SGk=?=')).subject).not.toContain('=?')
})

test('a site’s words add no element or attribute to an e-mail', () => {
  const shapeOf = (words) =>
    DomUtils.findAll(
      () => true,
      parseDocument(emailOf(alertWith(words, 1, `https://gazette.test/${words}`)).html).children,
    ).map(({ name, attribs }) => [name, Object.keys(attribs)])
  const pieces = fc.constantFrom('<img src=x>', '"', "'", ' onclick=', '</a>', '<!--', '&', '>', 'a')
  const words = fc.array(pieces, { minLength: 1 }).map((all) => all.join(''))
  fc.assert(
    fc.property(words, (text) => void expect(shapeOf(text)).toEqual(shapeOf('plain'))),
    { seed: 7 },
  )
})
