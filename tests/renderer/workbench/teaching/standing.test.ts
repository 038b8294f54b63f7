import { expect, test } from 'vitest'
import { standingOf } from '../../../../src/renderer/workbench/teaching/standing'

const SITE = 'https://a.example'
const source = { configurators: [{ path: [`${SITE}/`, { css: 'nav a' }, { css: 'h2 a' }] }] }
const stages = [
  { configurator: 0, depth: 1, samples: [`${SITE}/section/town/`] },
  { configurator: 0, depth: 2, samples: [`${SITE}/2025/10/wall`, 'https://b.example/story'] },
]

test.each([
  ['the start page, however it is spelled', 'http://www.a.example', { depth: 0, isReached: true }],
  ['a sample', `${SITE}/section/town/`, { depth: 1, isReached: true }],
  ['a sample on another site', 'https://b.example/story', { depth: 2, isReached: true }],
  ['a further listing', `${SITE}/section/sport/?page=2`, { depth: 1, isReached: false }],
  ['a further target', `${SITE}/2024/03/clock`, { depth: 2, isReached: false }],
  ['a page like none of them', `${SITE}/shop/kettle`, { depth: 2, isReached: false }],
  ['a page of another site', 'https://c.example/', null],
])('the standing of %s', (_name, url, expected) => {
  expect(standingOf([url], source, stages, 0)).toEqual(expected && { configurator: 0, ...expected })
})

test('samples from a longer path than today’s do not count', () => {
  const shorter = { configurators: [{ path: [`${SITE}/`] }] }
  expect(standingOf([`${SITE}/2025/10/wall`], shorter, stages, 0)).toMatchObject({ depth: 0, isReached: false })
})
