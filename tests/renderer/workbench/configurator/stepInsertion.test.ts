import { expect, test } from 'vitest'
import { linksStepInsertion } from '../../../../src/renderer/workbench/configurator/stepInsertion'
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
  const { range, text: inserted } = linksStepInsertion(text, { configurator: 0, depth }, STEP.links)
  const { configurators } = sourceOrThrow(text.slice(0, range[0]) + inserted + text.slice(range[1]))
  expect(configurators[0].path).toEqual(expected)
})

test.each(['title: x', 'configurators:\n  - path:\n'])('adds no step to %j', (text) => {
  expect(linksStepInsertion(text, { configurator: 0 }, '/a')).toBeNull()
})
