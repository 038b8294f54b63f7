import fc from 'fast-check'
import { expect, test } from 'vitest'
import { valueAt, withValue } from '../../../src/shared/source/edit'
import { sourceOrThrow } from '../../../src/shared/source/read'

const HEAD = 'configurators:\n  - path:\n      - https://a.example/\n'
const STRUCTURE = ['configurators', 0, 'structure']
const PATH = ['configurators', 0, 'path']

test.each([
  ['adds a structure', HEAD, [...STRUCTURE, 'title'], 'h1', `${HEAD}    structure:\n      title: 'h1'\n`],
  [
    'fills a structure that holds only comments',
    `${HEAD}    structure:\n      # title: h1\n`,
    [...STRUCTURE, 'fields', 'price'],
    { css: '.price', type: 'number' },
    `${HEAD}    structure:\n      fields:\n        price: { css: '.price', type: number }\n      # title: h1\n`,
  ],
  [
    'leaves comments with the entry that they are indented under',
    `${HEAD}    structure:\n      # title: h1\n      # content: article\n# The end\n`,
    ['login', 'loggedIn'],
    '.me',
    `${HEAD}    structure:\n      # title: h1\n      # content: article\nlogin:\n  loggedIn: '.me'\n# The end\n`,
  ],
  [
    'keeps the comment on a replaced rule',
    `${HEAD}    structure:\n        title: h2   # the headline\n        author: .by\n`,
    [...STRUCTURE, 'title'],
    'h1',
    `${HEAD}    structure:\n        title: 'h1'   # the headline\n        author: .by\n`,
  ],
  [
    'keeps the comments inside a replaced rule',
    `${HEAD}    structure:\n      title:\n        # old design\n        - h1 # main\n        - '#top'\n`,
    [...STRUCTURE, 'title'],
    'h3',
    `${HEAD}    structure:\n      # old design\n      # main\n      title: 'h3'\n`,
  ],
  [
    'extends a map on one line',
    `${HEAD}    structure: {title: h1}\n`,
    [...STRUCTURE, 'author'],
    'a, b',
    `${HEAD}    structure: {title: h1, author: 'a, b'}\n`,
  ],
  [
    'turns a lone address into a path',
    'configurators:\n  - path: https://a.example/\n',
    [...PATH, 1],
    { css: 'h2 a' },
    `configurators:\n  - path:\n      - 'https://a.example/'\n      - css: 'h2 a'\n`,
  ],
  [
    'changes only what differs in a whole path',
    `${HEAD}      # the stories\n      - css: h2 a\n        pages: 2\n      - css: .more\n`,
    PATH,
    ['https://a.example/', { links: '/news/', pages: 2 }],
    `${HEAD}      # the stories\n      - pages: 2\n        links: '/news/'\n`,
  ],
  [
    'keeps CRLF',
    HEAD.replaceAll('\n', '\r\n'),
    [...STRUCTURE, 'title'],
    'h1',
    `${HEAD}    structure:\n      title: 'h1'\n`.replaceAll('\n', '\r\n'),
  ],
  [
    'keeps JSON as JSON',
    '{"configurators": [{"path": ["https://a.example/"]}]}',
    [...STRUCTURE, 'title'],
    'h1',
    '{"configurators": [{"path": ["https://a.example/"], "structure":{"title":"h1"}}]}',
  ],
  [
    'removes a map with its last key',
    `${HEAD}    structure:\n      fields:\n        a: b\n      title: h1\n`,
    [...STRUCTURE, 'fields', 'a'],
    undefined,
    `${HEAD}    structure:\n      title: h1\n`,
  ],
])('withValue %s', (_name, text, path, value, expected) => {
  expect(withValue(text, path, value)).toBe(expected)
})

test('refuses to change what another configurator shares', () => {
  const text = `${HEAD}    structure: &shared\n      title: h1\n  - path: https://b.example/\n    structure: *shared\n`
  expect(() => withValue(text, [...STRUCTURE, 'title'], 'h2')).toThrow('Other parts of the file')
  const edited = sourceOrThrow(withValue(text, ['configurators', 1, 'structure', 'title'], 'h2'))
  expect(edited.configurators.map(({ structure }) => structure.title)).toEqual(['h1', 'h2'])
})

test('any run of edits reads back as it was meant, and keeps the comments', () => {
  const selector = fc.constantFrom('h1', '#a', 'div #b', '[c]', 'a, b', `a:contains("it's: #1")`, '* > b')
  const plain = fc.oneof(
    selector,
    fc.record({ css: selector, attr: fc.constant('href') }),
    fc.record({ begin: fc.array(fc.constantFrom('<b>', ': ', '\\d+', '- a'), { minLength: 1, maxLength: 3 }) }),
  )
  const rule = fc.oneof(plain, fc.array(plain, { minLength: 1, maxLength: 5 }), fc.constant(undefined))
  const nested = fc.record({ each: selector, fields: fc.record({ who: plain }) })
  const edit = fc.oneof(
    fc.tuple(fc.constantFrom(['title'], ['author'], ['items']), rule),
    fc.tuple(fc.constantFrom(['fields', 'a'], ['fields', 'type'], ['fields', 'цена: 1']), fc.oneof(rule, nested)),
  )
  const start = fc.constantFrom(
    `# kept\n${HEAD}`,
    `\ufeff# kept\r\n${HEAD.replaceAll('\n', '\r\n')}`,
    'configurators:\n- name: a\n  structure:\n    # kept\n  path: [https://a.example/]',
    '# kept\nconfigurators: [{ path: [https://a.example/], structure: {} }]',
  )
  fc.assert(
    fc.property(start, fc.array(edit, { maxLength: 6 }), (first, edits) => {
      let text = first
      for (const [path, value] of edits) {
        text = withValue(text, [...STRUCTURE, ...path], value)
        expect(valueAt(sourceOrThrow(text), [...STRUCTURE, ...path])).toEqual(value)
      }
      expect(text).toContain('# kept')
    }),
    { seed: 7, numRuns: 100 },
  )
})
