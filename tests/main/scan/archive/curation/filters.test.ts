import { expect, onTestFinished, test } from 'vitest'
import { StoredFeed } from '../../../../../src/main/publish/stored-feed'
import { addFilter, hideItem, listFilters, removeFilter } from '../../../../../src/main/scan/archive/curation/filters'
import { judgeBatch, judgeWaiting } from '../../../../../src/main/scan/archive/curation/judging'
import { browse } from '../../../../../src/main/scan/browse'
import { sourceOf } from '../../../../../src/main/scan/sources/catalogue'
import { databaseFile } from '../../../../../src/main/store/folder'
import { connect } from '../../../../../src/main/store/sqlite'
import { LIMITS } from '../../../../../src/shared/limits'
import { article, following, listing, savedSource, TEXTS, testEngine } from '../../../../support/engine'

const BOARD = {
  path: ['/'],
  structure: { items: '.post', id: '.id', title: 'h2', author: '.by', content: 'p', published: 'time' },
}
const post = (n, title, text = `Post number ${n} says ${title}.`, author = 'Ann Lee') =>
  `<div class="post"><i class="id">${n}</i><h2>${title}</h2><b class="by">${author}</b>
   <time>${new Date(Date.UTC(2026, 2, 1, 0, n)).toISOString()}</time><p>${text}</p></div>`
const POSTS = [
  post(1, 'Ferry', TEXTS.ferry),
  post(2, 'Bridge', TEXTS.bridge, 'Bo Chen'),
  post(3, 'Market', TEXTS.market),
]
const ALL = ['Market', 'Bridge', 'Ferry']
const word = (value, source = null) => ({ source, kind: 'word', value })

async function board(posts = POSTS, settings = {}) {
  const site = await savedSource({ '/': posts.join('') }, BOARD, settings)
  const { engine } = site
  const database = connect(databaseFile(engine.folder))
  onTestFinished(() => void database.close())
  const column = (sql) => database.prepare(sql).pluck().all()
  return {
    ...site,
    column,
    feed: () => site.items().map(({ title }) => title),
    reasons: () => column('SELECT hidden_reason FROM items WHERE hidden_reason NOT NULL ORDER BY published'),
    async add(rule) {
      const id = addFilter(engine.store, rule)
      await judgeWaiting(engine)
      return id
    },
    async remove(id) {
      removeFilter(engine.store, id)
      await judgeWaiting(engine)
    },
  }
}

test.each([
  ['a word', word('CYCLISTS'), 'a filter for all sources excludes “CYCLISTS”'],
  ['a phrase for one source', word(' swing\n bridge', 'site'), 'a filter for this source excludes “swing bridge”'],
  ['a pattern', { source: null, kind: 'regex', value: 'tol+s' }, 'a filter for all sources excludes “tol+s”'],
  ['an author', { source: null, kind: 'author', value: 'chen' }, 'a filter for all sources excludes the author “chen”'],
])('%s takes a stored item out, and its removal puts it back as it was', async (_, rule, reason) => {
  const site = await board()
  await site.scan()
  const state = () => [
    site.ids(),
    site.column('SELECT arrival FROM items ORDER BY seq'),
    site.column('SELECT item_count FROM sources'),
    site.column('SELECT count FROM arrivals'),
  ]
  const before = state()
  const id = await site.add(rule)
  await site.scan({}, { refresh: true })
  expect([site.feed(), site.reasons()]).toEqual([['Market', 'Ferry'], [reason]])
  expect(listFilters(site.engine.store)).toMatchObject([{ id, count: 1 }])
  await site.remove(id)
  expect(state()).toEqual(before)
})

test('an item that was filtered from the start comes back among its own, behind what has arrived since', async () => {
  const site = await board()
  const id = await site.add(word('bridge'))
  expect(await site.scan()).toMatchObject({ added: 2 })
  await site.scan({ '/': post(4, 'Regatta') + POSTS.join('') })
  await site.remove(id)
  expect(site.feed()).toEqual(['Regatta', ...ALL])
  expect(await site.scan()).toMatchObject({ added: 0 })
})

test('an item stays out while another filter catches it, and a source’s filter touches no other', async () => {
  const site = await board()
  await site.scan()
  site.engine.store.sources.addRevision(
    site.engine.store.sources.create('other'),
    '',
    { title: '', tags: [], start: '', language: null },
    0,
  )
  await site.add(word('ferry', 'other'))
  const first = await site.add(word('bridge'))
  await site.add(word('tolls'))
  await site.remove(first)
  expect(site.reasons()).toEqual(['a filter for all sources excludes “tolls”'])
})

test('no feed shows a new item or an edit that a filter catches, at any moment of the scan', async () => {
  const site = await board()
  await site.add(word('sponsored'))
  await site.scan()
  const seen = new Set()
  const look = () => {
    for (const { title } of site.items()) seen.add(title)
  }
  const { run } = site.engine.pool
  site.engine.pool.run = (...task) => run(...task).finally(look)
  const edited = [post(4, 'Sponsored lamps'), POSTS[0], POSTS[1], post(3, 'Market (sponsored)', TEXTS.market)]
  await site.scan({ '/': edited.join('') }, { onProgress: look })
  look()
  expect([...seen].sort()).toEqual(['Bridge', 'Ferry', 'Market'])
  expect(site.feed()).toEqual(['Bridge', 'Ferry'])
})

test('an edit that frees an item is news only if nobody has seen the item', async () => {
  const site = await board([post(1, 'Draft ferry', TEXTS.ferry), POSTS[1], POSTS[2]])
  await site.add(word('draft'))
  await site.scan()
  await site.scan({ '/': post(1, 'Draft ferry', TEXTS.ferry) + post(2, 'Draft bridge', TEXTS.bridge) + POSTS[2] })
  expect(await site.scan({ '/': POSTS.join('') })).toMatchObject({ added: 1 })
  expect(site.feed()).toEqual(['Ferry', 'Market', 'Bridge'])
})

test('a source file’s filter applies to stored items as it changes, and is listed with the others', async () => {
  const site = await board(POSTS, { filter: { exclude: ['ferry'] } })
  await site.scan()
  await site.scan({ '/': post(4, 'Regatta') })
  await site.save(BOARD, { filter: { exclude: [{ author: 'Bo Chen' }] } })
  await site.add(word('stallholders'))
  expect(site.feed()).toEqual(['Regatta', 'Ferry'])
  expect(listFilters(site.engine.store)).toMatchObject([
    { source: null, value: 'stallholders', count: 1 },
    { id: null, source: 'site', kind: 'author', value: 'Bo Chen', effect: 'exclude', count: 1 },
  ])
  await site.save(BOARD, {})
  expect(await site.scan()).toMatchObject({ added: 0 })
  expect(site.feed()).toEqual(['Regatta', 'Bridge', 'Ferry'])
})

test('a hidden item outlasts an edit, a refresh, new rules and filters, until it is shown again', async () => {
  const site = await board()
  await site.scan()
  const { id } = site.items()[1]
  hideItem(site.engine, id, true)
  await site.scan({ '/': POSTS[0] + post(2, 'Bridge vote', TEXTS.bridge) + POSTS[2] }, { refresh: true })
  await site.remove(await site.add(word('bridge')))
  await site.save(BOARD, { filter: { exclude: ['bridge'] } })
  await site.scan()
  await site.save({ ...BOARD, structure: { ...BOARD.structure, summary: 'p' } }, {})
  await site.scan()
  expect([site.feed(), site.reasons()]).toEqual([['Market', 'Ferry'], ['hidden by hand']])
  hideItem(site.engine, id, false)
  expect(site.items()[1]).toMatchObject({ id, title: 'Bridge vote' })
})

test('a filtered article that moves to a new address is still one item', async () => {
  const pages = { '/': listing(['/a/ferry-sails', 'Ferry']), '/a/ferry-sails': article('Ferry', TEXTS.ferry) }
  const site = await savedSource(pages, following())
  const id = addFilter(site.engine.store, word('ferry'))
  await site.scan()
  await site.scan({ '/': listing(['/b/ferry-sails', 'Ferry']), '/b/ferry-sails': article('Ferry', TEXTS.ferry) })
  removeFilter(site.engine.store, id)
  await judgeWaiting(site.engine)
  expect(site.titles()).toEqual(['Ferry'])
})

test('a source whose every item is filtered is neither broken nor quiet', async () => {
  const site = await board()
  await site.add({ source: 'site', kind: 'regex', value: '.' })
  for (let day = 0; day < 20; day++) {
    site.engine.clock.ms += 86_400_000
    const page = [2, 1, 0].map((n) => post((day + n) * 1440, `News ${day + n}`)).join('')
    expect(await site.scan({ '/': page })).toMatchObject({ state: 'ok', problems: [], added: 0 })
  }
  expect(site.reasons()).toHaveLength(22)
})

test('a sweep goes from the latest items back, and another process takes it up where it was killed', async () => {
  const site = await board(Array.from({ length: 450 }, (_, n) => post(n, `Advert ${n}`)))
  await site.scan()
  addFilter(site.engine.store, word('advert'))
  await judgeBatch(site.engine)
  expect(site.column('SELECT min(seq) FROM items WHERE hidden_reason NOT NULL')).toEqual([251])
  const next = await testEngine({ folder: site.engine.folder })
  expect(next.store.filters.isBusy()).toBe(true)
  await judgeWaiting(next)
  expect([site.feed(), next.store.filters.isBusy()]).toEqual([[], false])
})

test('verdicts that were reached before a filter was removed are dropped', async () => {
  const site = await board()
  await site.scan()
  const id = addFilter(site.engine.store, word('bridge'))
  const judged = judgeWaiting(site.engine)
  removeFilter(site.engine.store, id)
  await judged
  expect(site.feed()).toEqual(ALL)
})

async function boardWithRunaway(shoutCount) {
  const { rulesMsPerPage } = LIMITS
  Object.assign(LIMITS, { rulesMsPerPage: 1000 })
  onTestFinished(() => void Object.assign(LIMITS, { rulesMsPerPage }))
  const shouts = Array.from({ length: shoutCount }, (_, at) => post(4 + at, 'Shout', `${'a'.repeat(60 + at)}!`))
  const site = await board([POSTS[0], ...shouts, POSTS[1], POSTS[2]])
  await site.add({ source: null, kind: 'regex', value: '^(a+)+$|^Ferry|^Market' })
  await site.add(word('bridge'))
  return site
}

test('a text that a pattern runs away on passes alone, and the log names it', async () => {
  const site = await boardWithRunaway(1)
  await site.scan()
  expect([site.feed(), listFilters(site.engine.store)]).toMatchObject([['Shout'], [{ problem: null }, { count: 1 }]])
  expect(site.column('SELECT message FROM log').join()).toMatch(/took more than 1 s on “Shout”/)
})

test('a pattern that runs away on many is switched off, and the scan and the other filters go on', async () => {
  const site = await boardWithRunaway(4)
  expect(await site.scan()).toMatchObject({ state: 'ok', added: 6 })
  expect(listFilters(site.engine.store)).toMatchObject([{ problem: { code: 'filter-timed-out' } }, { count: 1 }])
})

test('a feed gets a new version when a filter changes it', async () => {
  const site = await board()
  await site.scan()
  const version = () => new StoredFeed(site.engine.store, { all: true }, {}).version
  const before = version()
  await site.add(word('bridge'))
  expect(version()).not.toBe(before)
})

test('Browse leaves out what the filters would, and its trace says why', async () => {
  const site = await board()
  await site.add(word('bridge', 'site'))
  const { items, trace } = await browse(site.engine, { id: 'site', source: sourceOf(site.stored()), limit: 20 })
  expect(items.map(({ title }) => title)).toEqual(['Ferry', 'Market'])
  expect(trace).toMatchObject([
    { kept: 2, dropped: [{ reason: 'a filter for this source excludes “bridge”', examples: ['Bridge'] }] },
  ])
})

test.each([
  ['an empty word', word('  '), 'is empty'],
  ['a wrong pattern', { source: null, kind: 'regex', value: '(a' }, 'never closed'],
  ['a long one', word('a'.repeat(2000)), 'over 1000 characters'],
  ['an unknown source', word('a', 'nowhere'), 'nowhere'],
])('refuses %s', async (_, rule, message) => {
  const { store } = await testEngine()
  expect(() => addFilter(store, rule)).toThrow(message)
  expect(listFilters(store)).toEqual([])
})

test('the same filter is added once', async () => {
  const { store } = await testEngine()
  expect(addFilter(store, word('Advert'))).toBe(addFilter(store, word('advert ')))
})
