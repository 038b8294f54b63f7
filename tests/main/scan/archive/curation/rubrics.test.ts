import { expect, test } from 'vitest'
import { StoredFeed } from '../../../../../src/main/publish/stored-feed'
import { catchUp } from '../../../../../src/main/scan/archive/curation/background'
import { classifyBatch, isClassifying } from '../../../../../src/main/scan/archive/curation/classifying'
import { hideItem } from '../../../../../src/main/scan/archive/curation/filters'
import { removeRubric, saveRubric } from '../../../../../src/main/scan/archive/curation/rubrics'
import { takeIn } from '../../../../../src/main/scan/archive/intake'
import { renameSource } from '../../../../../src/main/scan/sources/catalogue'
import { testEngine } from '../../../../support/engine'
import { archiveOf, recordOf } from '../../../../support/search'

const TEXTS = {
  Sailings:
    'The island ferry sails again from Monday. Passengers can board at the harbour, where the crew checks tickets.',
  Storm: 'Gales kept the ferry in the harbour, and passengers for the island slept aboard while the crew served soup.',
  Fares: 'Tickets for the island ferry will cost more, and passengers who board at the harbour are told by the crew.',
  Derby:
    'The striker scored twice in the derby, and the goalkeeper saved a penalty to keep the club top of the league.',
  Cup: 'A late penalty beat the goalkeeper, and the club left the cup although its striker had scored early.',
  Budget: 'Councillors passed a budget that raises the tax on second homes and keeps the library open on Sundays.',
  Recipe: 'Rub butter into flour, add sugar and rhubarb, and bake the crumble until it is golden. Eat it on the ferry.',
}
const itemsOf = (...titles) => titles.map((title) => ({ title, text: TEXTS[title] }))

async function archive(items = itemsOf(...Object.keys(TEXTS))) {
  const { engine, store, connection, ...rest } = await archiveOf(items)
  const idOf = (title) => connection.prepare('SELECT id FROM items WHERE title = ?').pluck().get(title)
  return {
    ...{ engine, store, connection, idOf, ...rest },
    async save(name, { query = null, examples = [], oldName = undefined }) {
      saveRubric(store, { name, oldName, query, examples: examples.map(idOf) })
      await catchUp(engine)
    },
    members: (name) =>
      new StoredFeed(store, { all: true }, { limit: 10_000 })
        .items()
        .flatMap(({ title, rubrics }) => (rubrics?.includes(name) ? title : []))
        .sort(),
  }
}

test.each([
  ['a query', { query: 'penalty OR tax' }, ['Budget', 'Cup', 'Derby']],
  ['one example', { examples: ['Derby'] }, ['Cup', 'Derby']],
  ['two examples, and not by one word of theirs', { examples: ['Sailings', 'Storm'] }, ['Fares', 'Sailings', 'Storm']],
  ['examples that have nothing in common', { examples: ['Budget', 'Derby'] }, ['Budget', 'Cup', 'Derby']],
  ['both', { query: 'rhubarb', examples: ['Derby'] }, ['Cup', 'Derby', 'Recipe']],
])('the archive is classified by %s', async (_, definition, members) => {
  const { save, store, ...site } = await archive()
  await save('News', definition)
  expect(site.members('News')).toEqual(members)
  expect(store.rubrics.described()).toMatchObject([{ name: 'News', count: members.length }])
})

test('new items are classified as they are taken in, and edited ones again', async () => {
  const { save, add, edit, members } = await archive(itemsOf('Sailings', 'Storm', 'Budget'))
  await save('Boats', { examples: ['Sailings', 'Storm'] })
  await save('Sport', { query: 'striker' })
  const [, derby] = await add(itemsOf('Fares', 'Derby', 'Recipe'))
  expect([members('Boats'), members('Sport')]).toEqual([['Fares', 'Sailings', 'Storm'], ['Derby']])
  await edit(derby, { text: 'The match is off.' })
  expect(members('Sport')).toEqual([])
})

test('a model outlives the purge of its examples, and a later Save', async () => {
  const { save, add, members, store, seqs, engine } = await archive(itemsOf('Sailings', 'Storm', 'Budget'))
  await save('Boats', { examples: ['Sailings', 'Storm'] })
  store.retention.purge(seqs, 0)
  await takeIn(engine)
  await save('Ships', { oldName: 'boats', examples: ['Sailings', 'Storm'] })
  await add(itemsOf('Fares', 'Derby'))
  expect(members('Ships')).toEqual(['Fares'])
  expect(store.rubrics.described()).toMatchObject([{ count: 1, examples: [{ title: 'Sailings' }, { title: 'Storm' }] }])
})

test('an example that has yet to be analysed counts once it has been', async () => {
  const { save, members, store, engine, keyOf } = await archive(itemsOf('Cup', 'Budget'))
  store.itemsOf(keyOf('gazette')).insert(recordOf(itemsOf('Derby')[0]), 0, 0)
  await save('Sport', { examples: ['Derby'] })
  await takeIn(engine)
  await catchUp(engine)
  expect(members('Sport')).toEqual(['Cup'])
})

test('a hidden item keeps its rubrics, but is not counted', async () => {
  const { save, store, engine, idOf, connection } = await archive()
  await save('Sport', { query: 'striker' })
  hideItem(engine, idOf('Cup'), true)
  await takeIn(engine)
  expect(connection.prepare('SELECT count(*) FROM item_rubrics').pluck().get()).toBe(2)
  expect(store.rubrics.described()).toMatchObject([{ count: 1 }])
})

test('a rubric that is defined by another follows its changes and renames', async () => {
  const { save, add, members, store } = await archive(itemsOf('Derby', 'Budget'))
  await save('All but sport', { query: 'source:gazette -rubric:sport' })
  await save('Sport', { query: 'striker' })
  expect(members('All but sport')).toEqual(['Budget'])
  await save('The games', { oldName: 'Sport', query: 'striker' })
  renameSource(store, 'gazette', 'herald')
  await add(itemsOf('Cup', 'Recipe').map((item) => ({ ...item, source: 'herald' })))
  expect(members('All but sport')).toEqual(['Budget', 'Recipe'])
  expect(() => removeRubric(store, 'The games')).toThrow('“All but sport” names')
})

test.each([
  ['its own name in its query', { name: 'Loop', query: 'ferry OR rubric:loop' }, 'defined by itself.'],
  ['a circle through another', { name: 'Later', query: 'NOT rubric:First' }, 'by way of'],
  ['a name that is taken', { name: ' FIRST', query: 'ferry' }, 'already a rubric'],
  ['no name', { name: ' ', query: 'ferry' }, 'no name'],
  ['a name that no search could give', { name: 'The "Ark"', query: 'ferry' }, 'quotation mark'],
  ['no definition', { name: 'Empty', query: ' ' }, 'no query and no example'],
  ['a wrong query', { name: 'Odd', query: 'ferry AND' }, 'AND'],
  ['an unknown example', { name: 'Odd', query: null, examples: ['urn:none'] }, 'No stored item'],
])('refuses %s, and changes nothing', async (_, rubric, message) => {
  const { save, store } = await archive([])
  await save('First', { query: 'rubric:Later' })
  expect(() => saveRubric(store, { examples: [], ...rubric })).toThrow(message)
  expect(store.rubrics.all()).toMatchObject([{ name: 'First' }])
})

test('classifying goes from the latest items back, and another process takes it up where it was killed', async () => {
  const { store, engine } = await archive(Array.from({ length: 1200 }, (_, n) => ({ title: `Tide ${n}` })))
  const version = () => new StoredFeed(store, { all: true }, {}).version
  saveRubric(store, { name: 'Tides', query: 'tide', examples: [] })
  classifyBatch(store)
  const before = version()
  expect([store.rubrics.described()[0].count, isClassifying(store)]).toEqual([1000, true])
  await catchUp(await testEngine({ folder: engine.folder }))
  expect([store.rubrics.described()[0].count, isClassifying(store)]).toEqual([1200, false])
  expect(version()).not.toBe(before)
})

test('a rename that would make a rubric’s query too long to run is refused', async () => {
  const { save, store } = await archive(itemsOf('Storm'))
  await save('Sea', { query: `${'source:gazette OR '.repeat(12)}harbour` })
  expect(() => renameSource(store, 'gazette', 'g'.repeat(90))).toThrow(/rubric “Sea”/)
  expect(store.sources.byId('gazette')).toBeDefined()
})
