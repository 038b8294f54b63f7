import type { Item } from '../../shared/item'
import { bodyOf, dateOf, excerpt, type FeedHead, RUBRIC_SCHEME, summaryOf } from './entry'
import { emptyElement, escapeText, lines, openTag, textElement, XML_DECLARATION } from './markup'

const NAMESPACES = { xmlns: 'http://www.w3.org/2005/Atom', 'xmlns:media': 'http://search.yahoo.com/mrss/' }
const STAND_IN_TITLE_LENGTH = 80

const link = (rel: string, href?: string | null) => href && emptyElement('link', { rel, href })
const author = (name: string | null) => name && `<author>${textElement('name', name)}</author>`

/** Atom wants an IRI for an id. */
const iri = (id: string): string =>
  /^[a-z][a-z\d+.-]*:\S+$/i.test(id) ? id : `urn:feedwright:${encodeURIComponent(id.replace(/\p{Cs}/gu, ''))}`

export function* writeAtom(head: FeedHead, items: Iterable<Item>): Iterable<string> {
  yield `${XML_DECLARATION}${openTag('feed', { ...NAMESPACES, 'xml:lang': head.language })}\n${lines(1, [
    textElement('id', iri(head.id)),
    textElement('title', head.title),
    textElement('updated', new Date(head.updatedMs).toISOString()),
    // Stands for the entries that name no author, which Atom would otherwise refuse.
    author(head.title),
    textElement('generator', 'Feedwright'),
    link('alternate', head.siteUrl),
    link('self', head.selfUrl),
    link('next', head.nextUrl),
  ])}`
  for (const item of items) {
    yield `  ${openTag('entry', { 'xml:lang': item.language })}\n${lines(2, elementsOf(item))}  </entry>\n`
  }
  yield '</feed>\n'
}

function elementsOf(item: Item): (string | null | undefined)[] {
  const { enclosure, image } = item
  const summary = summaryOf(item)
  return [
    textElement('id', item.id),
    textElement('title', item.title ?? excerpt(summary ?? '', STAND_IN_TITLE_LENGTH)),
    link('alternate', item.link),
    textElement('published', dateOf(item)),
    textElement('updated', item.updated ?? dateOf(item)),
    author(item.author),
    ...(item.categories ?? []).map((term) => emptyElement('category', { term })),
    ...(item.rubrics ?? []).map((term) => emptyElement('category', { term, scheme: RUBRIC_SCHEME })),
    textElement('summary', summary),
    // An entry with no link must have content.
    textElement('content', bodyOf(item) ?? (item.link ? null : escapeText(summary ?? item.title ?? '')), {
      type: 'html',
    }),
    enclosure &&
      emptyElement('link', { rel: 'enclosure', href: enclosure.url, type: enclosure.type, length: enclosure.length }),
    image && emptyElement('media:thumbnail', { url: image }),
    textElement('media:keywords', item.keywords?.join(', ') ?? null),
  ]
}
