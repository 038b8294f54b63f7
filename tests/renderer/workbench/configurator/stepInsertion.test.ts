import { expect, test } from 'vitest'
import { withLinksStep } from '../../../../src/renderer/workbench/configurator/stepInsertion'
import { valueAt } from '../../../../src/shared/source/edit'
import { sourceOrThrow } from '../../../../src/shared/source/read'

const START = 'https://a.example/?a,b'
const STEP = { links: `/it's/${'[^/]+/'.repeat(30)}\\d{4}$` }
const BLOCK = `\n      - ${START} # start\n      - css: li\n        pages: 2\n    structure: { title: h1 }`

test.each([
  ['at the end of a block', BLOCK, undefined, [START, { css: 'li', pages: 2 }, STEP]],
  ['after the step that reached the page', BLOCK, 0, [START, STEP, { css: 'li', pages: 2 }]],
  ['at the end of a path that has since grown shorter', `\n    - ${START}`, 3, [START, STEP]],
  ['inside brackets', ` ['${START}', { css: li }]`, 1, [START, { css: 'li' }, STEP]],
  ['after a lone address', ` ${START} # start`, 0, [START, STEP]],
  ['after a lone address in quotes', ` "${START}"`, 0, [START, STEP]],
])('adds a links step %s', (_name, path, depth, expected) => {
  const text = `configurators:\n  - path:${path}\n`
  const added = withLinksStep(text, { configurator: 0, depth }, STEP.links)
  const source = sourceOrThrow(added.text)
  expect(source.configurators[0].path).toEqual(expected)
  expect(valueAt(source, added.path)).toEqual(STEP)
  expect(added.text.includes('# start')).toBe(text.includes('# start'))
})

test.each(['title: x', 'configurators:\n  - path:\n'])('refuses to add a step to %j', (text) => {
  expect(() => withLinksStep(text, { configurator: 0 }, '/a')).toThrow(/configurators|path/)
})
