import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { archivedItem, searchPage } from '../../../../src/main/scan/archive/search'
import { histogramOf } from '../../../../src/main/scan/archive/search-histogram'
import { resultOf } from '../../../../src/main/scan/archive/search-order'
import { summarise } from '../../../../src/main/scan/archive/search-summary'
import { purgeExpired } from '../../../../src/main/scan/retention'
import { removeSource } from '../../../../src/main/scan/sources/catalogue'
import { SHARD_ITEMS } from '../../../../src/main/store/archive/shards'
import { DAY_MS } from '../../../../src/shared/duration'
import { LIMITS } from '../../../../src/shared/limits'
import { archiveOf } from '../../../support/search'

const day = (number) => new Date(Date.parse('2020-01-01') + number * DAY_MS).toISOString()
const shown = (marked) =>
  marked?.marks.reduceRight((text, [a, b]) => `${text.slice(0, a)}[${text.slice(a, b)}]${text.slice(b)}`, marked.text)
const queryOf = (query) => (typeof query === 'string' ? { text: query } : query)
const hitsOf = (store, query, order = 'best') => searchPage(store, { query: queryOf(query), order }).hits
const titles = (store, query, order?) => hitsOf(store, query, order).map(({ title }) => title.text)

async function everyPage(store, text, order, between = () => {}) {
  const found = []
  let after
  do {
    const page = searchPage(store, { query: { text }, order, after })
    found.push(...page.hits.map(({ title }) => title.text))
    after = page.next
    await between()
  } while (after)
  return found
}

const FILLER = 'The council met on the quay and it was a long day for all of those who were there. '

test('a title counts most, then how often and in how short a text, whatever the shard', async () => {
  const { store } = await archiveOf([
    { title: 'Ferry sails', text: FILLER, published: day(1) },
    { title: 'Often', text: `${FILLER} Ferry, ferries, ferry.`, published: day(2) },
    { title: 'Once', text: `${FILLER} Ferry.`, published: day(3), skip: SHARD_ITEMS },
    { title: 'In passing', text: `${FILLER.repeat(9)} Ferry.`, published: day(4) },
  ])
  expect(titles(store, 'ferry')).toEqual(['Ferry sails', 'Often', 'Once', 'In passing'])
  expect(titles(store, 'ferry', 'newest')).toEqual(['In passing', 'Once', 'Often', 'Ferry sails'])
})

test('a word as it is typed comes before its stem in a language that the archive seldom has', async () => {
  const spanish = 'El alcalde y los vecinos hablaron con las familias del puerto por una hora.'
  const { store } = await archiveOf([
    { title: 'La policía', text: `${spanish} Policía.`, published: day(4) },
    { title: 'Police on the quay', text: FILLER, published: day(1) },
    { title: 'Police at the lock', text: FILLER, published: day(2) },
    { title: 'A long day', text: `${FILLER} Police, police, police.`, published: day(3) },
    ...Array.from({ length: 9 }, () => ({ text: FILLER })),
  ])
  expect(titles(store, 'police')).toEqual(['Police at the lock', 'Police on the quay', 'La policía', 'A long day'])
})

test('a prefix is not gathered in a shard that lacks the word beside it', async () => {
  const { store, connection } = await archiveOf([
    { title: 'Zeppelin', text: 'It stood still.' },
    { title: 'Station', skip: SHARD_ITEMS },
  ])
  const prepare = vi.spyOn(connection, 'prepare')
  expect(titles(store, 'st* zeppelin')).toEqual(['Zeppelin'])
  expect(prepare.mock.calls.filter(([sql]) => /search_1 MATCH .*"st"\*/.test(sql))).toEqual([])
})

test('an item with both of two alternatives comes first', async () => {
  const { store } = await archiveOf(
    ['ferry toll', 'ferry quay', 'toll quay'].map((text) => ({ title: text[0] + text[6], text })),
  )
  expect(titles(store, 'ferry OR toll')[0]).toBe('ft')
})

test.each(['best', 'newest'])('pages in the order %s give every match once, while more arrive', async (order) => {
  const count = LIMITS.rankedItems + 70
  const items = Array.from({ length: count }, (_, at) => ({
    title: at === 3 ? 'Ferry' : `No. ${at}`,
    text: `${'ferry '.repeat(1 + (at % 3))}${at}`,
    published: day(Math.floor(at / 7)),
    skip: at % 200 === 199 ? SHARD_ITEMS : 0,
  }))
  const { store, add } = await archiveOf(items)
  const found = await everyPage(store, 'ferry', order, () => add([{ title: 'Ferry news', published: day(900) }]))
  expect(found.toSorted()).toEqual(items.map(({ title }) => title).sort())
  expect(found[0]).toBe(order === 'best' ? 'Ferry' : `No. ${count - 1}`)
})

test('in a large archive, matches are ranked by their rarer words', async () => {
  const early = Array.from({ length: 8 }, () => ({ text: 'quay', skip: SHARD_ITEMS }))
  const common = Array.from({ length: 1100 }, (_, at) => ({
    title: 'Note',
    text: 'swing bridge',
    published: day(10 + at),
  }))
  const { store } = await archiveOf([
    { title: 'The swing bridge', published: day(1) },
    { title: 'Ferry', text: 'by the bridge', published: day(2) },
    ...early,
    ...common,
    { title: 'Last', text: 'ferry and bridge', skip: SHARD_ITEMS },
  ])
  expect(titles(store, 'bridge ferry')).toEqual(['Ferry', 'Last'])
  expect(titles(store, '"swing bridge"')[0]).toBe('The swing bridge')
})

test('in a large archive, a phrase ranks fewer matches, and still gives all, an old title first', async () => {
  const items = Array.from({ length: 180 }, (_, at) => ({
    title: at === 0 ? 'Swing bridge' : `No. ${at}`,
    text: `A swing bridge, ${at}`,
    published: day(at),
    skip: at % 9 === 0 ? SHARD_ITEMS : 0,
  }))
  const found = await everyPage((await archiveOf(items)).store, '"swing bridge"', 'best')
  expect([found[0], found.length, new Set(found).size, found.at(-1)]).toEqual(['Swing bridge', 180, 180, 'No. 1'])
})

test('the newest come first, however dates and shards interleave', async () => {
  const item = fc.record({
    date: fc.integer({ min: -30_000, max: 3 }).map((n) => (n % 2 ? n % 4 : n)),
    isFar: fc.boolean(),
  })
  const lists = fc.sample(fc.array(item, { minLength: 20, maxLength: 40 }), { seed: 3, numRuns: 3 })
  for (const list of lists) {
    const { store, seqs } = await archiveOf(
      list.map(({ date, isFar }, at) => ({ title: `${at}`, published: day(date), skip: isFar ? 5000 : 0 })),
    )
    const expected = [...list.keys()].sort((a, b) => list[b].date - list[a].date || b - a).map((at) => seqs[at])
    const everything = { kind: 'and', parts: [] }
    const found = []
    for (let page = store.finder.newest(everything, 3); page.length > 0; ) {
      found.push(...page.map(({ seq }) => seq))
      page = store.finder.newest(everything, 3, { after: page.at(-1) })
    }
    expect(found).toEqual(expected)
    expect(resultOf(store, { query: { text: '' }, order: 'best' }, 5)).toEqual({
      seqs: expected.slice(0, 5),
      hasMore: true,
    })
  }
})

test('a tag of many sources narrows as one of few does', async () => {
  const ids = Array.from({ length: 30 }, (_, at) => `s${at}`)
  const tags = Object.fromEntries(ids.slice(1).map((id) => [id, ['wide']]))
  const { store } = await archiveOf(
    ids.map((id) => ({ source: id, title: `Ferry ${id}` })),
    tags,
  )
  expect(titles(store, 'ferry tag:wide')).toHaveLength(29)
  expect(titles(store, '-tag:wide OR s7', 'newest')).toEqual(['Ferry s7', 'Ferry s0'])
})

test.each([
  ['word forms', 'run', 'She was running, and runs.', 'She was [running], and [runs].'],
  ['no other language’s stem', 'news', 'The news of the new quay', 'The [news] of the new quay'],
  ['a phrase only as one', '"swing bridge"', 'A bridge, the swing  bridges', 'A bridge, the [swing  bridges]'],
  ['a prefix', 'harb*', 'Harbours, herbs', '[Harbours], herbs'],
  ['nothing unwanted', 'quay OR -ferry', 'The ferry at the quay', 'The ferry at the [quay]'],
  ['wide letters, after an emoji', 'cafe', '🙂 ＣＡＦÉ\nopen', '🙂 [ＣＡＦÉ] open'],
  ['Chinese', '北京 OR 书', '𠮷在北京大学读书人', '𠮷在[北京]大学读[书]人'],
  ['Hebrew with its prefix', 'ממשלה', 'הודעת הממשלה', 'הודעת [הממשלה]'],
  ['markup as text', 'script', '<script>x</b>', '<[script]>x</b>'],
])('a snippet marks %s', async (_name, query, text, expected) => {
  const { store } = await archiveOf([{ text }])
  expect(shown(hitsOf(store, query)[0].snippet)).toBe(expected)
})

test('a snippet is the passage with most of the terms, however far in', async () => {
  const text = `${FILLER.repeat(300)}A ferry. ${FILLER.repeat(9)}The ferry toll rose. ${FILLER.repeat(9)}`
  const { store } = await archiveOf([
    { title: 'Tolls', text },
    { text: FILLER, fields: { note: 'an anchor' } },
  ])
  const [{ title, snippet }] = hitsOf(store, 'ferry toll')
  expect(shown(title)).toBe('[Tolls]')
  expect(shown(snippet)).toMatch(/^….{20,60}The \[ferry\] \[toll\] rose\..{100,180}…$/)
  expect(shown(hitsOf(store, 'anchor')[0].snippet)).toBe('an [anchor]')
  expect(hitsOf(store, 'title:toll')[0].snippet).toMatchObject({
    text: expect.stringMatching(/^The council/),
    marks: [],
  })
})

test('the index follows edits, hiding, and a source’s new name and tags', async () => {
  const { store, seqs, edit, keyOf, engine } = await archiveOf([{ title: 'Ferry', published: day(1) }])
  await edit(seqs[0], { title: 'Bridge', published: day(9) })
  expect([titles(store, 'ferry'), titles(store, 'bridge after:2020-01-05')]).toEqual([[], ['Bridge']])
  await edit(seqs[0], { title: 'Tunnel' })
  expect([titles(store, 'bridge'), titles(store, 'tunnel')]).toEqual([[], ['Tunnel']])

  const key = keyOf('gazette')
  store.sources.rename(key, 'post')
  store.sources.addRevision(key, '', { title: 'Post', tags: ['fresh'], start: '', language: null }, engine.now())
  expect([titles(store, 'source:gazette'), titles(store, 'source:post tag:fresh')]).toEqual([[], ['Tunnel']])

  await edit(seqs[0], { hiddenReason: 'a wall' })
  expect(titles(store, 'tunnel')).toEqual([])
  expect(hitsOf(store, { text: 'tunnel', standing: 'filtered' })).toMatchObject([{ hiddenReason: 'a wall' }])
})

test.each([
  [
    'retention',
    async ({ engine, store }) => {
      store.settings.set('retentionDays', 1)
      await purgeExpired(engine)
    },
  ],
  [
    'the removal of its source',
    ({ store }) => {
      removeSource(store, 'gazette', true)
      expect(titles(store, 'zeppelin')).toEqual([])
      while (store.index.tidy());
    },
  ],
])('nothing of an item is left in the index after %s', async (_name, purge) => {
  const archive = await archiveOf([{ title: 'Airship', text: 'zeppelin' }])
  const { store, connection, engine, add } = archive
  engine.clock.ms += 2 * DAY_MS
  await add([{ title: 'Kept', source: 'post' }])
  const isInFile = () =>
    connection
      .prepare('SELECT block FROM search_0_data')
      .pluck()
      .all()
      .some((block) => block.includes('zeppelin'))
  const [{ id }] = hitsOf(store, 'zeppelin')
  expect(isInFile()).toBe(true)
  await purge(archive)
  expect([titles(store, 'airship'), titles(store, { text: '', standing: 'filtered' }), isInFile()]).toEqual([
    [],
    [],
    false,
  ])
  expect(() => archivedItem(store, { id })).toThrow('does not hold this item')
})

test('a shard that has lost all its items goes, and comes back when it is needed', async () => {
  const { store, add, connection } = await archiveOf([{ title: 'Airship' }])
  removeSource(store, 'gazette', true)
  while (store.index.tidy());
  expect(connection.prepare("SELECT name FROM sqlite_schema WHERE name GLOB 'search_0*'").all()).toEqual([])
  await add([{ title: 'Another airship' }])
  expect(titles(store, 'airship')).toEqual(['Another airship'])
})

test('one item comes with its marks, copies and versions', async () => {
  const text = `The island ferry sails again from Monday after engineers replaced both propeller shafts in dry dock. ${FILLER}
    Councillors voted to open a swing bridge for cyclists, ending eleven years of argument about tolls and parking.`
  const { store, seqs, edit } = await archiveOf([
    { title: 'Ferry is back', text, published: day(1) },
    { title: 'Ferry is back', text, published: day(2), source: 'post' },
  ])
  await edit(seqs[0], { title: 'Ferry returns' })
  const [copy, first] = hitsOf(store, 'propeller', 'newest')
  expect(copy).toMatchObject({ source: 'post', sourceTitle: 'The post', copyOf: first.id, copies: 1 })
  expect(archivedItem(store, { id: first.id, text: 'ferries' })).toMatchObject({
    item: { id: first.id, text },
    marks: [[11, 16]],
    copies: [{ id: copy.id }],
    versions: [{ values: { title: 'Ferry is back' } }],
    story: null,
  })
  expect(archivedItem(store, { id: first.id, text: 'ferry OR' }).marks).toEqual([])
})

test('a summary counts by source, tag, language and local day', async () => {
  const { store } = await archiveOf(
    [
      { text: `Ferry. ${FILLER}`, language: 'en-GB', published: '2026-03-01T22:30:00Z' },
      { text: `Ferry. ${FILLER} Again.`, language: 'en', published: '2026-03-02T10:00:00Z' },
      { text: 'Die Ferry ist nicht auf dem Fluss', language: 'de', source: 'post', published: '2026-03-06T10:00:00Z' },
      { text: 'Bridge' },
    ],
    { gazette: ['local'], post: ['Local', 'daily'] },
  )
  const { total, isPartial, facets, histogram } = summarise(store, {
    query: { text: 'ferry' },
    timeZone: 'Europe/Kyiv',
  })
  const counts = (facet) => facets[facet].map(({ value, label, count }) => `${value} ${label} ${count}`)
  expect([total, isPartial]).toEqual([3, false])
  expect(counts('sources')).toEqual(['gazette The gazette 2', 'post The post 1'])
  expect(counts('tags')).toEqual(['local local 3', 'daily daily 1'])
  expect(counts('languages')).toEqual(['en English 2', 'de German 1'])
  expect(histogram.bars.map(({ count }) => count)).toEqual([2, 0, 0, 0, 1])
  const { from, to } = histogram.bars[0]
  expect(from).toBe('2026-03-01T22:00:00.000Z')
  expect(hitsOf(store, { text: 'ferry', from, to })).toHaveLength(2)
})

test('a histogram’s bars adjoin, are few, and count every time once', () => {
  const zones = fc.constantFrom('UTC', 'America/Sao_Paulo', 'Europe/London', 'Asia/Kathmandu', 'Australia/Lord_Howe')
  const starts = fc.constantFrom('2026-03-28', '2026-10-24', '2018-11-01', '1200-06-01').map(Date.parse)
  const shares = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1 })
  const spanDays = fc.constantFrom(0, 3, 60, 500, 2500, 30_000, 400_000)
  fc.assert(
    fc.property(zones, starts, spanDays, shares, (zone, startMs, days, list) => {
      const times = list.map((share) => startMs + Math.round(share * days * DAY_MS)).sort((a, b) => a - b)
      const { bars } = histogramOf(times, zone)
      expect(bars.length).toBeLessThan(100)
      expect(bars.slice(1).map(({ from }) => from)).toEqual(bars.slice(0, -1).map(({ to }) => to))
      const within = ({ from, to }) => times.filter((time) => time >= Date.parse(from) && time < Date.parse(to)).length
      expect(bars.map(({ count }) => count)).toEqual(bars.map(within))
      expect(bars.reduce((sum, { count }) => sum + count, 0)).toBe(times.length)
    }),
    { seed: 5, numRuns: 120 },
  )
})
