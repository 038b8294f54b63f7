import { expect, test } from 'vitest'
import { countsOf } from '../../../../src/renderer/workbench/configurator/counts'

const TEXT = `configurators:
  - path:
      - https://a.example/
      - css: li
        entry: { title: b, author: i }
    structure:
      title: h1
      content:
        - .story
        - main
`
const counts = (...matches) =>
  countsOf(TEXT, {
    stages: [],
    matches: matches.map(([path, rest]) => ({ path: ['configurators', 0, ...path], values: [], ...rest })),
  })

test.each([
  ['a step', [[['path', 1], { count: 12 }]], [{ label: '12 links', tone: 'good', offset: TEXT.indexOf('css') }]],
  ['a miss', [[['structure', 'title'], { count: 0 }]], [{ label: '0 matches', tone: 'bad' }]],
  ['an alternative that misses', [[['structure', 'content', 0], { count: 0 }]], [{ tone: 'warn' }]],
  [
    'a rule that failed',
    [[['structure', 'title'], { count: 0, problem: { message: 'Slow.', fix: 'Mend.' } }]],
    [{ label: 'failed' }],
  ],
  ['a rule that is no longer written', [[['structure', 'author'], { count: 1 }]], []],
  [
    'rules that share a line, by name',
    [
      [['path', 1, 'entry', 'author'], { count: 3, of: 4 }],
      [['path', 1, 'entry', 'title'], { count: 4, of: 4 }],
    ],
    [
      { label: 'title 4 of 4', tone: 'good' },
      { label: 'author 3 of 4', tone: 'warn' },
    ],
  ],
])('counts %s', (_name, matches, expected) => {
  expect(counts(...matches)).toMatchObject(expected)
})

test('a value cannot leave the code block of its hover', () => {
  const [{ hover }] = counts([['structure', 'title'], { count: 1, values: ['a\n\n[x](https://b.example)\r```'] }])
  expect(hover.split(/[\r\n]/).filter((line) => !line.startsWith('    '))).toEqual([])
})
