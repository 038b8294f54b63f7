import { expect, test } from 'vitest'
import { Inspector } from '../../../../src/main/scan/discover/inspector'
import { Teacher } from '../../../../src/main/scan/discover/teacher'
import { sourceOrThrow } from '../../../../src/shared/source/read'
import { listing, reply, serveSite, sourceText, testEngine } from '../../../support/engine'

const product = (name, price) =>
  `<div class="product"><h1>${name}</h1><p class="about">A lamp.</p>${price ? `<p class="price">${price}</p>` : ''}</div>`
const PRICES = ['£10', '£12', '£15', null, 'Ring us on any weekday for a quotation', '£11']

async function shop(structure, changes = {}) {
  const paths = PRICES.map((_, at) => `/p/${100 + at}`)
  const products = Object.fromEntries(paths.map((path, at) => [path, product(`Lamp ${at}`, PRICES[at])]))
  const [engine, site] = await Promise.all([
    testEngine(),
    serveSite({ '/': listing(...paths), ...products, ...changes }),
  ])
  const inspector = new Inspector(engine)
  const draft = {
    id: 'shop',
    configurator: 0,
    text: sourceText(site.origin, { path: ['/', { css: 'li a' }], structure }),
  }
  const url = `${site.origin}/p/100`
  const lesson = (at) => ({ ...draft, depth: 1, aim: { kind: 'value', field: ['price'] }, marks: [{ url, at }] })
  return { site, url, lesson, teacher: new Teacher(engine, inspector, draft) }
}

test('the grid marks missing, odd and automatic values, and a page that failed', async () => {
  const { site, url, teacher } = await shop({ title: 'h2', fields: { price: '.price' } })
  const { fields, rows } = await teacher.grid({ urls: [url, `${site.origin}/gone`], samples: 8 })
  const verdicts = Object.fromEntries(
    rows.map((row) => [new URL(row.url).pathname, row.cells.map(({ verdict }) => verdict)]),
  )
  expect(fields).toEqual(['title', 'price'])
  expect(verdicts).toMatchObject({
    '/p/101': ['automatic', 'fine'],
    '/p/103': ['automatic', 'missing'],
    '/p/104': ['automatic', 'odd'],
    '/gone': [],
  })
  expect(rows.at(-1).problem.status).toBe(404)
})

test('a typed value is learned, verified on the pages that the path reaches, and written in', async () => {
  const { teacher, lesson } = await shop({})
  const { text, summary } = await teacher.teach(lesson({ value: '£10' }))
  expect(sourceOrThrow(text).configurators[0].structure).toEqual({ fields: { price: '.price' } })
  expect(summary).toMatch(/of 5 other pages/)
})

test('samples that cannot be read are named as the cause', async () => {
  const refused = Object.fromEntries(PRICES.slice(1).map((_, at) => [`/p/${101 + at}`, reply(403)]))
  const { teacher, lesson } = await shop({}, refused)
  expect((await teacher.teach(lesson({ value: '£10' }))).summary).toMatch(/no other page.*403/)
})

test('an element’s number is never applied to another download than the one that was seen', async () => {
  const { teacher, lesson } = await shop({})
  await expect(teacher.teach(lesson({ node: 4 }))).rejects.toThrow('no longer in the cache')
})
