import { expect, test } from 'vitest'
import { nameOf, placedGroups } from '../../../src/renderer/site-map/groups'

const START = 'https://a.example/'
const urlOf = (path) => new URL(path, START).href

test.each([
  ['one page', ['/город.html'], '/город.html'],
  ['dated stories', ['/2024/12/sea-wall', '/2025/01/herring'], '/NNNN/NN/*'],
  ['two sections', ['/tag/a/', '/tag/b/', '/topic/c/', '/topic/d/'], '/(tag|topic)/*/'],
  ['a query', ['/?p=12', '/?p=13'], '/?p=NN'],
  ['pages that go deeper', ['/news/', '/news/page/2/'], '/news/*'],
  ['another host', ['//blog.a.example/x', '//blog.a.example/y'], 'blog.a.example/*'],
])('names %s', (_name, paths, expected) => {
  expect(nameOf(paths.map(urlOf), START)).toBe(expected)
})

test('a group stands where its median page does, and the start page’s group first', () => {
  const pages = [
    [null, 0],
    [0, 1],
    [0, 2],
    [2, 1],
    [2, 1],
    [2, 0],
    [2, 0],
  ]
  const tree = pages.map(([parent, group], at) => ({ url: urlOf(`/${at}`), parent, group }))
  expect(placedGroups({ start: START, tree, groups: [{ id: 0 }, { id: 1 }, { id: 2 }] })).toMatchObject([
    { depth: 0, parentId: null },
    { depth: 2, parentId: 2 },
    { depth: 1, parentId: 0 },
  ])
})
