import { expect, test } from 'vitest'
import { MarkMemory, withMark } from '../../../../src/renderer/workbench/teaching/MarkMemory'
import { sourceOrThrow } from '../../../../src/shared/source/read'

const URL = 'https://a.example/'
const TITLE = { kind: 'value', field: ['title'] }
const START = { configurator: 0, depth: 0 }
const markOf = (node, url = URL) => ({ url, at: { node } })
const textOf = (structure, steps = '') =>
  `configurators:\n  - path: [${URL}${steps}]\n    structure: { ${structure} }\n`
const recall = (memory, text, aim = TITLE, position = START) => memory.recall(text, sourceOrThrow(text), position, aim)

function memoryOf(...lessons) {
  const memory = new MarkMemory()
  for (const [text, marks, aim = TITLE, path = ['structure', 'title']] of lessons)
    memory.remember(text, sourceOrThrow(text), START, aim, ['configurators', 0, ...path], marks)
  return memory
}

const [FIRST, BOTH] = [[markOf(1)], [markOf(1), markOf(2)]]

test.each([
  ['as it was last learned', 'title: h2', BOTH],
  ['after an undo', 'title: h1', FIRST],
  ['after an edit of another rule', 'title: h2, author: b', BOTH],
  ['written in its long form', 'title: { css: h2 }', BOTH],
  ['edited by hand', 'title: h3', []],
  ['removed', 'author: b', []],
])('the marks of a rule %s', (_name, structure, expected) => {
  const memory = memoryOf([textOf('title: h1'), FIRST], [textOf('title: h2'), BOTH])
  expect(recall(memory, textOf(structure))).toEqual(expected)
})

test('a target keeps its marks when the path to it grows', () => {
  const memory = memoryOf([textOf('title: h1'), FIRST])
  const longer = textOf('title: h1', ', { css: a }')
  expect(recall(memory, longer, TITLE, { configurator: 0, depth: 1 })).toEqual(FIRST)
  expect(recall(memory, longer)).toEqual([])
})

test('a step keeps its marks when its next page and its entry are marked', () => {
  const links = { kind: 'links' }
  const memory = memoryOf([textOf('', ', { css: a }'), FIRST, links, ['path', 1]])
  expect(recall(memory, textOf('', ', { css: a, next: .next, entry: { title: b } }'), links)).toEqual(FIRST)
})

test('marks on a page that was downloaded anew are forgotten', () => {
  const elsewhere = markOf(3, `${URL}other`)
  const text = textOf('title: h1')
  const memory = memoryOf([text, [...FIRST, elsewhere]])
  for (const key of ['one', 'one']) memory.notePage(URL, key)
  expect(memory.markedTargets(sourceOrThrow(text), 0)).toEqual([URL, elsewhere.url])
  memory.notePage(URL, 'two')
  expect(recall(memory, text)).toEqual([elsewhere])
})

const NONE = { url: URL, at: null }
const EXCLUSION = { ...markOf(1), excludes: true }

test.each([
  ['joins the others', FIRST, markOf(2), BOTH],
  ['replaces one at the same spot', BOTH, EXCLUSION, [markOf(2), EXCLUSION]],
  ['of "none" replaces all on its page', [...BOTH, markOf(1, 'x')], NONE, [markOf(1, 'x'), NONE]],
  ['replaces a "none"', [NONE], markOf(1), FIRST],
])('a new mark %s', (_name, marks, added, expected) => {
  expect(withMark(marks, added)).toEqual(expected)
})
