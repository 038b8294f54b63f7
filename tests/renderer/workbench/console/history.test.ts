import { expect, test } from 'vitest'
import { moved, NO_HISTORY, withVisit } from '../../../../src/renderer/workbench/console/history'

const hand = (url) => (history) => withVisit(history, { url })
const sample = (url) => (history) => withVisit(history, { url, sample: { pageKey: url } })
const back = (history) => moved(history, -1)

test.each([
  ['pages follow one another', [hand('a'), hand('b')], 'a b', 1],
  ['the same page is not listed twice', [hand('a'), hand('a')], 'a', 0],
  ['a new page cuts off the way forward', [hand('a'), hand('b'), back, hand('c')], 'a c', 1],
  ['samples replace one another', [hand('a'), sample('b'), sample('c')], 'a c', 1],
  ['a link leads back to its sample', [sample('a'), hand('b'), back], 'a b', 0],
  ['there is nothing before the first', [hand('a'), back], 'a', 0],
])('%s', (_name, moves, urls, index) => {
  const history = moves.reduce((last, move) => move(last), NO_HISTORY)
  expect([history.visits.map(({ url }) => url).join(' '), history.index]).toEqual([urls, index])
})

test.each([
  ['a link within its site stays apart', { url: 'https://other.example/b' }, true],
  ['another site does not', { url: 'https://own.example/' }, undefined],
  ['a sample of the source does not', { url: 'https://other.example/b', sample: { pageKey: 'k' } }, undefined],
])('after a page that is apart from the source, %s', (_name, visit, isApart) => {
  const history = withVisit(withVisit(NO_HISTORY, { url: 'https://other.example/a', isApart: true }), visit)
  expect(moved(history, -1).visits.map((each) => each.isApart)).toEqual([true, isApart])
})
