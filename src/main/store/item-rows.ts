import type { ItemValues } from '../../shared/item'

const JSON_COLUMNS = ['categories', 'fields', 'enclosure'] as const
type JsonColumn = (typeof JSON_COLUMNS)[number]

export type ValuesRow = Omit<ItemValues, JsonColumn> & Record<JsonColumn, string | null>

export const VALUE_COLUMNS = [
  'link',
  'title',
  'published',
  'author',
  'summary',
  'content',
  'text',
  'image',
  'language',
  ...JSON_COLUMNS,
]

const parsed = (json: string | null) => (json === null ? null : JSON.parse(json))
const encoded = (value: unknown) => (value === null ? null : JSON.stringify(value))

export function valuesOfRow(row: ValuesRow): ItemValues {
  const { link, title, published, author, summary, content, text, image, language } = row
  const [categories, fields, enclosure] = JSON_COLUMNS.map((column) => parsed(row[column]))
  return { link, title, published, author, summary, content, text, image, categories, language, fields, enclosure }
}

export function rowOfValues(values: ItemValues): ValuesRow {
  return {
    ...values,
    categories: encoded(values.categories),
    fields: encoded(values.fields),
    enclosure: encoded(values.enclosure),
  }
}
