import type { CoreField } from '../../../shared/source/types'
import { childrenOf, type Datum, isList } from '../../page/json'
import type { DateContext } from '../dates/read-date'
import { spanOfDatum } from '../json'
import { addressValue, contentValue, dateOfText, dateValue, replaced, textValue, type ValueContext } from '../values'
import { type Automatic, titleValue } from './article'

type NamedField = Exclude<CoreField, 'id'>

/** The names that APIs give each field, the surest first, in lower case and without `_` or `-`. */
const NAMES: Record<NamedField, string> = {
  title: 'title headline heading subject name',
  link: 'permalink link url weburl canonicalurl htmlurl href uri path',
  published: `datepublished publishedat published publishedon publishdate publisheddate publicationdate pubdate publishtime
    firstpublishedat postedat posted issued dategmt date createdat created createdon datecreated createdutc timestamp time`,
  author: 'author authors authorname byline creator by user username account',
  summary: 'summary excerpt description teaser standfirst abstract lead intro subtitle',
  content: 'contenthtml bodyhtml content articlebody body html fulltext contenttext text message',
  image: 'image imageurl featuredimage coverimage cover thumbnail thumbnailurl photo picture',
  categories: 'categories tags keywords topics category section',
}
export const NAMED_FIELDS = Object.keys(NAMES) as NamedField[]
/** Where an object keeps the value that it stands for. */
const INNER_NAMES = {
  link: 'url href',
  image: 'url src href',
  text: 'rendered html text value displayname name title label username',
}
/** Wrappers around a record's own values. */
const WRAPPERS = 'node attributes data fields item'

const plainName = (key: string | number) => String(key).toLowerCase().replace(/[-_]/g, '')

function named(record: Datum, names: string): Datum[] {
  const byName = new Map([...(record.children ?? [])].map(([key, datum]) => [plainName(key), datum]))
  return names.split(/\s+/).flatMap((name) => byName.get(name) ?? [])
}

function leavesOf(datum: Datum, innerNames: string): Datum[] {
  if (!datum.children) return datum.value !== null && datum.text.trim() ? [datum] : []
  if (isList(datum)) return childrenOf(datum).flatMap((each) => leavesOf(each, innerNames))
  return named(datum, innerNames)
    .filter((each) => !each.children && each.value)
    .slice(0, 1)
}

function fits(field: NamedField, { value, text }: Datum, dates: DateContext): boolean {
  if (field === 'published') return dateOfText(text, dates) !== null
  // A number here is a reference to another record, and no name.
  if (typeof value !== 'string') return false
  return field === 'link' || field === 'image' ? /^(?:https?:)?\/\S*$/i.test(value) : true
}

/** The values of a JSON record that hold a core field, by their names and their looks. */
export function dataFor(field: NamedField, record: Datum, dates: DateContext): Datum[] {
  const innerNames = field === 'link' || field === 'image' ? INNER_NAMES[field] : INNER_NAMES.text
  for (const holder of [record, ...named(record, WRAPPERS)]) {
    for (const datum of named(holder, NAMES[field])) {
      const leaves = leavesOf(datum, innerNames).filter((leaf) => fits(field, leaf, dates))
      if (leaves.length > 0) return leaves
    }
  }
  return []
}

/** The fields of a JSON record that no rule gives. */
export function automaticRecord(context: ValueContext, record: Datum): Automatic {
  const spans = (field: NamedField) => dataFor(field, record, context.dates).map(spanOfDatum)
  const asWritten = { ...context, replace: [] }
  const texts = (field: NamedField) => spans(field).flatMap((span) => textValue(asWritten, {}, span) ?? [])
  const edited = (field: NamedField) => texts(field).flatMap((text) => replaced(text, context.replace) ?? [])
  return {
    title: () => titleValue(context, texts('title')[0]),
    link: () => spans('link').map((span) => addressValue(asWritten, {}, span))[0],
    published: () => spans('published').map((span) => dateValue(asWritten, {}, span))[0],
    author: () => edited('author').join(', '),
    summary: () => edited('summary')[0],
    content: () => contentValue(context, {}, spans('content')),
    image: () => spans('image').map((span) => addressValue(asWritten, {}, span))[0],
    categories() {
      const names = edited('categories')
      return names.length > 0 ? names : null
    },
  }
}
