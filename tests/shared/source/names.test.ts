import { expect, test } from 'vitest'
import { idFromFileName, idProblem } from '../../../src/shared/source/id'
import { secretNames } from '../../../src/shared/source/secrets'

test.each([
  ['gazette.yaml', 'gazette'],
  ['Gazette.YML', 'Gazette'],
  ['news.example.json', 'news.example'],
  ['Cafe\u0301 du port.yaml', 'Café du port'],
  ['sources/gazette.yaml', 'gazette'],
  ['gazette', 'gazette'],
])('the id of %s', (name, id) => {
  expect(idFromFileName(name)).toBe(id)
  expect(idProblem(id)).toBeNull()
})

test.each([
  '',
  ' ',
  '..',
  '.hidden',
  'a/b',
  'a\\b',
  'a:b',
  'a?',
  'end.',
  'end ',
  'a\nb',
  'NUL',
  'com1.news',
  'я'.repeat(101),
])('the id %j is not a safe file name', (id) => {
  expect(idProblem(id)).toMatchObject({ code: 'wrong-id' })
})

test('secretNames finds each name once, and only where secrets expand', () => {
  const source = {
    title: '${TITLE}',
    request: { headers: { A: '${USER}:${KEY}' }, proxy: 'http://u:${PROXY}@p.example' },
    configurators: [{ path: [['https://a.example/?k=${KEY}', 'https://a.example/${AREA}'], '(${MASK})'] }],
  }
  expect(secretNames(source)).toEqual(['USER', 'KEY', 'PROXY', 'AREA'])
})
