import { expect, test } from 'vitest'
import { orderOf } from '../../../../src/main/scan/paging/entries'
import { renderingOf } from '../../../../src/main/scan/scripts/rendering'
import { joinedMessages } from '../../../../src/main/scan/scripts/views'

test.each([
  ['that overlap', ['abc', 'bcd', 'de'], 'abcde'],
  ['that do not', ['ab', 'cd'], 'abcd'],
  ['with a pinned row', ['pab', 'pcd', 'pef'], 'pabcdef'],
  ['with twins', ['aab', 'abb'], 'aabb'],
])('views %s are joined', (_name, views, expected) => {
  // The count of likes differs from view to view.
  const readings = views.map((view, likes) =>
    [...view].map((text) => ({ ownId: null, values: { text, fields: { likes } } })),
  )
  expect(joinedMessages(readings).map(({ values }) => values.text)).toEqual([...expected])
})

test.each([
  ['falling dates', [9, 8, 7, 6, 5], 'newest-first'],
  ['falling dates under a pinned entry', [1, 9, 8, 7, 6, 5], 'newest-first'],
  ['rising dates', [1, 2, 3, 4], 'oldest-first'],
  ['a ranking', [5, 9, 2, 8, 7, 3, 6], undefined],
  ['a few days with many entries each', [9, 9, 9, 8, 8, 8, 7, 7, 7, 6], undefined],
  ['few dates', [9, null, null, null, null, 8, 7, 6], undefined],
])('the order of a list with %s', (_name, dates, order) => {
  expect(orderOf(dates.map((dateMs) => ({ signs: [], dateMs })))).toBe(order)
})

const script = [{ do: 'scroll' }]
test.each([
  ['a step', { path: ['/', { css: 'h2 a' }] }, 0, { waitFor: 'h2 a' }],
  ['a mask', { path: ['/', '(a)'], structure: { items: 'li' } }, 0, {}],
  ['messages', { path: ['/'], structure: { items: ['li', { css: 'tr' }], content: 'p' } }, 0, { waitFor: 'li, tr' }],
  ['messages that a landmark may find', { path: ['/'], structure: { items: ['li', { begin: 'a' }] } }, 0, {}],
  ['JSON in a page', { path: ['/'], structure: { items: { css: 'script', json: '$[*]' } } }, 0, {}],
  [
    'an article below a script',
    { script, path: ['/', '(a)'], structure: { content: '.story' } },
    1,
    { waitFor: '.story' },
  ],
  ['a script', { script, path: ['/', { css: 'li' }] }, 0, { script, waitFor: 'li', rows: 'li' }],
])('the browser waits for what is read from %s', (_name, configurator, depth, expected) => {
  expect(renderingOf(configurator, depth)).toEqual(expected)
})
