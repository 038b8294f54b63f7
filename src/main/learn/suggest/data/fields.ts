import { bestOf, commonest, mean, shareOf } from '../../../../shared/counts'
import { groupBy } from '../../../../shared/group-by'
import type { CoreField } from '../../../../shared/source/types'
import { dataFor, NAMED_FIELDS } from '../../../extract/automatic/json-record'
import type { DateContext } from '../../../extract/dates/read-date'
import { dateOfText } from '../../../extract/values'
import { childrenOf, type Datum } from '../../../page/json'
import { pathInRecord } from './paths'

/** A JSONPath for each field that most records have. */
export type FieldPaths = Partial<Record<CoreField, string>>

interface Column {
  path: string
  texts: string[]
}

const MOST = 0.7
const NOT_PUBLISHED = /updat|modif|edit|expir|end|until|last/i
const PICTURE = /\.(?:jpe?g|png|gif|webp|avif|svg)\b/i
const OWN_ID = /\.(?:_?id|uuid|guid|id_str)$/i

const isDistinct = ({ texts }: Column) => new Set(texts).size > MOST * texts.length
const lengthOf = ({ texts }: Column) => mean(texts.map(({ length }) => length))
const isAddress = (text: string) => /^(?:https?:)?\/\S+$/i.test(text)
const isProse = (column: Column) =>
  isDistinct(column) && shareOf(column.texts, (text) => /\p{L} |[^\0-\u2e7f]{2}/u.test(text)) > MOST

function columnsOf(records: Datum[]): Column[] {
  const cells = records.flatMap((record) =>
    childrenOf(record)
      .filter(({ children, value }) => !children && value !== null)
      .map((datum) => ({ path: pathInRecord(datum, record), text: datum.text })),
  )
  return [...groupBy(cells, ({ path }) => path)]
    .map(([path, own]) => ({ path, texts: own.map(({ text }) => text) }))
    .filter(({ texts }) => texts.length > MOST * records.length)
}

/** Names that say nothing, or say it in another language, leave the values to go by. */
function byLooks(columns: Column[], paths: FieldPaths, dates: DateContext): FieldPaths {
  const free = columns.filter(({ path }) => !Object.values(paths).includes(path))
  const isDate = ({ texts }: Column) => shareOf(texts, (text) => text.length < 40 && dateOfText(text, dates)) > MOST
  const prose = free.filter((column) => isProse(column) && !isDate(column))
  const isLink = (column: Column) => column.texts.every((text) => isAddress(text) && !PICTURE.test(text))
  const title = paths.title ?? prose.find((column) => lengthOf(column) >= 10 && lengthOf(column) <= 150)?.path
  const long = prose.filter((column) => column.path !== title && lengthOf(column) > 150)
  return {
    id: columns.find(({ path, texts }) => OWN_ID.test(path) && new Set(texts).size === texts.length)?.path,
    title,
    link: free.find((column) => isLink(column) && isDistinct(column))?.path,
    published: free.find((column) => !OWN_ID.test(column.path) && !NOT_PUBLISHED.test(column.path) && isDate(column))
      ?.path,
    content: bestOf(long, lengthOf)?.path,
  }
}

export function fieldPathsOf(records: Datum[], dates: DateContext): FieldPaths {
  const named: FieldPaths = {}
  for (const field of NAMED_FIELDS) {
    const paths = records.flatMap((record) =>
      dataFor(field, record, dates)
        .slice(0, 1)
        .map((datum) => pathInRecord(datum, record)),
    )
    if (paths.length >= records.length / 2) named[field] = commonest(paths)
  }
  const columns = columnsOf(records)
  const paths = { ...byLooks(columns, named, dates), ...named }
  // Ids that count the rows would name another record after each new one.
  const ids = columns.find(({ path }) => path === paths.id)?.texts.map(Number) ?? []
  const countsRows = ids.every((id, at) => id === at || id === at + 1)
  return { ...paths, id: paths.link || countsRows ? undefined : paths.id }
}
