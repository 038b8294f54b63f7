import { stringify } from 'csv-stringify/sync'
import { type FieldValue, type Item, LEADING_KEYS } from '../../shared/item'

const CORE_COLUMNS = [...LEADING_KEYS, 'categories', 'language', 'enclosure'] as const
/** Last, so that a reader who counts columns finds the fields where they have always been. */
const ANALYSIS_COLUMNS = ['keywords', 'rubrics', 'copyOf']

function cell(value: FieldValue | undefined): string | number | null {
  if (value === undefined || value === null || typeof value === 'number') return value ?? null
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).replace(/\0|\p{Cs}/gu, '')
  // The library's escape_formulas would turn -5 into text too, and misses a formula after white space.
  return /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text
}

// Texts are always quoted, so that a spreadsheet that splits at ";" finds no cell of its own inside one.
const row = (values: (FieldValue | undefined)[]): string =>
  stringify([values.map(cell)], { record_delimiter: 'windows', quoted_string: true })

export function* writeCsv(items: () => Iterable<Item>): Iterable<string> {
  const found = new Set<string>()
  for (const item of items()) {
    for (const name of Object.keys(item.fields ?? {})) found.add(name)
    // Nothing to write yet, but the caller gets its turn.
    yield ''
  }
  const names = [...found]
  // Without the BOM, Excel reads the file in the system's old code page.
  yield `\ufeff${stringify([[...CORE_COLUMNS, ...names.map((name) => cell(`fields.${name}`)), ...ANALYSIS_COLUMNS]], { record_delimiter: 'windows', quoted_match: /[^\w.]/ })}`
  for (const item of items()) {
    const core = { ...item, categories: item.categories?.join('; '), enclosure: item.enclosure?.url }
    const fields = new Map(Object.entries(item.fields ?? {}))
    const analysis = [item.keywords?.join('; '), item.rubrics?.join('; '), item.copyOf]
    yield row([...CORE_COLUMNS.map((column) => core[column]), ...names.map((name) => fields.get(name)), ...analysis])
  }
}
