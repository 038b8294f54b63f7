import { expect, test } from 'vitest'
import { startedRun, withEvent } from '../../../../src/renderer/workbench/feed/browseRun'

const item = (id, title) => ({ type: 'item', item: { id, title } })

test.each([
  ['items arrive in order', [item('1', 'a'), item('2', 'b')], ['a', 'b']],
  ['a known id keeps its place', [item('1', 'a'), item('2', 'b'), item('1', 'c')], ['c', 'b']],
  ['a retracted item goes', [item('1', 'a'), item('2', 'b'), { type: 'retract', id: '1' }], ['b']],
])('%s', (_name, events, titles) => {
  const run = events.reduce(withEvent, startedRun({ id: 'a', text: '', limit: 20 }))
  expect(run.items.map(({ title }) => title)).toEqual(titles)
})
