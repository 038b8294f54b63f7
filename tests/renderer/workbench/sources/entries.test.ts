import { expect, test } from 'vitest'
import { byTitle, entriesOf, filterEntries, NO_FILTER } from '../../../../src/renderer/workbench/sources/entries'

const source = (id, title, state, tags) => ({ id, title, state, tags, start: `https://${id}.example/` })
const sources = byTitle([
  source('p10', 'Paper 10', 'broken', ['local']),
  source('p9', 'Paper 9', 'ok', ['local', 'sport']),
  source('cafe', 'Café Zeitung', 'ok', []),
])
const drafts = new Map(['fresh', 'p9'].map((id) => [id, { id, text: '', baseRevision: null }]))

test.each([
  ['nothing: unsaved first, then by title', {}, ['fresh', 'cafe', 'p9', 'p10']],
  ['words in any order, case and accent', { text: 'zeitung CAFÉ' }, ['cafe']],
  ['the start address', { text: 'p10.example' }, ['p10']],
  ['a tag', { tag: 'local' }, ['p9', 'p10']],
  ['a tag and a state', { tag: 'local', state: 'broken' }, ['p10']],
  ['drafts', { state: 'unsaved' }, ['fresh', 'p9']],
])('filters by %s', (_name, filter, ids) => {
  const shown = filterEntries(entriesOf(sources, drafts), { ...NO_FILTER, ...filter })
  expect(shown.map(({ id }) => id)).toEqual(ids)
})
