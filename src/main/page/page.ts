import { labelToName, TextDecoder } from '@exodus/bytes/encoding.js'
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
import { getEncoding } from 'encoding-sniffer'
import { isWebAddress } from '../../shared/address'
import type { PageKind } from '../../shared/api'
import { feedLabelOf, isFeedXml } from './feed-sniffing'
import type { Tree } from './nodes'
import { parseMarkup, parsePlainText } from './parse'
import { tagSet } from './tags'

const BOM_BYTES = 3
const SNIFFED_BYTES = 65_536
const HTML_OPENERS = tagSet('html head body meta title link script style div span p a br h1 h2 h3 ul ol li table tr')

/** A page as it travels between threads. */
export interface PageBytes {
  url: string
  body: Uint8Array
  mediaType: string
  charset: string | null
}

export class Page {
  #tree: Tree | undefined
  #baseUrl: string | undefined

  constructor(
    readonly url: string,
    readonly source: string,
    readonly kind: PageKind = 'html',
    readonly encoding = 'UTF-8',
  ) {}

  get tree(): Tree {
    const isMarkup = this.kind === 'html' || this.kind === 'xml'
    this.#tree ??= isMarkup ? parseMarkup(this.source, this.kind === 'xml') : parsePlainText(this.source)
    return this.#tree
  }

  get baseUrl(): string {
    if (this.#baseUrl === undefined) {
      const href = this.tree.elements.find(({ name, attribs }) => name === 'base' && 'href' in attribs)?.attribs.href
      const base = href === undefined ? null : URL.parse(href, this.url)
      this.#baseUrl = base && isWebAddress(base) ? base.href : this.url
    }
    return this.#baseUrl
  }

  /** Resolves an address as a browser would; null unless it is http(s). */
  webAddress(href: string | undefined): string | null {
    const url = href === undefined ? null : URL.parse(this.withEncodedQuery(href), this.baseUrl)
    return url && isWebAddress(url) ? url.href : null
  }

  /** A browser sends a query in the page's own encoding, and the site expects that. */
  private withEncodedQuery(href: string): string {
    if (/^utf-|^replacement/i.test(this.encoding)) return href
    const encoded = (query: string) =>
      query.replace(/[^\0-\x7f]+/g, (text) => percentEncodeAfterEncoding(this.encoding, text, ' "#\'<>'))
    return href.replace(/^([^?#]*\?)([^#]*)/, (_, path: string, query: string) => path + encoded(query))
  }
}

/** XHTML is declared too, and so is HTML that a server's XML library has written. */
function isDeclaredXml(source: string): boolean {
  if (!/^\s*<\?xml\s/.test(source)) return false
  const head = source.slice(0, SNIFFED_BYTES).replace(/<!--.*?(?:-->|$)/gs, '')
  return !HTML_OPENERS.has(/<(?:!doctype\s+)?(\w[\w.:-]*)/i.exec(head)?.[1]?.toLowerCase() ?? '')
}

function kindOf(mediaType: string, source: string): PageKind {
  // Servers often send XML under their default type.
  if (isFeedXml(source) || isDeclaredXml(source)) return 'xml'
  if (/[/+]json$/.test(mediaType)) return 'json'
  if (/[/+]xml$/.test(mediaType) && !mediaType.includes('xhtml')) return 'xml'
  return mediaType.startsWith('text/') && mediaType !== 'text/html' ? 'text' : 'html'
}

/** `encoding` is the operator's word, and beats the page's own. */
export function decodePage({ url, body, mediaType, charset }: PageBytes, encoding?: string): Page {
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.byteLength)
  const label = feedLabelOf(bytes, charset) ?? charset
  const name = getEncoding(bytes, {
    userEncoding: encoding,
    transportLayerEncodingLabel: label ?? undefined,
    // Only a byte order mark overrules a label, and reading on would be a sixth of a scan's time.
    maxBytes: labelToName(encoding ?? label ?? '') ? BOM_BYTES : SNIFFED_BYTES,
    defaultEncoding: 'utf-8',
  })
  const text = new TextDecoder(name).decode(bytes)
  // Line ends become \n, as in a browser, so that one regular expression serves every platform's files.
  const source = bytes.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
  return new Page(url, source, kindOf(mediaType, source), name)
}
