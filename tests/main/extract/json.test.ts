import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contextOf } from '../../../src/main/extract/context'
import { followStep } from '../../../src/main/extract/links'
import { nextPage } from '../../../src/main/extract/next-page'
import { probePage } from '../../../src/main/extract/probe'
import { readTarget } from '../../../src/main/extract/target'
import { documentsIn, selectData } from '../../../src/main/page/json'
import { Page } from '../../../src/main/page/page'
import { readSource } from '../../../src/shared/source/read'

const AT = 'https://news.example/api/posts'
const settings = { nowMs: Date.parse('2026-03-15T12:00:00Z'), language: 'de' }
const pageOf = (body, url = AT) =>
  typeof body === 'string'
    ? new Page(url, body, /^[{[]/.test(body) ? 'json' : 'html')
    : new Page(url, JSON.stringify(body), 'json')
const contextFor = (body, structure = {}, url = AT) => contextOf(pageOf(body, url), settings, structure)
const values = (body, structure) =>
  readTarget(contextFor(body, structure), { structure, settings }).readings.map((reading) => reading.values)
const field = (body, rule) => values(body, { title: { regex: '\\w' }, fields: { value: rule } })[0].fields.value

test.each([
  ['a string', { a: { b: 'x\n é' } }, { json: '$.a.b' }, 'x é'],
  ['a long number keeps its digits', '{"id":1234567890123456789}', { json: '$.id' }, '1234567890123456789'],
  ['a number is the same in every language', { n: 1.234 }, { json: '$.n', type: 'number' }, 1.234],
  ['zero and false are values', { a: [0, false] }, { json: '$.a', all: true }, ['0', 'false']],
  ['null is a miss', { a: null, b: 'x' }, [{ json: '$.a' }, { json: '$.b' }], 'x'],
  ['an object is no value', { a: { b: 1 } }, { json: '$.a' }, null],
  ['a filter', { a: [{ k: 'x' }, { k: 'y', v: 'found' }] }, { json: '$.a[?@.k == "y"].v' }, 'found'],
  ['odd names', { 'it\'s "\\\n': { '': 'x' } }, { json: '$.*.*' }, 'x'],
  ['names of every object', '{"__proto__":{"a":"x"}}', { json: '$.__proto__.a' }, 'x'],
  ['no inherited name', { a: 1 }, { json: '$.constructor.name' }, null],
  ['HTML becomes text', { a: '<p>Fish &amp; <b>chips</b></p>' }, { json: '$.a' }, 'Fish & chips'],
  ['entities are read', { a: 'Don&#8217;t, if a <b' }, { json: '$.a' }, 'Don’t, if a <b'],
  ['plain text stays', { a: 'Use <div> if a < b & c' }, { json: '$.a' }, 'Use <div> if a < b & c'],
  ['type: text keeps all', { a: '<b>&amp;</b>' }, { json: '$.a', type: 'text' }, '<b>&amp;</b>'],
  ['a regex narrows', { a: 'No. 12 of 40' }, { json: '$.a', regex: 'of (\\d+)' }, '40'],
  ['Unix time', { a: 1773576000 }, { json: '$.a', type: 'date' }, '2026-03-15T12:00:00Z'],
  [
    'nested records',
    { c: [{ by: 'a' }, { by: 'b' }] },
    { each: { json: '$.c' }, fields: { who: { json: '$.by' } } },
    [{ who: 'a' }, { who: 'b' }],
  ],
  ['rows of a table', { r: [[1, 'a']] }, { each: { json: '$.r[*]' }, fields: { n: { json: '$[1]' } } }, [{ n: 'a' }]],
  ['JSON in a JSON string', { a: '{"b":"x"}' }, { json: '$.a', fields: { b: { json: '$.b' } } }, { b: 'x' }],
  ['beside millions of escapes', { a: 'x', b: '\n'.repeat(4_000_000) }, { json: '$.a' }, 'x'],
  [
    'after code that parses something else',
    '<script>JSON.parse("" + b); s = {"a":"x"}; f("")</script>',
    { json: '$.a' },
    'x',
  ],
  ['JSONP', 'show({"a":"x"});', { json: '$.a' }, 'x'],
  [
    'the first script that has it',
    '<script type="application/ld+json">{"a":1}</script><script type="application/ld+json">{"b":"x\ny",}</script>',
    { css: 'script[type="application/ld+json"]', json: '$.b' },
    'x y',
  ],
  [
    'data among code',
    '<script>(function () { if (a[0]) window["state"] = {"a":undefined,"b":"} undefined"}; })()</script>',
    { json: '$.b' },
    '} undefined',
  ],
  ['data to be parsed', '<script>s = JSON.parse("{\\"a\\":\\"x\\"}")</script>', { json: '$.a' }, 'x'],
  [
    'an attribute',
    '<p data-props="{&quot;a&quot;:&quot;x&quot;}">',
    { css: 'p', attr: 'data-props', json: '$.a' },
    'x',
  ],
  ['escaped text', '<textarea>{"a":"x &amp; y"}</textarea>', { css: 'textarea', json: '$.a' }, 'x & y'],
  ['no JSON there', '<script>let a = {b: 1}</script>', { json: '$.b' }, null],
])('a json rule: %s', (_name, body, rule, expected) => {
  expect(field(body, rule)).toEqual(
    expected?.endsWith?.('Z') ? expect.stringMatching(/^2026-03-15T12:00:00/) : expected,
  )
})

test.each([
  [
    'HTML is sanitised',
    '<p onclick="x()">A <a href="/b">b</a><script>y()</script></p>',
    '<p>A <a href="https://news.example/b">b</a></p>',
  ],
  ['text keeps its lines', 'a < b\nc\n\nd', '<p>a &lt; b<br>c</p><p>d</p>'],
])('content from JSON: %s', (_name, body, content) => {
  expect(values({ body }, { content: { json: '$.body' } })[0].content).toBe(content)
})

test.each([
  ['cut off', '{"posts":[{"title":"A"},{"title":"B'],
  ['cut off in a text with brackets', '{"posts":[{"title":"A"},{"title":"}]} [[1]] and'],
  ['cut off in a long text', `{"posts":[{"body":"${'<a href=\\"/\\">'.repeat(20_000)}`],
  ['malformed', '{"posts":[{"title":"A"} {"title":"B"}]}'],
  ['nested without end', `${'['.repeat(100_000)}${']'.repeat(100_000)}`],
])('a reply that is %s gives no item', (_name, body) => {
  expect(() => values(body, { items: { json: '$..*' } })).toThrow('cut off or malformed')
})

test.each([
  ['is not quite JSON', "{title: 'Ferry', body: 'It sails.'}"],
  ['is one string', `"title: 'Ferry', body: 'It sails.'"`],
])('patterns read a reply that %s', (_name, body) => {
  const structure = { title: { regex: "title: '(.*?)'" }, content: { regex: "body: '(.*?)'" } }
  const context = contextOf(new Page(AT, body, 'json'), settings, structure)
  expect(readTarget(context, { structure, settings }).readings).toMatchObject([
    { values: { title: 'Ferry', text: 'It sails.' } },
  ])
})

test('a record that is cut off is not taken for plain text', () => {
  expect(() => values('{"title":"Ferry","body":"It sa', {})).toThrow('cut off or malformed')
})

test('a record’s fields are found by their names', () => {
  const post = {
    date: '2026-03-01T10:00:00',
    link: '/ferry',
    title: { rendered: 'Ferry &amp; bus' },
    content: { rendered: '<p>It sails.</p>' },
    author: 7,
    tags: [{ name: 'Boats' }, { name: 'Town' }],
  }
  expect(values([post, { node: { headline: 'B', user: { name: 'Desk' } } }], { items: { json: '$' } })).toMatchObject([
    {
      title: 'Ferry & bus',
      link: 'https://news.example/ferry',
      published: expect.stringMatching(/^2026-03-01T10/),
      text: 'It sails.',
      author: null,
      categories: ['Boats', 'Town'],
    },
    { title: 'B', author: 'Desk' },
  ])
})

const POSTS = {
  posts: [
    { id: 7, url: '/a', title: 'A', by: 'x' },
    { id: 8, url: null, title: 'B' },
  ],
}
const BY_ID = { link: { json: '$.id', replace: [['^', '/post/']] } }

test.each([
  ['addresses', POSTS, { json: '$.posts[*].url' }, [['/a', 'A']]],
  ['records', POSTS, { json: '$.posts' }, [['/a', 'A']]],
  [
    'records with a link made of an id',
    POSTS,
    { json: '$.posts', entry: BY_ID },
    [
      ['/post/7', 'A'],
      ['/post/8', 'B'],
    ],
  ],
  [
    'ids with a slash in them',
    { posts: [{ id: '2026/ferry' }] },
    { json: '$.posts[*].id', entry: BY_ID },
    [['/post/2026/ferry', '']],
  ],
  ['bare ids', [7], { json: '$', entry: { link: { ...BY_ID.link, json: '$' } } }, [['/post/7', '']]],
  ['a page’s data', `<script id="d">${JSON.stringify(POSTS)}</script>`, { css: '#d', json: '$..url' }, [['/a', 'A']]],
  ['no script', { a: ['javascript:x()', 7] }, { json: '$.a' }, []],
])('a json step follows %s', (_name, body, step, expected) => {
  const { links } = followStep(contextFor(body), step, [])
  expect(links.map(({ url, headline }) => [new URL(url).pathname, headline])).toEqual(expected)
})

test('entry rules read the record around an address', () => {
  const { links } = followStep(contextFor(POSTS), { json: '$..url', entry: { author: { json: '$.by' } } }, [])
  expect(links[0].entry.core.author).toBe('x')
})

test.each([
  ['an address', '', { json: '$.url' }, '?page=2'],
  ['a cursor', '?q=a%20b&after=1', { json: '$.cursor', param: 'after' }, '?q=a%20b&after=a%2Bb%3D%26'],
  ['a cursor that names a secret', '', { json: '$.sly', param: 'c' }, '?c=$%7B%4BEY%7D'],
  ['the end of the cursors', '', { json: '$.none', param: 'after' }, null],
  ['a cursor that is false', '', { json: '$.more', param: 'after' }, null],
  ['a page number', '', { param: 'page' }, '?page=2'],
  ['a later page number', '?page=0', { param: 'page' }, '?page=1'],
  ['an offset', '', { param: 'from', by: 20 }, '?from=20'],
])('next by %s', (_name, query, next, expected) => {
  const reply = { url: '?page=2', cursor: 'a+b=&', sly: '${KEY}', none: null, more: false }
  expect(nextPage(contextFor(reply, {}, AT + query), { next }, [])).toBe(expected && AT + expected)
})

test('the workbench is told where each value is written', () => {
  const page = pageOf(`<p>é</p><script>x = ${JSON.stringify(POSTS)}</script>`)
  const structure = { items: { json: '$.posts' }, title: { json: '$.title' } }
  const { matches } = probePage(page, { configurator: 0, depth: 0, structure }, settings)
  const { places } = matches.find(({ path }) => path.at(-1) === 'title')
  expect(places.map(({ range }) => page.source.slice(...range))).toEqual(['"A"', '"B"'])
})

test('every value of any JSON is read as JSON.parse reads it, and is written at its place', () => {
  const property = fc.property(fc.array(fc.jsonValue()), fc.constantFrom(0, 2), (value, indent) => {
    const text = JSON.stringify(value, null, indent)
    const [root] = documentsIn(text, { start: 0, end: text.length, isVerbatim: true })
    expect(JSON.stringify(root.value)).toBe(JSON.stringify(value))
    for (const each of selectData(root, '$..*'))
      expect(JSON.stringify(JSON.parse(text.slice(each.start, each.end)))).toBe(JSON.stringify(each.value))
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test.each([
  ['title: { json: title }', "Write '$.title'"],
  ['title: { json: $.og-title.0 }', `Write '$["og-title"][0]'`],
  ['items: { json: $.posts[*] }', "json: '$.posts[*]'"],
  ['title: { json: $.a, xpath: //a }', 'Keep one'],
  ['next: { json: $.a, by: 20 }', '{ param: offset, by: 20 }'],
])('%s is refused with its fix', (line, fix) => {
  const read = readSource(`configurators:\n  - path: [https://a.example/]\n    structure:\n      ${line}\n`)
  expect(JSON.stringify(read)).toContain(JSON.stringify(fix).slice(1, -1))
})
