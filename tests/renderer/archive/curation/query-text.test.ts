import { expect, test } from 'vitest'
import { textOf } from '../../../../src/renderer/archive/curation/query-text'

test.each([
  ['text alone', { text: ' ferry OR boat ' }, 'ferry OR boat'],
  ['text and a facet', { text: 'ferry OR boat', languages: ['de'] }, '(ferry OR boat) lang:de'],
  ['any one value of a facet', { text: 'tide', tags: ['local news', 'OR'] }, 'tide (tag:"local news" OR tag:"OR")'],
  ['no dates and no story', { text: '', sources: ['gazette'], from: '2026-01-01', story: 3 }, 'source:gazette'],
])('a search as text has %s', (_, query, text) => {
  expect(textOf(query)).toBe(text)
})
