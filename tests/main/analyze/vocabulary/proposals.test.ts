import fc from 'fast-check'
import { expect, test } from 'vitest'
import { proposeColumns } from '../../../../src/main/analyze/vocabulary/proposals'

const VALUES = {
  dollars: ['$12.50', '$40.00', '$18.99'],
  euros: ['14,90 €', '35,00 €'],
  fortunes: ['$120,000', '$340,000'],
  counts: ['3', '4', '5'],
  makers: ['Brassworks', 'Lumen & Co', 'Northlight'],
  moreMakers: ['Northlight', 'Glow', 'Brassworks'],
  people: ['Ann Lee', 'Bo Chen'],
  flags: ['yes', 'no'],
  isbns: ['9780000000002', '9780000000019'],
  spacedIsbns: ['978-1-00-000000-9'],
  days: ['2026-03-01T10:00:00Z'],
  prose: ['A sentence that goes on. '.repeat(6)],
}

const propose = (fields) => proposeColumns({ fields, columns: [], rejected: [] })
const fieldOf = (source, described) => {
  const [field, values] = described.split('=')
  return { source, field, values: VALUES[values] }
}

test.each([
  ['case and separators', 'postCode=counts', 'POST_CODE=counts', 'spelling'],
  ['word order and fillers', 'date_of_birth=days', 'birthDate=days', 'mean the same'],
  ['a translation, as a number and as money', 'Preis=euros', 'цена=counts', 'mean the same'],
  ['a plural', 'categories=makers', 'category=people', 'mean the same'],
  ['a slip', 'guarantee=counts', 'guarentee=counts', 'close'],
  ['one more word', 'price_usd=dollars', 'price=counts', 'close'],
  ['values in common', 'f1=makers', 'col_b=moreMakers', 'values in common'],
  ['a form that says it all', 'f1=isbns', 'nr=spacedIsbns', 'ISBNs'],
  ['sums in one range', 'f1=dollars', 'f2=euros', 'like range'],
])('proposes by %s', (_, one, other, reason) => {
  expect(propose([fieldOf('a', one), fieldOf('b', other)])).toMatchObject([{ reason: expect.stringContaining(reason) }])
})

test.each([
  ['one name, which is one column already', 'price=dollars', 'price=euros'],
  ['one name for other values', 'rating=counts', 'Rating=prose'],
  ['an old price and a price', 'old_price=dollars', 'price=dollars'],
  ['two known meanings', 'width=counts', 'height=counts'],
  ['two meanings with values in common', 'brand=makers', 'seller=moreMakers'],
  ['a seller’s name and a name', 'seller_name=people', 'name=makers'],
  ['small numbers', 'f1=counts', 'f2=counts'],
  ['yes and no', 'boxed=flags', 'signed=flags'],
  ['sums far apart', 'f1=dollars', 'f2=fortunes'],
  ['two numberings', 'isbn10=counts', 'isbn13=isbns'],
])('proposes nothing for %s', (_, one, other) => {
  expect(propose([fieldOf('a', one), fieldOf('b', other)])).toEqual([])
})

test('among 1,500 sources, the one with both names keeps nobody else out', () => {
  const fields = Array.from({ length: 1500 }, (_, n) =>
    fieldOf(`s${n}`, `${['price', 'cost', 'Preis'][n % 3]}=dollars`),
  )
  const proposals = propose([...fields, fieldOf('s0', 'cost=dollars')])
  expect(proposals).toMatchObject([{ fields: { length: 1500 }, samples: { length: 1500 } }])
})

test('a proposal never has two fields of one source, and a field is in one proposal', () => {
  const field = fc.record({
    source: fc.constantFrom('a', 'b', 'c', 'd'),
    field: fc.constantFrom('price', 'Price', 'cost', 'price_usd', 'f1', 'brand', 'make'),
    values: fc.constantFrom(...Object.values(VALUES)),
  })
  const idOf = ({ source, field }) => `${source}:${field}`
  const property = fc.property(fc.uniqueArray(field, { selector: idOf, maxLength: 20, size: 'max' }), (fields) => {
    const proposals = propose(fields)
    const all = proposals.flatMap((proposal) => proposal.fields.map(idOf))
    expect(new Set(all).size).toBe(all.length)
    expect(new Set(proposals.map(({ name }) => name)).size).toBe(proposals.length)
    for (const proposal of proposals)
      expect(new Set(proposal.fields.map(({ source }) => source)).size).toBe(proposal.fields.length)
  })
  fc.assert(property, { seed: 3, numRuns: 300 })
})
