import type { FeedFormat, Item } from '../../shared/item'
import { writeAtom } from './atom'
import { writeCsv } from './csv'
import type { FeedHead } from './entry'
import { writeJsonFeed, writeJsonLines } from './json'
import { writeRss } from './rss'
import { writeXml } from './xml'

export type { FeedHead }

export const MEDIA_TYPES: Record<FeedFormat, string> = {
  rss: 'application/rss+xml; charset=utf-8',
  atom: 'application/atom+xml; charset=utf-8',
  json: 'application/feed+json; charset=utf-8',
  jsonl: 'application/x-ndjson; charset=utf-8',
  csv: 'text/csv; charset=utf-8',
  xml: 'application/xml; charset=utf-8',
}

/** Yields a chunk per item and holds one at a time. CSV calls `items` twice, first to learn its columns. */
export function writeFeed(format: FeedFormat, head: FeedHead, items: () => Iterable<Item>): Iterable<string> {
  switch (format) {
    case 'rss':
      return writeRss(head, items())
    case 'atom':
      return writeAtom(head, items())
    case 'json':
      return writeJsonFeed(head, items())
    case 'jsonl':
      return writeJsonLines(items())
    case 'csv':
      return writeCsv(items)
    case 'xml':
      return writeXml(head, items())
  }
}
