import { parse } from 'csv-parse/sync'
import { productsUnder, randomOf, shuffled } from './catalogue.js'

const weightOf = ({ specs }) => specs.find(({ key }) => key === 'weight')?.value ?? null

/** What a product's row of the CSV should hold. */
const cellsOf = (product) => ({
  title: product.name,
  'fields.price': product.price,
  'fields.sku': product.sku,
  'fields.brand': product.brand,
  'fields.weight': weightOf(product),
})

/** Products that show every field, drawn at random from each category in turn. */
export function examplesOf({ id, categories }, count) {
  const random = randomOf(`${id} examples`)
  const fit = (category) =>
    category.own.filter((each) => each.categories[0] === category && !Object.values(cellsOf(each)).includes(null))
  const piles = shuffled(categories, random).map((category) => shuffled(fit(category), random))
  return Array.from({ length: count }, (_, round) => piles.flatMap((pile) => pile[round] ?? []))
    .flat()
    .slice(0, count)
}

/** The options of `learn` that mark a product's values as its page shows them. */
export function marksOf(product) {
  const { name, priceText, sku, brand } = product
  const marks = { title: name, 'price:number': priceText, sku, brand, weight: weightOf(product) }
  return Object.entries(marks).flatMap(([field, value]) => ['--field', `${field}=${value}`])
}

/** Scores an exported CSV against the example's category: of two that it is filed in, the one that fits better. */
export function scoreOf(shop, example, csv) {
  // As a spreadsheet reads it: a quoted number would be text.
  const cast = (text, { quoting, header }) => (quoting || header ? text : text === '' ? null : Number(text))
  const rows = parse(csv, { bom: true, columns: true, cast })
  const found = rows.map((row) => ({ row, product: shop.productAt(row.link.replace(/^http:\/\/[^/]+/, '')) }))
  const scores = example.categories.map(productsUnder).map((wanted) => {
    const right = new Map(found.flatMap(({ row, product }) => (wanted.includes(product) ? [[product, row]] : [])))
    const cells = [...right].flatMap(([product, row]) =>
      Object.entries(cellsOf(product)).map(([column, value]) => ({ product, column, value, got: row[column] ?? null })),
    )
    const wrongCells = cells.filter(({ value, got }) => value !== got)
    const faults = [
      ...wanted.filter((product) => !right.has(product)).map(({ path }) => `${path} is missing`),
      ...found.filter(({ row, product }) => right.get(product) !== row).map(({ row }) => `${row.link} is one too many`),
      ...wrongCells.map(({ product, column, value, got }) => `${product.path} has ${column} ${got}, not ${value}`),
    ]
    const counts = { wanted: wanted.length, found: rows.length, right: right.size }
    return { ...counts, cells: cells.length, rightCells: cells.length - wrongCells.length, faults }
  })
  return scores.reduce((best, each) => (each.right > best.right ? each : best))
}
