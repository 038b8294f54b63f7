import { closest, type Element } from '../../page/nodes'
import { spanOf } from '../../page/span'
import { oneLine } from '../../page/text'
import { markupOfText } from '../content'
import { type Attachment, sortAttachments } from './media'
import { htmlOf, lineOf, lineOfHtml, nameOfAuthor, resolved } from './texts'
import type { Feed, FeedEntry, Markup } from './types'
import { attributeOf, type FeedXml, type Parts } from './xml'

const isAbsolute = (text: string) => /^https?:\/\/\S+$/i.test(text)
const relOf = (link: Element) => attributeOf(link, 'rel').toLowerCase() || 'alternate'
const isPage = (link: Element) => /^$|html/i.test(attributeOf(link, 'type'))

/** RSS and Atom of any version. They borrow each other's elements, so one reader serves both. */
class Syndication {
  private readonly channel: Parts
  private readonly baseUrl: string

  constructor(
    private readonly xml: FeedXml,
    private readonly root: Element,
    private readonly isAtom: boolean,
  ) {
    const { url } = xml.page
    this.channel = xml.partsOf(xml.partsOf(root).all('channel')[0] ?? root)
    const site = this.pageOf(this.channel, url)
    // A feed that another host serves means its site's addresses.
    this.baseUrl = site && new URL(site).host !== new URL(url).host ? site : url
  }

  read(): Feed {
    const { xml, channel, isAtom } = this
    const { records, isCutOff } = xml.recordsOf(this.root, isAtom ? 'entry' : 'item', 'channel')
    const [older] = ['next', 'prev-archive'].flatMap((rel) => channel.all('link').filter((link) => relOf(link) === rel))
    return {
      kind: isAtom ? 'Atom' : 'RSS',
      entries: records.map((record, at) => this.entryOf(record, records[at + 1])),
      title: this.titleOf(channel),
      language: channel.text('language', 'dc:language') ?? (attributeOf(this.root, 'xml:lang') || undefined),
      next: older && this.addressOf(older, 'href', xml.page.url),
      isCutOff,
    }
  }

  private addressOf(element: Element, name: string, baseUrl = this.baseUrl): string | undefined {
    return resolved(attributeOf(element, name), this.xml.baseOf(element, baseUrl))
  }

  private pageOf(parts: Parts, baseUrl = this.baseUrl): string | undefined {
    const { xml } = this
    const links = parts.all('feedburner:origlink', 'link')
    const written = links
      .filter((link) => !attributeOf(link, 'href'))
      .map((link) => resolved(xml.textOf(link), xml.baseOf(link, baseUrl)))
    const alternates = links.filter((link) => relOf(link) === 'alternate')
    const named = [...alternates.filter(isPage), ...alternates].map((link) => this.addressOf(link, 'href', baseUrl))
    return [...written, ...named].find(Boolean)
  }

  /** Atom says what a text is written in. RSS leaves that to be seen. */
  private htmlIn(element: Element): string {
    const { xml } = this
    const type = attributeOf(element, 'type').toLowerCase()
    if (type.includes('/') && !/^text\/|xml$/.test(type)) return ''
    const text = this.textIn(element)
    const isEscaped = /^(?:text\/)?html$/.test(type) && xml.holdsEscapedTags(element)
    const inline = isEscaped ? undefined : xml.inlineMarkupOf(element)
    return inline ?? (/^(?:text|plain|text\/plain)$/.test(type) ? markupOfText(text) : htmlOf(text))
  }

  private textIn(element: Element): string {
    const text = this.xml.textOf(element)
    return attributeOf(element, 'mode') === 'base64' ? Buffer.from(text, 'base64').toString() : text
  }

  private titleOf(parts: Parts): string | undefined {
    const { xml } = this
    const titles = parts.all('title', 'dc:title', 'media:title', 'itunes:title').map((element) => {
      const type = attributeOf(element, 'type').toLowerCase()
      if (/^text(?:\/plain)?$/.test(type)) return oneLine(this.textIn(element))
      return type.includes('html') ? lineOfHtml(xml.page, this.htmlIn(element)) : lineOf(xml.page, this.textIn(element))
    })
    return titles.find(Boolean)
  }

  private markupOf(elements: Element[], link: string | undefined): Markup | undefined {
    for (const element of elements) {
      if (!this.xml.textOf(element).trim()) continue
      const html = this.htmlIn(element)
      const box = element.children.find((child) => child.type === 'tag')
      if (html) return { html, baseUrl: this.xml.baseOf(box ?? element, link ?? this.baseUrl) }
    }
    return undefined
  }

  private authorsOf(parts: Parts): string[] {
    const { xml } = this
    const namesUnder = (name: string) =>
      parts.all(name).flatMap((element) => {
        const isPerson = element.children.some(({ type }) => type === 'tag')
        const own = (isPerson && xml.partsOf(element).text('name', 'email')) || xml.lineOf(element)
        return lineOf(xml.page, nameOfAuthor(own)) || []
      })
    return ['dc:creator', 'author', 'dc:author', 'itunes:author'].map(namesUnder).find(({ length }) => length > 0) ?? []
  }

  private categoriesOf(parts: Parts): string[] {
    const { xml } = this
    return parts.all('category', 'dc:subject').flatMap((element) => {
      // It says what kind of record the entry is.
      if (attributeOf(element, 'scheme').endsWith('#kind')) return []
      return (
        lineOf(xml.page, attributeOf(element, 'label') || attributeOf(element, 'term') || xml.textOf(element)) || []
      )
    })
  }

  private attachmentsOf(parts: Parts): Attachment[] {
    const { xml } = this
    const enclosed = [...parts.all('enclosure'), ...parts.all('link').filter((link) => relOf(link) === 'enclosure')]
    const widthOf = (element: Element) => Number(attributeOf(element, 'width')) || 0
    const media = parts.all('media:content')
    const thumbnails = [parts, ...media.map((each) => xml.partsOf(each))].flatMap((each) =>
      each.all('media:thumbnail', 'itunes:image'),
    )
    const attachmentOf = (element: Element, type?: string): Attachment => ({
      url: this.addressOf(element, 'url') ?? this.addressOf(element, 'href') ?? this.addressOf(element, 'rdf:resource'),
      type: type ?? (attributeOf(element, 'type') || attributeOf(element, 'medium')),
      length: attributeOf(element, 'length') || attributeOf(element, 'filesize'),
    })
    const widestFirst = (elements: Element[]) => elements.toSorted((a, b) => widthOf(b) - widthOf(a))
    // Some blogs attach the author's portrait to every post.
    const shown = media.filter((each) => !/\/avatar\//.test(attributeOf(each, 'url')))
    return [
      ...[...enclosed, ...widestFirst(shown)].map((each) => attachmentOf(each)),
      ...widestFirst(thumbnails).map((each) => attachmentOf(each, 'image')),
    ]
  }

  private entryOf(element: Element, following: Element | undefined): FeedEntry {
    const { xml } = this
    const parts = xml.partsOf(element)
    const guid = parts.text('guid', 'id') ?? (attributeOf(element, 'rdf:about') || undefined)
    const isPermalink =
      !this.isAtom && !parts.all('guid').some((each) => /false/i.test(attributeOf(each, 'ispermalink')))
    const link =
      this.pageOf(parts) ?? (guid && isPermalink && isAbsolute(guid) ? resolved(guid, this.baseUrl) : undefined)
    const authors = this.authorsOf(parts)
    const speaker = closest(element, (each) => attributeOf(each, 'xml:lang') !== '')
    return {
      span: { ...spanOf(element), end: Math.min(element.end, following?.start ?? element.end) },
      link,
      guid,
      title: this.titleOf(parts),
      published: parts.text('pubdate', 'published', 'issued', 'dc:date', 'dc:issued', 'created', 'dc:created', 'date'),
      updated: parts.text('updated', 'modified', 'dc:modified'),
      authors: authors.length === 0 && this.isAtom ? this.authorsOf(this.channel) : authors,
      categories: this.categoriesOf(parts),
      summary: this.markupOf(
        parts.all('description', 'summary', 'dc:description', 'itunes:summary', 'media:description'),
        link,
      ),
      content: this.markupOf(parts.all('content:encoded', 'content', 'xhtml:body', 'body', 'yandex:full-text'), link),
      language: parts.text('dc:language') ?? (speaker ? attributeOf(speaker, 'xml:lang') : undefined),
      ...sortAttachments(this.attachmentsOf(parts)),
    }
  }
}

export const readSyndication = (xml: FeedXml, root: Element, isAtom: boolean): Feed =>
  new Syndication(xml, root, isAtom).read()
