import fc from 'fast-check'
import { expect, test } from 'vitest'
import { StoredFeed } from '../../../../src/main/publish/stored-feed'
import { takeIn } from '../../../../src/main/scan/archive/intake'
import { ARTICLES, told } from '../../../support/articles'
import { archiveOf } from '../../../support/search'

const at = (hour) => `2026-03-15T0${hour}:00:00Z`
const ferry = (source, hour, edit?) => ({ source, published: at(hour), ...told(ARTICLES.ferry, edit) })

/** One text in a, b and c. The earliest, a's, is scanned last, and is not under the tag. */
async function threeCopies() {
  const archive = await archiveOf([], { b: ['local'], c: ['local'] })
  const { store, add, connection } = archive
  const [[c], [b], [a]] = [
    await add([ferry('c', 3)]),
    await add([ferry('b', 2, (all) => all.slice(1))]),
    await add([ferry('a', 1)]),
  ]
  const sourceOf = (id) =>
    connection.prepare('SELECT sources.id FROM items JOIN sources ON key = source WHERE items.id = ?').pluck().get(id)
  const feed = (scope) => new StoredFeed(store, scope, {})
  return {
    ...archive,
    seqs: { a, b, c },
    feed,
    shown: (scope) =>
      feed(scope)
        .items()
        .map(({ source }) => source),
    heads: () =>
      Object.fromEntries(
        store.feeds.bySeq([a, b, c]).map(({ source, copyOf }) => [source, copyOf && sourceOf(copyOf)]),
      ),
  }
}

test('copies point at the earliest, and a merged feed shows the first to arrive in it', async () => {
  const { heads, shown, keyOf } = await threeCopies()
  expect(heads()).toEqual({ a: null, b: 'a', c: 'a' })
  expect([{ all: true }, { tag: 'local' }, { source: keyOf('b') }].map(shown)).toEqual([['c'], ['c'], ['b']])
})

test.each([
  [
    'a light edit of the head',
    ({ edit, seqs }) =>
      edit(
        seqs.a,
        told(ARTICLES.ferry, (all) => all.slice(0, -1)),
      ),
    { a: null, b: 'a', c: 'a' },
    ['c'],
  ],
  [
    'a head that is rewritten',
    ({ edit, seqs }) => edit(seqs.a, told(ARTICLES.bridge)),
    { a: null, b: null, c: 'b' },
    ['a', 'c'],
  ],
  ['a corrected date', ({ edit, seqs }) => edit(seqs.c, { published: at(0) }), { a: 'c', b: 'c', c: null }, ['c']],
  ['a hidden head', ({ edit, seqs }) => edit(seqs.a, { hiddenReason: 'filtered' }), { b: null, c: 'b' }, ['c']],
  ['a hidden first arrival', ({ edit, seqs }) => edit(seqs.c, { hiddenReason: 'filtered' }), { a: null, b: 'a' }, []],
  ['a purged first arrival', ({ store, seqs }) => store.retention.purge([seqs.c], 0), { a: null, b: 'a' }, []],
  ['the purge of all but the last', ({ store, seqs }) => store.retention.purge([seqs.c, seqs.b], 0), { a: null }, []],
  [
    'a first arrival that is hidden and then purged',
    async ({ edit, store, seqs }) => {
      await edit(seqs.c, { hiddenReason: 'filtered' })
      store.retention.purge([seqs.c], 0)
    },
    { a: null, b: 'a' },
    [],
  ],
  ['a purged head', ({ store, seqs }) => store.retention.purge([seqs.a], 0), { b: null, c: 'b' }, ['c']],
  [
    'the head’s source purged',
    ({ connection }) => connection.exec("DELETE FROM sources WHERE id = 'a'"),
    { b: null, c: 'b' },
    ['c'],
  ],
])('a group survives %s', async (_, change, expectedHeads, expectedFeed) => {
  const archive = await threeCopies()
  const before = archive.feed({ tag: 'local' }).version
  const hasChanged = JSON.stringify(expectedHeads) !== JSON.stringify(archive.heads())
  await change(archive)
  expect([archive.heads(), archive.shown({ all: true })]).toEqual([expectedHeads, expectedFeed])
  if (hasChanged) expect(archive.feed({ tag: 'local' }).version).not.toBe(before)

  archive.store.unstudied.redoAll()
  await takeIn(archive.engine)
  expect([archive.heads(), archive.shown({ all: true })]).toEqual([expectedHeads, expectedFeed])
})

test('a first arrival that no feed ever showed keeps no copy out, even once it is purged', async () => {
  const { store, engine, add } = await archiveOf()
  const [filtered] = await add([{ ...ferry('a', 1), hiddenReason: 'filtered' }])
  await add([ferry('b', 2)])
  const shown = () => new StoredFeed(store, { all: true }, {}).items().map(({ source }) => source)
  expect(shown()).toEqual(['b'])
  store.retention.purge([filtered], 0)
  await takeIn(engine)
  expect(shown()).toEqual(['b'])
})

test('a head that is shown again is the head again', async () => {
  const { edit, seqs, heads } = await threeCopies()
  await edit(seqs.a, { hiddenReason: 'filtered' })
  await edit(seqs.a, { hiddenReason: null })
  expect(heads()).toEqual({ a: null, b: 'a', c: 'a' })
})

test('the whole text joins two parts of it that were too unlike each other', async () => {
  const { store, add, seqs } = await archiveOf([
    ferry('b', 2, (all) => all.slice(0, 4)),
    ferry('c', 3, (all) => all.slice(2)),
  ])
  expect(store.feeds.bySeq(seqs).map(({ copyOf }) => copyOf)).toEqual([null, null])
  const [whole] = store.feeds.bySeq(await add([ferry('a', 1)]))
  expect(store.feeds.bySeq(seqs).map(({ copyOf }) => copyOf)).toEqual([whole.id, whole.id])
})

test('nothing of the analysis outlasts its items', async () => {
  const { connection } = await threeCopies()
  connection.exec('DELETE FROM sources')
  const tables = ['item_facts', 'item_terms', 'item_prints', 'item_marks', 'stories', 'unstudied']
  expect(tables.filter((table) => connection.prepare(`SELECT 1 FROM ${table}`).get())).toEqual([])
})

test('a purged copy leaves none of its words', async () => {
  const { store, engine, connection, seqs } = await threeCopies()
  store.retention.purge(Object.values(seqs), 0)
  await takeIn(engine)
  const tables = ['item_terms', 'item_prints', 'item_marks', 'stories', 'search_entries']
  expect(tables.filter((table) => connection.prepare(`SELECT 1 FROM ${table}`).get())).toEqual([])
})

test('the pages of a tag’s feed hold each text in its scope once', () => {
  const texts = Object.values(ARTICLES).map((article) => told(article))
  const arrival = fc.record({ source: fc.constantFrom('a', 'b', 'c'), text: fc.nat(2), hour: fc.nat(9) })
  return fc.assert(
    fc.asyncProperty(fc.array(arrival, { maxLength: 12 }), fc.integer({ min: 1, max: 3 }), async (arrivals, limit) => {
      const { store, add } = await archiveOf([], { b: ['local'], c: ['local'] })
      const firsts = new Map()
      for (const { source, text, hour } of arrivals) {
        const [{ id }] = store.feeds.bySeq(await add([{ source, published: at(hour), ...texts[text] }]))
        if (source !== 'a' && !firsts.has(text)) firsts.set(text, id)
      }
      const read = []
      let after
      do {
        const page = new StoredFeed(store, { tag: 'local' }, { limit, after })
        read.push(...page.items().map(({ id }) => id))
        after = page.write('jsonl', 'http://127.0.0.1').nextAfter
      } while (after)
      expect(read).toEqual([...firsts.values()].reverse())
    }),
    { seed: 1, numRuns: 15 },
  )
})
