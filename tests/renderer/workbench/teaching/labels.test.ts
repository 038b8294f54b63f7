import { expect, test } from 'vitest'
import { labelsOf } from '../../../../src/renderer/workbench/teaching/labels'

const rules = {
  fields: { fields: 'b', posts: [{ each: 'li', fields: { who: 'b', votes: { each: 'i', fields: {} } } }] },
}
const value = (...field) => ({ kind: 'value', field })

test.each([
  [['path', 1], { kind: 'links' }],
  [['path', 1, 'next'], { kind: 'next' }],
  [['path', 1, 'entry', 'title'], value('title')],
  [['structure', 'next'], { kind: 'next' }],
  [['structure', 'items'], { kind: 'records', field: [] }],
  [['structure', 'fields', 'fields'], value('fields')],
  [['structure', 'fields', 'posts'], { kind: 'records', field: ['posts'] }],
  [['structure', 'fields', 'posts', 0, 'fields', 'who'], value('posts', 'who')],
  [['structure', 'fields', 'posts', 0, 'fields', 'votes'], { kind: 'records', field: ['posts', 'votes'] }],
  [['structure', 'fields', 'posts', 0, 'each'], undefined],
  [['structure', 'title', 1], undefined],
  [['structure', 'begin'], undefined],
])('the match at %j is labelled %j', (path, aim) => {
  expect(labelsOf([{ path: ['configurators', 0, ...path], places: [] }], rules)[0]?.aim).toEqual(aim)
})
