import { expect, test } from 'vitest'
import { contextOf } from '../../../../src/main/extract/context'
import { followStep } from '../../../../src/main/extract/links'
import { Page } from '../../../../src/main/page/page'
import { HEADLINE, read, STORY, settings } from './support'

function entryOf(record, step = {}) {
  const page = new Page(
    'https://gazette.example/',
    `<ul><li>${record}</li><li><a href="/news/2">Bridge</a> 1 Feb 2026</li></ul>`,
  )
  return followStep(contextOf(page, settings, {}), { links: '/news/', ...step }, []).links[0].entry
}

const LINK = '<a href="/news/1">Ferry returns</a>'
const entry = entryOf(`${LINK} <i>5 March 2026</i>`)

test.each([
  ['an element', `${LINK} <i>5 March 2026</i>`, '2026-03-05T00:00:00Z'],
  ['loose text', `2026-03-05 » ${LINK}`, '2026-03-05T00:00:00Z'],
  [
    'a card that is one link',
    '<a href="/news/1"><h3>Ferry returns</h3><span>5 March 2026</span></a>',
    '2026-03-05T00:00:00Z',
  ],
  ['nothing in its headline', '<a href="/news/1">Minutes, 5 March 2026</a>', undefined],
  ['nothing in its summary', `${LINK}<p>The pier was shut from 5 March 2026 for repairs</p>`, undefined],
  ['nothing in its neighbour', LINK, undefined],
])('a listing entry’s date: %s', (_name, record, iso) => {
  expect(entryOf(record)?.listed?.date.iso).toBe(iso)
})

test.each([
  ['dates a page that has no date', '', {}, '2026-03-05T00:00:00Z'],
  ['comes before the address', '', { url: 'https://gazette.example/2026/03/01/ferry' }, '2026-03-05T00:00:00Z'],
  ['gives way to the page', '<time>6 March 2026</time>', {}, '2026-03-06T00:00:00Z'],
  ['does not hide a rule that missed', '', { structure: { published: '.when' } }, null],
  ['is turned off with the field', '', { structure: { published: false } }, null],
])('the listing’s date %s', (_name, line, options, published) => {
  const [{ values, byRule }] = read(HEADLINE + line + STORY, { entry, ...options }).readings
  expect(values.published).toBe(published)
  expect(byRule).toEqual([])
})

test('an entry with a rule for the date gets no automatic one', () => {
  expect(entryOf(`${LINK} <i>5 March 2026</i>`, { entry: { published: '.when' } }).listed).toBeUndefined()
})

test('a date from the listing or the address is no part of a page’s mark', () => {
  const marks = [{}, { entry }, { url: 'https://gazette.example/2026/03/01/ferry' }].map(
    (options) => read(HEADLINE + STORY, options).mark,
  )
  expect(new Set(marks.map(({ digest }) => digest)).size).toBe(1)
})

const SAID = 'The late boat is full again.'
const message = (html, rules = {}) =>
  read(`<div class="post">${html}</div>`, { structure: { items: '.post', ...rules } }).readings[0].values

test.each([
  [
    'a marked byline',
    `<span class="username">deckhand</span><span class="date">5 March 2026</span><p>${SAID}</p>`,
    'deckhand',
  ],
  ['a plain byline', `<p>Posted by Night Desk on 5 March 2026</p><p>${SAID}</p>`, 'Night Desk'],
  [
    'a byline in parts',
    `<div>by <a class="author" href="/u/1">deckhand</a> on <time>5 March 2026</time></div><p>${SAID}</p>`,
    'deckhand',
  ],
])('a message’s date and author leave its text: %s', (_name, html, author) => {
  expect(message(html)).toMatchObject({ published: '2026-03-05T00:00:00Z', author, text: SAID })
})

test.each([
  ['the day that its writer joined', '<p>Joined: 2 May 2019</p>'],
  ['what it quotes', '<blockquote><cite class="author">pilot</cite><time>2 May 2019</time>No room.</blockquote>'],
  ['a day that it speaks of', '<p>Sailings stop on 2 May 2019.</p>'],
])('a message takes nothing from %s', (_name, html) => {
  expect(message(`${html}<p>${SAID}</p>`)).toMatchObject({
    published: null,
    author: null,
    text: expect.stringContaining('2 May 2019'),
  })
})

test('a byline stays in the text where its field is turned off', () => {
  expect(message(`<p class="author">deckhand</p><p>${SAID}</p>`, { author: false }).text).toBe(`deckhand\n\n${SAID}`)
})
