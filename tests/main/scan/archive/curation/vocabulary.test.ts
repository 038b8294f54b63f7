import { parse } from 'csv-parse/sync'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { underColumns } from '../../../../../src/main/publish/columns'
import { StoredFeed } from '../../../../../src/main/publish/stored-feed'
import {
  rejectProposal,
  removeColumn,
  saveColumn,
  vocabularyOf,
} from '../../../../../src/main/scan/archive/curation/vocabulary'
import { writeResult } from '../../../../../src/main/scan/archive/search-export'
import { renameSource } from '../../../../../src/main/scan/sources/catalogue'
import { archiveOf } from '../../../../support/search'

const LAMPS = { source: 'lamps', field: 'cost' }
const LADEN = { source: 'laden', field: 'Preis' }
const PRICE = { name: 'price', fields: [LADEN, LAMPS] }

async function shops() {
  const archive = await archiveOf([
    { source: 'lamps', title: 'Brass lamp', fields: { cost: 49.9, price: 'Ask in the shop' } },
    { source: 'laden', title: 'Stehlampe', fields: { Preis: '89,00 €' } },
  ])
  const written = (scope, format) =>
    [...new StoredFeed(archive.store, scope, {}).write(format, 'http://x').chunks].join('')
  return { ...archive, written, proposals: async () => (await vocabularyOf(archive.engine)).proposals }
}

const fieldsIn = (csv) =>
  parse(csv, { bom: true, columns: true }).map((row) =>
    Object.fromEntries(Object.entries(row).filter(([name, value]) => name.startsWith('fields.') && value)),
  )

test('a confirmed column is one column of merged feeds and exports, until it is undone', async () => {
  const { store, written, proposals, keyOf, seqs } = await shops()
  const version = () => new StoredFeed(store, { all: true }, {}).version
  const [before, oldVersion] = [written({ all: true }, 'csv'), version()]
  expect(await proposals()).toMatchObject([{ fields: [LADEN, LAMPS], samples: [['89,00 €'], ['49.9']] }])
  saveColumn(store, PRICE)

  const merged = [{ 'fields.price': '89,00 €' }, { 'fields.price': '49.9', 'fields.price (lamps)': 'Ask in the shop' }]
  expect(fieldsIn(written({ all: true }, 'csv'))).toEqual(merged)
  expect(fieldsIn([...writeResult(store, { text: '' }, seqs.toReversed(), 'csv', 0)].join(''))).toEqual(merged)
  expect(JSON.parse(written({ all: true }, 'json')).items[0]._feedwright.fields).toEqual({ price: '89,00 €' })
  expect(fieldsIn(written({ source: keyOf('laden') }, 'csv'))).toEqual([{ 'fields.Preis': '89,00 €' }])
  expect([await proposals(), version() === oldVersion]).toEqual([[], false])

  removeColumn(store, 'price')
  expect(written({ all: true }, 'csv')).toBe(before)
  expect(await proposals()).toHaveLength(1)
})

test('a new source’s field is proposed for a column, and a rejection outlasts a rename', async () => {
  const { store, add, proposals } = await shops()
  saveColumn(store, PRICE)
  await add([{ source: 'boutique', title: 'Lampe', fields: { prix: 60 } }])
  const [proposal] = await proposals()
  expect(proposal).toMatchObject({ name: 'price', addsTo: 'price', fields: { length: 3 } })
  rejectProposal(store, proposal.fields)
  renameSource(store, 'boutique', 'magasin')
  expect(await proposals()).toEqual([])
  removeColumn(store, 'price')
  expect(await proposals()).toMatchObject([{ fields: { length: 2 } }])
})

test.each([
  ['two fields of one source', { name: 'a', fields: [LAMPS, { ...LAMPS, field: 'price' }] }, 'both fields of lamps'],
  ['a field of another column', { name: 'a', fields: [LADEN] }, 'is in the column “price”'],
  ['a name that is taken', { name: 'price', fields: [{ ...LAMPS, field: 'price' }] }, 'already a column'],
  ['an unknown source', { oldName: 'price', name: 'a', fields: [{ source: 'nowhere', field: 'a' }] }, 'nowhere'],
  ['no field', { name: 'a', fields: [] }, 'no field'],
])('refuses %s, and changes nothing', async (_, column, message) => {
  const { store } = await shops()
  saveColumn(store, PRICE)
  expect(() => saveColumn(store, column)).toThrow(message)
  expect(store.vocabulary.columns()).toEqual([PRICE])
})

test('no value is lost, whatever names collide', () => {
  const names = ['a', 'b', 'a (s)', 'a (s) (s)', '__proto__']
  const shuffled = fc.shuffledSubarray(names)
  const property = fc.property(shuffled, shuffled, shuffled, (own, mapped, targets) => {
    const columns = mapped
      .slice(0, targets.length)
      .map((field, at) => ({ name: targets[at], fields: [{ source: 's', field }] }))
    const fields = Object.fromEntries(own.map((name) => [name, name]))
    const [item] = underColumns(columns, [{ source: 's', fields }])
    expect(Object.values(item.fields)).toEqual(own)
    for (const {
      name,
      fields: [{ field }],
    } of columns)
      if (own.includes(field)) expect(item.fields[name]).toBe(field)
  })
  fc.assert(property, { seed: 7, numRuns: 300 })
})
