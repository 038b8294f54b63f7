import { expect, test } from 'vitest'
import { focusAt, matchName } from '../../../../src/renderer/workbench/configurator/focus'

const at = (...rest) => ['configurators', 0, ...rest]
const trial = {
  stages: [0, 1, 2].map((depth) => ({ configurator: 0, depth })),
  matches: [
    { path: at('path', 1), depth: 0 },
    { path: at('path', 2, 'next'), depth: 1 },
    { path: at('path', 2), depth: 1 },
    { path: at('structure', 'content', 1), depth: 2 },
    { path: at('structure', 'fields', 'comments', 'fields', 'who'), depth: 2 },
  ],
}

test.each([
  ['a setting', ['title'], 0, undefined],
  ['the start', at('path', 0), 0, undefined],
  ['a mask', at('path', 1), 0, 'step 1'],
  ['the selector of a step', at('path', 2, 'css'), 1, 'step 2'],
  ['a rule inside a step', at('path', 2, 'next'), 1, 'step 2 › next'],
  ['a step that is not counted yet', at('path', 7), 2, undefined],
  ['the structure', at('structure'), 2, undefined],
  ['an alternative', at('structure', 'content', 1, 'css'), 2, 'content › choice 2'],
  ['a nested field', at('structure', 'fields', 'comments', 'fields', 'who'), 2, 'comments › who'],
])('the cursor on %s', (_name, cursor, depth, name) => {
  const { stage, match } = focusAt(trial, cursor)
  expect([stage.depth, match && matchName(match)]).toEqual([depth, name])
})
