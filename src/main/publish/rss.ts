import type { Item } from '../../shared/item'
import { bodyOf, dateOf, type FeedHead, RUBRIC_SCHEME, summaryOf } from './entry'
import { emptyElement, escapeText, lines, openTag, textElement, XML_DECLARATION } from './markup'

const ROOT = {
  version: '2.0',
  'xmlns:atom': 'http://www.w3.org/2005/Atom',
  'xmlns:content': 'http://purl.org/rss/1.0/modules/content/',
  'xmlns:dc': 'http://purl.org/dc/elements/1.1/',
  'xmlns:media': 'http://search.yahoo.com/mrss/',
}

const rfc822 = (date: string | number): string => new Date(date).toUTCString()

export function* writeRss(head: FeedHead, items: Iterable<Item>): Iterable<string> {
  const link = (rel: string, href?: string | null) =>
    href && emptyElement('atom:link', { rel, type: 'application/rss+xml', href })
  yield `${XML_DECLARATION}${openTag('rss', ROOT)}\n  <channel>\n${lines(2, [
    textElement('title', titleText(head.title)),
    textElement('link', head.siteUrl ?? head.selfUrl ?? head.id),
    textElement('description', escapeText(head.title)),
    textElement('language', head.language),
    textElement('lastBuildDate', rfc822(head.updatedMs)),
    textElement('generator', 'Feedwright'),
    link('self', head.selfUrl),
    link('next', head.nextUrl),
  ])}`
  for (const item of items) yield `    <item>\n${lines(3, elementsOf(item))}    </item>\n`
  yield '  </channel>\n</rss>\n'
}

/**
 * RSS does not say whether a title is HTML. Newsboat takes it for text, so it is escaped once. Feedparser takes it
 * for HTML if it has a closing tag or an entity, so an invisible word joiner keeps those from being either.
 */
const titleText = (title: string): string => title.replace(/<(?=\/\w+>)|&(?=#?\w+;)/g, '$&\u2060')

function elementsOf(item: Item): (string | null)[] {
  const { enclosure, image } = item
  return [
    item.title && textElement('title', titleText(item.title)),
    textElement('link', item.link),
    textElement('guid', item.id, { isPermaLink: 'false' }),
    textElement('pubDate', rfc822(dateOf(item))),
    textElement('dc:creator', item.author),
    ...(item.categories ?? []).map((category) => textElement('category', category)),
    ...(item.rubrics ?? []).map((rubric) => textElement('category', rubric, { domain: RUBRIC_SCHEME })),
    // Readers take a description for HTML. It is always written, since an item needs it or a title.
    textElement('description', escapeText(summaryOf(item) ?? '')),
    textElement('content:encoded', bodyOf(item)),
    enclosure && emptyElement('enclosure', { url: enclosure.url, type: enclosure.type, length: enclosure.length ?? 0 }),
    image && emptyElement('media:thumbnail', { url: image }),
    textElement('media:keywords', item.keywords?.join(', ') ?? null),
  ]
}
