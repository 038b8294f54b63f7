import { expect, test } from 'vitest'
import { savedSource } from '../../../support/engine'
import { postSite, titlesOf } from './lists'

const SLOW = { timeout: 180_000 }
const MESSAGES = { items: '.post', title: 'h2', content: 'p' }
const ARTICLES = { title: 'h1', content: '.story' }
const scroll = (repeat = true) => ({ do: 'scroll', repeat })
const click = (repeat = true) => ({ element: '#more', do: 'click', repeat })
const messages = (...script) => ({ script, path: ['/'], structure: MESSAGES })
const codesOf = ({ problems }) => problems.map(({ code }) => code)

test.for([
  ['an endless list', 'endless', messages(scroll())],
  ['a “more” button', 'button', messages(click())],
  ['a pager that replaces its rows', 'pager', messages(click())],
  ['recycled rows', 'recycled', messages(scroll())],
  ['recycled rows that a button jumps over', 'recycledByButton', messages(click())],
  [
    'recycled rows in a box, by an extract',
    'boxed',
    { script: [scroll(), { element: '.post', do: 'extract' }], path: ['/'] },
  ],
  [
    'recycled rows in a box, by a mask',
    'boxed',
    { script: [scroll()], path: ['/', 'href="(/post/\\d+)"'], structure: ARTICLES },
  ],
  ['recycled rows, by css', 'recycled', { script: [scroll()], path: ['/', { css: '.post' }], structure: ARTICLES }],
  ['a pager, by links', 'pager', { script: [click()], path: ['/', { links: '/post/' }], structure: ARTICLES }],
])('every item comes exactly once from %s', SLOW, async ([, kind, configurator]) => {
  const { state, pages } = postSite(kind, 23)
  const source = await savedSource(pages, configurator)
  expect(await source.scan()).toMatchObject({ state: 'ok', added: 23, problems: [] })
  state.count = 27
  expect(await source.scan()).toMatchObject({ state: 'ok', added: 4, problems: [] })
  expect(source.titles()).toEqual(titlesOf(1, 27))
  expect(source.items().filter(({ updated }) => updated)).toEqual([])
})

test.for(['pager', 'recycledByButton'])(
  'messages with no link of their own come once from a %s',
  SLOW,
  async (kind) => {
    const { state, pages } = postSite(kind, 20)
    const source = await savedSource(pages, { ...messages(click()), structure: { ...MESSAGES, link: false } })
    await source.scan()
    state.count = 22
    await source.scan()
    expect(source.titles()).toEqual(titlesOf(1, 22))
  },
)

test('a rescan of a list that has its newest first stops at known items', SLOW, async () => {
  const { state, pages } = postSite('button', 60)
  const source = await savedSource(pages, messages(click()))
  await source.scan()
  state.count = 75
  expect(await source.scan()).toMatchObject({ state: 'ok', added: 15, problems: [] })
  expect(await source.scan()).toMatchObject({ state: 'ok', added: 0, problems: [] })
  expect([source.timesAsked('/api?page=1'), source.timesAsked('/api?page=2')]).toEqual([3, 1])
})

test('a list that grows at its end is read to its end, and tells when that lies beyond the bound', SLOW, async () => {
  const { state, pages } = postSite('button', 25, { isOldestFirst: true })
  const source = await savedSource(pages, messages(click(2)))
  await source.scan()
  state.count = 28
  expect(await source.scan()).toMatchObject({ added: 3, problems: [] })
  state.count = 35
  expect(codesOf(await source.scan())).toEqual(['gap'])
})

test('a bound that is hit before the known items is a gap, which a higher bound fills', SLOW, async () => {
  const { state, pages } = postSite('button', 30)
  const source = await savedSource(pages, messages(click(1)))
  expect(await source.scan()).toMatchObject({ added: 20, problems: [] })
  state.count = 70
  const { problems } = await source.scan()
  expect(problems).toMatchObject([{ code: 'gap', fix: expect.stringContaining('“repeat”') }])
  await source.save(messages(click(5)))
  await source.scan()
  expect(source.titles()).toEqual(titlesOf(11, 70))
})

test('a list that fails halfway gives what it has, and the next scan goes back for the rest', SLOW, async () => {
  const { state, pages } = postSite('button', 15)
  const source = await savedSource(pages, messages(click()))
  await source.scan()
  Object.assign(state, { count: 50, failingPage: 2 })
  const failed = await source.scan()
  expect([failed.added, ...codesOf(failed)]).toEqual([20, 'gap', 'http-status'])
  state.failingPage = -1
  expect(await source.scan()).toMatchObject({ added: 15, problems: [] })
  expect(source.titles()).toEqual(titlesOf(1, 50))
})

test.for([
  ['recycled rows', 'recycled', messages(scroll())],
  ['a pager, by an extract', 'pager', { script: [click(), { element: '.post', do: 'extract' }], path: ['/'] }],
])(
  'a first scan that fails halfway through %s says so, and the next one reads on',
  SLOW,
  async ([, kind, configurator]) => {
    const { state, pages } = postSite(kind, 35)
    const source = await savedSource(pages, configurator)
    state.failingPage = 2
    expect(codesOf(await source.scan())).toEqual(['http-status'])
    state.failingPage = -1
    await source.scan()
    expect(source.titles()).toEqual(titlesOf(1, 35))
  },
)

test.for([
  ['newest first, until its rows have been pushed down', false, [['possible-gap'], ['possible-gap'], [], []]],
  ['oldest first, for as long as it lasts', true, Array(4).fill(['possible-gap'])],
])('an undated list that goes on past the bound is noted: %s', SLOW, async ([, isOldestFirst, expected]) => {
  const { state, pages } = postSite('button', 0, { isOldestFirst, isDated: false })
  const source = await savedSource(pages, messages(click(1)))
  const codes = []
  for (state.count of [30, 30, 32, 32]) codes.push(codesOf(await source.scan()))
  expect(codes).toEqual(expected)
})
