import type { Item } from '../../shared/item'
import { dateOf, type FeedHead } from './entry'

// JSON.stringify writes a lone surrogate as an escape, which strict parsers refuse.
const wellFormed = (value: unknown): unknown =>
  typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\ufffd') : value

/** Some tools split lines at these three as well. */
const oneLine = (json: string): string =>
  json.replace(/[\u0085\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)

const stringify = (value: unknown): string => oneLine(JSON.stringify(value, (_key, each) => wellFormed(each)))

const withoutNulls = (record: object): object =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value != null))

export function* writeJsonLines(items: Iterable<Item>): Iterable<string> {
  for (const item of items) yield `${stringify(item)}\n`
}

export function* writeJsonFeed(head: FeedHead, items: Iterable<Item>): Iterable<string> {
  const top = withoutNulls({
    version: 'https://jsonfeed.org/version/1.1',
    title: head.title,
    home_page_url: head.siteUrl,
    feed_url: head.selfUrl,
    next_url: head.nextUrl,
    language: head.language,
  })
  yield `${stringify(top).slice(0, -1)},"items":[`
  let separator = '\n'
  for (const item of items) {
    yield separator + stringify(feedItem(item))
    separator = ',\n'
  }
  yield '\n]}\n'
}

function feedItem(item: Item): object {
  const { enclosure, source, fields, keywords, rubrics, copyOf } = item
  return withoutNulls({
    id: item.id,
    url: item.link,
    title: item.title,
    summary: item.summary,
    content_html: item.content,
    // An item must have one of the two.
    content_text: item.text ?? (item.content === null ? (item.summary ?? item.title ?? '') : null),
    image: item.image,
    date_published: dateOf(item),
    date_modified: item.updated,
    authors: item.author === null ? null : [{ name: item.author }],
    tags: item.categories,
    language: item.language,
    attachments: enclosure && [
      withoutNulls({ url: enclosure.url, mime_type: enclosure.type, size_in_bytes: enclosure.length }),
    ],
    _feedwright: withoutNulls({ source, fields, keywords, rubrics, copyOf }),
  })
}
