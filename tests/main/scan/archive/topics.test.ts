import { expect, test } from 'vitest'
import { topicsOf } from '../../../../src/main/scan/archive/topics'
import { HOUR_MS } from '../../../../src/shared/duration'
import { ARTICLES, FERRY_RETOLD, told } from '../../../support/articles'
import { archiveOf } from '../../../support/search'

const ago = (hours) => new Date(Date.parse('2026-03-15T12:00:00Z') - hours * HOUR_MS).toISOString()
const from = (source, hours, values) => ({ source, published: ago(hours), language: 'en', ...values })
const topicsIn = ({ store, now }, hours) => topicsOf(store, { hours, nowMs: now() })
const FERRY = [told(ARTICLES.ferry), ...FERRY_RETOLD]
const sourcesOf = ({ stories }) => stories.map(({ sources }) => sources.map(({ id }) => id).join(''))

test('stories are ranked by their sources', async () => {
  const { engine } = await archiveOf([
    ...['a', 'b', 'b', 'b'].map((source) => from(source, 1, told(ARTICLES.bridge))),
    from('c', 1, told(ARTICLES.orchard)),
    ...FERRY.map((values, at) => from('abc'[at], 5 - at, values)),
  ])
  const topics = topicsIn(engine, 24)
  expect(sourcesOf(topics)).toEqual(['abc', 'ab'])
  expect(topics.stories[0]).toMatchObject({ itemCount: 3, first: ago(5), last: ago(3), language: 'en' })
  expect(topics.stories[0].keywords).toEqual(expect.arrayContaining(['Morwenna', 'Penwick']))
  expect(FERRY.map(({ title }) => title)).toContain(topics.stories[0].title)
  expect(sourcesOf(topicsIn(engine, 2))).toEqual(['ab'])
})

test.each([
  ['one source alone', FERRY.map((values) => from('a', 1, values))],
  ['articles weeks apart', FERRY.map((values, at) => from('abc'[at], 1 + at * 200, values))],
  ['a hidden article', [from('a', 1, FERRY[0]), from('b', 1, { ...FERRY[1], hiddenReason: 'filtered' })]],
  ['different events', Object.values(ARTICLES).map((article, at) => from('abc'[at], 1, told(article)))],
])('no story comes of %s', async (_, items) => {
  expect(topicsIn((await archiveOf(items)).engine, 744).stories).toEqual([])
})

test('an article that is rewritten leaves its story, which ends with one left', async () => {
  const { store, seqs, edit } = await archiveOf(FERRY.slice(0, 2).map((values, at) => from('ab'[at], 1, values)))
  expect(seqs.map((seq) => store.stories.of(seq))).toEqual([1, 1])
  await edit(seqs[1], told(ARTICLES.orchard))
  expect(seqs.map((seq) => store.stories.of(seq))).toEqual([null, null])
})

const word = (number) => `zu${[...String(number)].map((digit) => 'bdfgklmnpr'[digit]).join('a')}ox`
const wordsFrom = (first, count) => Array.from({ length: count }, (_, at) => word(first + at))

test('a chain of articles, each like the last, is not one story', async () => {
  const link = (at) => ({
    text: wordsFrom(100 + at * 6, 20)
      .sort(() => (at % 2 ? 1 : -1))
      .join(', the '),
  })
  const { engine } = await archiveOf(Array.from({ length: 30 }, (_, at) => from(`s${at}`, 1, link(at))))
  const sizes = topicsIn(engine, 24).stories.map(({ itemCount }) => itemCount)
  expect(sizes.length).toBeGreaterThan(4)
  expect(Math.max(...sizes)).toBeLessThanOrEqual(6)
})

let serial = 1000
const about = (subject) => {
  serial += 4
  return { text: `${subject}, and ${wordsFrom(serial, 4).join(', and ')}.` }
}
const past = (sources, subject = 'Weather') =>
  [...sources].flatMap((source) => Array.from({ length: 20 }, (_, at) => from(source, 30 + at * 10, about(subject))))
const today = (sources, subject) => [...sources].map((source) => from(source, 2, about(subject)))

test('a term that several sources take up is hot, and one that they always use is not', async () => {
  const { engine } = await archiveOf([...past('abcd'), ...today('abcda', 'Weather, and the earthquake')])
  expect(topicsIn(engine, 24).terms).toEqual([{ term: 'earthquake', count: 5, usual: 0 }])
})

test.each([
  ['one source’s campaign', () => [...past('abcd'), ...today('aaaaaaaa', 'Earthquake')]],
  ['a young archive', () => today('abcdabcd', 'Earthquake')],
  [
    'new sources’ undated backlogs',
    () => [...past('abcd'), ...today('xyzxyzxyz', 'Cricket').map((item) => ({ ...item, published: null }))],
  ],
  [
    'a busy day at sources that always tell of it',
    () => [...past('abcdefghij'), ...past('xyz', 'Cricket'), ...today('xyzxyzxyz', 'Cricket')],
  ],
  ['one text in many sources', () => [...past('abcd'), ...[...'abcd'].map((source) => from(source, 2, FERRY[0]))]],
])('no term is hot for %s', async (_, items) => {
  expect(topicsIn((await archiveOf(items())).engine, 24).terms).toEqual([])
})
