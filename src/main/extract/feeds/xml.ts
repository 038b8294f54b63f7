import { escapeRegex } from '../../../shared/regex'
import { attribute, closest, type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { decodeAttribute } from '../../page/parse'
import { oneLine } from '../../page/text'
import { resolved } from './texts'

/** The usual prefix of each namespace, whatever a feed calls it. Those of the formats themselves have none. */
const PREFIXES: [RegExp, string][] = [
  [/w3\.org\/2005\/atom|purl\.org\/(?:atom\/ns|rss\/1\.0\/?$)|netscape\.com\/|userland\.com\/rss/, ''],
  [/sitemaps\.org\/schemas\/sitemap|google\.com\/schemas\/sitemap\//, ''],
  [/purl\.org\/rss\/1\.0\/modules\/content/, 'content:'],
  [/purl\.org\/dc\//, 'dc:'],
  [/yahoo\.com\/mrss/, 'media:'],
  [/itunes\.com\/dtds/, 'itunes:'],
  [/rssnamespace\.org\/feedburner/, 'feedburner:'],
  [/22-rdf-syntax-ns/, 'rdf:'],
  [/sitemap-news/, 'news:'],
  [/sitemap-image/, 'image:'],
]
/** For feeds that use a prefix and never declare it. */
const UNDECLARED = new Map([
  ['atom:', ''],
  ['a10:', ''],
  ['atom10:', ''],
  ['dcterms:', 'dc:'],
])
const CDATA = /<!\[CDATA\[(.*?)(?:\]\]>|$)|<!--.*?(?:-->|$)/s

/** Feeds write attribute names in any case. */
export function attributeOf({ attribs }: Element, name: string): string {
  for (const key in attribs) if (key.toLowerCase() === name) return attribs[key]?.trim() ?? ''
  return ''
}

/** It had no closing tag, so it holds what should have followed it. */
const isUnclosed = (page: Page, { innerStart, innerEnd, end }: Element): boolean =>
  innerEnd === end && (innerStart < end || page.source[end - 2] !== '/')

const closingTagIn = (source: string, { name }: Element) =>
  source.search(new RegExp(`</${escapeRegex(name)}\\s*>`, 'i'))

/** An element's children by their usual names in lower case, such as `pubdate` or `dc:creator`. */
export class Parts {
  private readonly byName = new Map<string, Element[]>()

  constructor(
    private readonly xml: FeedXml,
    parent: Element | undefined,
  ) {
    if (parent) this.gather(parent)
  }

  private gather(parent: Element): void {
    for (const child of parent.children) {
      if (child.type !== 'tag') continue
      const name = this.xml.nameOf(child)
      const known = this.byName.get(name)
      if (known) known.push(child)
      else this.byName.set(name, [child])
      const isEntry = name === 'item' || name === 'entry' || name === 'url'
      if (name === 'media:group' || (!isEntry && isUnclosed(this.xml.page, child))) this.gather(child)
    }
  }

  all(...names: string[]): Element[] {
    return names.flatMap((name) => this.byName.get(name) ?? [])
  }

  /** The first text under one of the names, which are tried in turn. */
  text(...names: string[]): string | undefined {
    return this.all(...names)
      .map((element) => this.xml.lineOf(element))
      .find(Boolean)
  }

  inside(name: string): Parts {
    return new Parts(this.xml, this.byName.get(name)?.[0])
  }
}

/** Reads XML as feeds really write it: in any case, under any prefix, and with faults. */
export class FeedXml {
  private readonly prefixByNamespace = new Map<string, string | undefined>()

  constructor(readonly page: Page) {}

  nameOf(element: Element): string {
    const colon = element.name.indexOf(':')
    const key = colon < 0 ? 'xmlns' : `xmlns:${element.name.slice(0, colon)}`
    const declarer = closest(element, (each) => attribute(each, key) !== undefined)
    const name = element.name.toLowerCase()
    const written = name.slice(0, colon + 1)
    const prefix = declarer ? this.prefixOf(attribute(declarer, key) ?? '') : UNDECLARED.get(written)
    return (prefix ?? written) + name.slice(colon + 1)
  }

  private prefixOf(namespace: string): string | undefined {
    if (!this.prefixByNamespace.has(namespace))
      this.prefixByNamespace.set(namespace, PREFIXES.find(([known]) => known.test(namespace.toLowerCase()))?.[1])
    return this.prefixByNamespace.get(namespace)
  }

  partsOf(element: Element | undefined): Parts {
    return new Parts(this, element)
  }

  /** A stray `<` or a closing tag in another case leaves an element open, though its end is written. */
  private sourceOf(element: Element): string {
    const inner = this.page.source.slice(element.innerStart, element.innerEnd)
    if (!isUnclosed(this.page, element)) return inner
    const end = closingTagIn(inner, element)
    const firstTag = element.children.find(({ type }) => type === 'tag')
    return inner.slice(0, end >= 0 ? end : firstTag && firstTag.start - element.innerStart)
  }

  /** Entities are read as in an attribute, so that a bare `&copy=2` stays part of its address. */
  textOf(element: Element): string {
    const source = this.sourceOf(element)
    if (!source.includes('<!')) return decodeAttribute(source)
    return source
      .split(CDATA)
      .map((part = '', at) => (at % 2 === 0 ? decodeAttribute(part) : part))
      .join('')
  }

  lineOf(element: Element): string {
    return oneLine(this.textOf(element))
  }

  holdsEscapedTags(element: Element): boolean {
    return this.sourceOf(element).includes('&lt;/')
  }

  /** The markup of an element that holds tags as they are; undefined for one that holds only text. */
  inlineMarkupOf(element: Element): string | undefined {
    if (!element.children.some(({ type }) => type === 'tag')) return undefined
    const source = this.sourceOf(element)
    // Tags beside CDATA are additions to it.
    if (source.includes('<![CDATA[') || !/<[a-z]/i.test(source)) return undefined
    return source
      .replace(/(<\/?)[\w.-]+:(?=[a-z])/gi, '$1')
      .replace(/<(?!br\b)([a-z]\w*)((?:\s[^<>]*)?)\/>/gi, '<$1$2></$1>')
  }

  /** What `xml:base` makes of `fallback` here. */
  baseOf(element: Element | null, fallback: string): string {
    const holder = closest(element, (each) => attribute(each, 'xml:base') !== undefined)
    if (!holder) return fallback
    const outer = this.baseOf(parentElement(holder), this.page.url)
    return resolved(attribute(holder, 'xml:base'), outer) ?? outer
  }

  /** The elements of a name that no finished one holds, less the last if the document ends in it. */
  recordsOf(root: Element, name: string, wrapper?: string): { records: Element[]; isCutOff: boolean } {
    const { page } = this
    const records: Element[] = []
    const gather = (parent: Element) => {
      for (const child of parent.children) {
        if (child.type !== 'tag') continue
        const own = this.nameOf(child)
        if (own === name) records.push(child)
        if (own === wrapper || isUnclosed(page, child)) gather(child)
      }
    }
    gather(root)
    const endsEarly = (element: Element) =>
      isUnclosed(page, element) &&
      element.end === page.source.length &&
      closingTagIn(page.source.slice(element.innerStart), element) < 0
    const last = records.at(-1)
    if (last && endsEarly(last) && endsEarly(root)) return { records: records.slice(0, -1), isCutOff: true }
    const holder = (last && parentElement(last)) ?? root
    return { records, isCutOff: endsEarly(root) && endsEarly(holder) }
  }
}
