import { childrenOf, type Datum, documentsIn } from '../../page/json'
import type { Page } from '../../page/page'
import { oneLine } from '../../page/text'
import { markupOfText } from '../content'
import { spanOfDatum } from '../json'
import { sortAttachments } from './media'
import { resolved } from './texts'
import type { Feed, FeedEntry } from './types'

const VERSION = /"version"\s*:\s*"https?:[\\/]+jsonfeed\.org/
const ITEMS = /"items"\s*:\s*\[/

const partOf = (datum: Datum | undefined, name: string) => datum?.children?.get(name)
const listOf = (datum: Datum | undefined, name: string) => childrenOf(partOf(datum, name))
const scalarOf = (datum?: Datum) => (datum && !datum.children && datum.value !== null && datum.text.trim()) || undefined
const textOf = (datum: Datum | undefined, name: string) => scalarOf(partOf(datum, name))
const lineOf = (text = '') => oneLine(text) || undefined

/** Version 1 has one `author`, and 1.1 a list. */
const authorsOf = (datum: Datum | undefined): string[] =>
  [...listOf(datum, 'authors'), partOf(datum, 'author')].flatMap(
    (author) => lineOf(textOf(author, 'name') ?? scalarOf(author)) ?? [],
  )

function entryOf(item: Datum, feed: Datum | undefined, feedUrl: string): FeedEntry {
  const addressOf = (name: string, datum = item) => resolved(textOf(datum, name), feedUrl)
  const guid = textOf(item, 'id')
  const link =
    addressOf('url') ?? addressOf('external_url') ?? (/^https?:/.test(guid ?? '') ? addressOf('id') : undefined)
  const markupOf = (html: string | undefined) => (html ? { html, baseUrl: link ?? feedUrl } : undefined)
  const plain = (name: string) => textOf(item, name) && markupOfText(textOf(item, name) ?? '')
  const { image, enclosure } = sortAttachments(
    listOf(item, 'attachments').map((each) => ({
      url: addressOf('url', each),
      type: textOf(each, 'mime_type') ?? '',
      length: textOf(each, 'size_in_bytes'),
    })),
  )
  const authors = authorsOf(item)
  return {
    span: spanOfDatum(item),
    link,
    guid,
    title: lineOf(textOf(item, 'title')),
    published: textOf(item, 'date_published'),
    updated: textOf(item, 'date_modified'),
    authors: authors.length > 0 ? authors : authorsOf(feed),
    categories: listOf(item, 'tags').flatMap((tag) => lineOf(scalarOf(tag)) ?? []),
    summary: markupOf(plain('summary')),
    content: markupOf(textOf(item, 'content_html') ?? plain('content_text')),
    image: addressOf('image') ?? addressOf('banner_image') ?? image,
    enclosure,
    language: textOf(item, 'language'),
  }
}

/** An author or a hub may follow the items. */
const isItem = (datum: Datum) => ['id', 'title', 'content_html', 'content_text'].some((name) => partOf(datum, name))

/** Null for any other JSON. */
export function readJsonFeed({ source, url }: Page): Feed | null {
  if (!/^\s*\{/.test(source) || !VERSION.test(source)) return null
  const documentsFrom = (start: number) =>
    documentsIn(source.slice(start), { start, end: source.length, isVerbatim: true })
  const [feed] = documentsFrom(0)
  const opening = feed ? null : ITEMS.exec(source)
  // Of a reply that does not parse, the items that do are still good.
  const items = opening ? documentsFrom(opening.index + opening[0].length).filter(isItem) : listOf(feed, 'items')
  return {
    kind: 'JSON Feed',
    entries: items.filter(({ children }) => children).map((item) => entryOf(item, feed, url)),
    title: lineOf(textOf(feed, 'title')),
    language: textOf(feed, 'language'),
    next: resolved(textOf(feed, 'next_url'), url),
    isCutOff: !feed,
  }
}
