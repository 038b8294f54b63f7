import { expect, test } from 'vitest'
import { readSource } from '../../../src/shared/source/read'

const withStep = (step) => `configurators:\n  - path: https://gazette.example/\n    script:\n      - { ${step} }\n`
const messagesOf = (text) => {
  const read = readSource(text)
  return read.ok ? [] : read.errors.map(({ message }) => message)
}

test.each([
  'element: .more, do: click, repeat: true, optional: true',
  "element: input, do: type, text: '${WORD}', enter: true",
  "element: input, do: type, text: ''",
  'element: select, do: select, option: Newest',
  'do: scroll, repeat: 500',
  'do: wait, time: 30s',
  'element: .post, do: wait, optional: true',
  'do: extract',
  'element: .post, do: extract, optional: true, structure: { title: h2 }',
  'do: extract, structure: { items: .post }',
])('a script may hold { %s }', (step) => {
  expect(messagesOf(withStep(step))).toEqual([])
})

test.each([
  ['a click on nothing', 'do: click', '"do: click" needs "element"'],
  ['typing nothing into nothing', 'do: type', 'needs "element" and "text"'],
  ['a choice of nothing', 'element: select, do: select', 'needs "option"'],
  ['another action’s key', 'element: a, do: click, text: tides', 'does not take "text"'],
  ['repeated typing', 'element: input, do: type, text: a, repeat: 2', 'does not take "repeat"'],
  ['a wait for nothing', 'do: wait', 'needs an "element" to wait for, or a "time"'],
  ['a long wait', 'do: wait, time: 31s', 'is not a time of up to 30 s'],
  ['a wait for no time', 'do: wait, time: soon', 'is not a time'],
  ['too many repeats', 'do: scroll, repeat: 501', 'cannot be 501'],
  [
    'messages that are named twice',
    'element: a, do: extract, structure: { items: b }',
    'both say what the messages are',
  ],
  ['an extract that would turn pages', 'do: extract, structure: { next: a }', 'takes no "next"'],
  ['code', 'do: evaluate', '"do" cannot be'],
])('a script may not hold %s', (_name, step, expected) => {
  expect(messagesOf(withStep(step))).toEqual([expect.stringContaining(expected)])
})

test('a login script may not extract', () => {
  const login = 'login: { loggedIn: .me, script: [{ do: extract }] }\n'
  expect(messagesOf(login + withStep('do: scroll'))).toEqual(['A login script gives no items.'])
})
