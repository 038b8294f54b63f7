import { expect, test } from 'vitest'
import { OLD, pagesOf, RULES, running, stories, story } from '../repair/gazette'

const [FIRST, NEXT] = [story(1), story(2)]
const TRIMMING = 'Share this story with your friends, or print it.'
const MOVED = ({ slug }) => `/read/${slug}/`
const RENUMBERED = () => '/read/4001'
const LONG = { ...FIRST, paragraphs: stories(1, 3).flatMap(({ paragraphs }) => paragraphs) }
const NOTICE = { ...FIRST, paragraphs: [FIRST.paragraphs[0], 'The water will be off in Mill Lane.'] }

async function countAfter(before, after, path, structure = RULES.structure) {
  const site = await running(pagesOf(OLD, [before]), { ...RULES, structure })
  await site.become(pagesOf(OLD, [after], { path }))
  expect(site.ids()).toContain(site.first[0].id)
  return site.items().length
}

test.each([
  ['new trimmings', FIRST, { paragraphs: [...FIRST.paragraphs, TRIMMING] }, RENUMBERED],
  ['a suffix on its title', FIRST, { title: `${FIRST.title} – Gazette` }, MOVED],
  ['its date in other words', FIRST, { day: '14 January 2026' }, RENUMBERED],
  ['a new slug and a new headline', FIRST, { title: 'Nobody saw this coming' }, RENUMBERED],
  [
    'a new slug, a new headline and an edit',
    LONG,
    { title: 'Nobody saw this coming', paragraphs: LONG.paragraphs.with(3, TRIMMING) },
    RENUMBERED,
  ],
  ['the day of the move as its date', LONG, { day: '2026-03-01' }, MOVED],
])('an article keeps its id at a new address with %s', async (_, before, change, path) => {
  expect(await countAfter(before, { ...before, ...change }, path)).toBe(1)
})

test.each([
  ['the same title and another text', FIRST, { paragraphs: NEXT.paragraphs }],
  [
    'the same form on another day',
    NOTICE,
    { day: NEXT.day, paragraphs: NOTICE.paragraphs.with(1, 'The water will be off in Quay Road.') },
  ],
  [
    'a long form on another day',
    LONG,
    { day: '2026-03-01', paragraphs: LONG.paragraphs.with(8, story(9).paragraphs[0]) },
  ],
  ['the same text for another version', { ...FIRST, title: 'Release 1.3' }, { title: 'Release 1.4' }],
])('an article at a new address is a new item with %s', async (_, before, change) => {
  expect(await countAfter(before, { ...before, ...change }, RENUMBERED)).toBe(2)
})

test('an undated notice from the same form is a new item', async () => {
  const next = { ...NOTICE, paragraphs: NOTICE.paragraphs.with(1, 'The water will be off in Quay Road.') }
  expect(await countAfter(NOTICE, next, RENUMBERED, { ...RULES.structure, published: false })).toBe(2)
})

test('an article that has moved is not taken for a wall when its link now says more', async () => {
  const site = await running(pagesOf(OLD, [FIRST]))
  const teaser = { ...FIRST, title: `${FIRST.title}. ${FIRST.paragraphs[0]}` }
  const result = await site.become(pagesOf(OLD, [FIRST], { path: RENUMBERED, lists: { '/': [teaser] } }))
  expect(result.problems).toEqual([])
  expect(site.items()).toMatchObject([{ id: site.first[0].id, link: site.origin + RENUMBERED() }])
})
