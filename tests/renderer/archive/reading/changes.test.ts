import { expect, test } from 'vitest'
import { changesOf, piecesOf } from '../../../../src/renderer/archive/reading/changes'

const SIGNS = { same: ['', ''], added: ['{+', '}'], removed: ['{-', '}'] }
const written = (pieces) => pieces.map(({ kind, text }) => SIGNS[kind].join(text)).join('')
const words = (stem, count) => Array.from({ length: count }, (_, at) => `${stem}${at}`).join(' ')

test.each([
  ['a word', 'Two boats sail', 'Three boats sail', '{-Two }{+Three }boats sail'],
  [
    'a phrase as one',
    'It sails on Monday noon.',
    'It sails by Friday night.',
    'It sails {-on Monday noon}{+by Friday night}.',
  ],
  ['an addition at the end', 'It sails', 'It sails again', 'It sails {+again}'],
  ['Chinese by words', '渡轮今天开航', '渡轮明天开航', '渡轮{-今天}{+明天}开航'],
  ['a value that is new', '', 'Ann', '{+Ann}'],
])('a change shows %s', (_name, before, after, expected) => {
  expect(written(piecesOf(before, after))).toBe(expected)
})

test('a long stretch that stayed the same is cut short', () => {
  const shown = written(
    piecesOf(`${words('a', 200)} old ${words('b', 200)}`, `${words('a', 200)} new ${words('b', 200)}`),
  )
  expect(shown).toMatch(/^\[…\] a184 .* a199 \{-old \}\{\+new \}b0 .* b15 \[…\] $/)
})

test('texts with little in common are shown whole', () => {
  const [before, after] = [words('a', 900), words('b', 900)]
  expect(written(piecesOf(before, after))).toBe(`{-${before}}{+${after}}`)
})

test('only the values that differ are listed, custom fields too', () => {
  const changes = changesOf(
    { title: 'Oars', text: 'Ash, in pairs.', fields: { price: 40, stock: 3 } },
    { title: 'Oars', text: 'Ash, in pairs.', fields: { price: 35 } },
  )
  expect(changes.map(({ name, pieces }) => [name, written(pieces)])).toEqual([
    ['Field price', '{-40}{+35}'],
    ['Field stock', '{-3}'],
  ])
})
