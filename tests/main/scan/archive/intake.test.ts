import { expect, test, vi } from 'vitest'
import { StoredFeed } from '../../../../src/main/publish/stored-feed'
import { startIntake, takeIn } from '../../../../src/main/scan/archive/intake'
import { browse } from '../../../../src/main/scan/browse'
import { extractPage } from '../../../../src/main/scan/discover/extract-page'
import { LIMITS } from '../../../../src/shared/limits'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { ARTICLES, told } from '../../../support/articles'
import { article, following, listing, savedSource, testEngine } from '../../../support/engine'
import { archiveOf, recordOf } from '../../../support/search'

const GERMAN =
  'Die Fähre fährt ab Montag wieder, nachdem die Werft beide Wellen ersetzt hat. Das ist für die Insel eine Erleichterung.'
const germanSite = () =>
  savedSource({ '/': listing('/1'), '/1': `<html lang="en">${article('Fähre', GERMAN)}` }, following())

/** Items that are stored and not yet taken in. */
async function waiting(...items) {
  const archive = await archiveOf()
  const stored = archive.store.itemsOf(archive.keyOf('gazette'))
  const seqs = items.map((values) => stored.insert(recordOf(values), 0, 0))
  return { ...archive, seqs, firstKeywords: () => archive.store.feeds.bySeq(seqs).map(({ keywords }) => keywords?.[0]) }
}

/** Does something once, between a study and its commit. */
function meanwhile({ pool }, act) {
  const { study } = pool
  pool.study = async (input) => {
    pool.study = study
    const studies = await study(input)
    await act()
    return studies
  }
}

test('extract, browse and the stored feed agree on the language, and a rescan makes no version', async () => {
  const site = await germanSite()
  await site.scan()
  await site.scan({}, { refresh: true })
  const source = sourceOrThrow(site.stored().text)
  const browsed = await browse(site.engine, { id: 'site', source, limit: 5 })
  const extracted = await extractPage(site.engine, `${site.origin}/1`, { id: 'site', source })
  expect([site.items(), browsed.items, extracted.items]).toMatchObject(
    Array(3).fill([{ language: 'de', updated: null }]),
  )
})

test('the operator’s language reaches stored items, and their feed’s version', async () => {
  const site = await germanSite()
  await site.scan()
  await site.save(following(), { language: 'lb' })
  const version = () => new StoredFeed(site.engine.store, { all: true }, {}).version
  const before = version()
  await takeIn(site.engine)
  expect(site.items()).toMatchObject([{ language: 'lb', updated: null }])
  expect(version()).not.toBe(before)
})

test('an item that is hidden while it is studied does not head its copies', async () => {
  const { engine, store, add, seqs } = await waiting({ ...told(ARTICLES.ferry), published: '2026-03-15T01:00:00Z' })
  meanwhile(engine, () => store.withheld.amend(seqs[0], { isHiddenByHand: 1 }, 0))
  await takeIn(engine)
  const copies = await add([{ source: 'post', ...told(ARTICLES.ferry), published: '2026-03-15T02:00:00Z' }])
  expect(store.feeds.bySeq(copies)).toMatchObject([{ copyOf: null }])
})

test('a scan whose worker fails lets nothing in, and the next one does', async () => {
  const site = await germanSite()
  const broken = vi.spyOn(site.engine.pool, 'study').mockRejectedValue(new Error('no thread'))
  expect(await site.scan()).toMatchObject({ state: 'broken', added: 0 })
  expect(site.items()).toEqual([])
  broken.mockRestore()
  expect(await site.scan()).toMatchObject({ state: 'ok', added: 1 })
  expect(site.items()[0].keywords).toContain('Fähre')
})

test('a scan that is stopped analyses what it lets in', async () => {
  const site = await germanSite()
  const stop = new AbortController()
  const onProgress = () => site.engine.store.unstudied.count() > 0 && stop.abort()
  await site.scan({}, { signal: stop.signal, onProgress }).catch(() => null)
  expect([stop.signal.aborted, site.items()]).toMatchObject([true, [{ language: 'de' }]])
})

test.each([
  ['changes', `UPDATE items SET title = 'Lighthouse', text = 'The lighthouse is lit.'`, ['lighthouse']],
  ['is deleted', 'DELETE FROM items', []],
])('an item that %s during its study is not given the old one', async (_, sql, expected) => {
  const { engine, connection, firstKeywords, store } = await waiting(told(ARTICLES.ferry))
  meanwhile(engine, () => connection.exec(sql))
  await takeIn(engine)
  expect([firstKeywords(), store.unstudied.count()]).toEqual([expected, 0])
})

test('what another process has taken in meanwhile is not counted again', async () => {
  const { engine, connection } = await waiting(told(ARTICLES.ferry), told(ARTICLES.bridge))
  const other = await testEngine({ folder: engine.folder })
  meanwhile(engine, () => takeIn(other))
  await takeIn(engine)
  expect(connection.prepare('SELECT sum(items) FROM term_additions').pluck().get()).toBe(2)
})

test('an item that cannot be stored is set aside and logged, and the rest go on', async () => {
  const { engine, store, connection, seqs, firstKeywords, keyOf } = await waiting(
    ...['Ferry', 'Bridge', 'Orchard'].map((title) => ({ title })),
  )
  connection.exec(
    `CREATE TRIGGER fault BEFORE INSERT ON item_terms WHEN new.item = ${seqs[1]} BEGIN SELECT raise(ABORT, 'odd'); END`,
  )
  await takeIn(engine)
  expect(firstKeywords()).toEqual(['Ferry', undefined, 'Orchard'])
  expect(store.log.of(keyOf('gazette'))).toMatchObject([
    { message: '“Bridge” is stored, but could not be analysed: odd' },
  ])
})

test.each([
  ['words', 'lantern, '],
  ['one word', 'x'],
  ['Chinese without a stop', '渡轮恢复'],
])('a huge item of %s is analysed from its start', async (_, piece) => {
  const { engine, store, firstKeywords, keyOf } = await waiting(
    { title: 'Huge', text: piece.repeat(LIMITS.studiedChars * 2) },
    { title: 'Ferry' },
  )
  await takeIn(engine)
  expect(firstKeywords()).toEqual([expect.stringMatching(/^.{1,60}$/), 'Ferry'])
  expect(store.log.of(keyOf('gazette'))).toEqual([])
})

test('a new analysis that is stopped goes on where it was, and no scan waits for it', async () => {
  const { engine, store, connection, keyOf } = await archiveOf(
    Array.from({ length: 1100 }, (_, at) => ({ title: `Ferry ${at}` })),
  )
  connection.exec("UPDATE item_terms SET labels = '[]'")
  store.unstudied.redoAll()
  expect(store.unstudied.count()).toBe(1100)
  expect(await takeIn(engine, { goesOn: (count) => count === 0 })).toBe(false)
  await takeIn(engine, { source: keyOf('gazette') })
  expect(store.unstudied.count()).toBe(1100 - 64)

  const stop = startIntake(await testEngine({ folder: engine.folder }), expect.unreachable)
  await vi.waitUntil(() => store.unstudied.count() === 0, { timeout: 50_000 })
  await stop()
  expect(connection.prepare("SELECT count(*) FROM item_terms WHERE labels = '[]'").pluck().get()).toBe(0)
})
