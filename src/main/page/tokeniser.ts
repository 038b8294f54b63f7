import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import { TEXT_ENDS } from './raw-text'
import { interned, remembering } from './remember'
import { RAW_TEXT } from './tags'
import type { Attributes, TreeBuilder } from './tree-builder'

export const decodeText = (raw: string): string => (raw.includes('&') ? decodeHTML(raw) : raw)
export const decodeAttribute = (raw: string): string => (raw.includes('&') ? decodeHTMLAttribute(raw) : raw)

const [LESS, GREATER, SLASH, EQUALS, BANG, QUESTION, QUOTE, APOSTROPHE] = Buffer.from('<>/=!?"\'')
const CDATA = '<![CDATA['
const HTML_COMMENT = /-?>|(.*?)--!?>|(.*?)(?:--!|--?)?$/sy
const XML_COMMENT = /(.*?)-->|(.*)/sy

const isSpace = (code: number) => code === 32 || code === 10 || code === 9 || code === 12 || code === 13
const isLetter = (code: number) => (code | 32) >= 97 && (code | 32) <= 122
const endsName = (code: number) => code === GREATER || code === SLASH || isSpace(code)

const lowerName = remembering((written) => interned(written.toLowerCase()))

/**
 * Tells a builder the tags, texts and comments of a source. Each method reads one of them and returns its end.
 * Texts and quoted values are most of a page, and are crossed in one search each.
 */
export class Tokeniser {
  constructor(
    private readonly source: string,
    private readonly builder: TreeBuilder,
    private readonly isXml: boolean,
  ) {}

  run(): void {
    const { source } = this
    for (let at = 0; at < source.length; ) at = source.charCodeAt(at) === LESS ? this.markup(at) : this.text(at)
  }

  private markup(start: number): number {
    const code = this.codeAt(start + 1)
    if (code === SLASH) return this.closingTag(start)
    if (code === BANG) return this.declaration(start)
    if (code === QUESTION) return this.isXml ? this.find('?>', start + 2) + 2 : this.strayComment(start, start + 1)
    return this.startsName(code) ? this.openingTag(start) : this.text(start)
  }

  private text(start: number): number {
    const end = this.find('<', start + 1)
    this.builder.text(decodeText(this.source.slice(start, end)), start, end)
    return end
  }

  /** A tag that the page's end cuts off is dropped. */
  private openingTag(start: number): number {
    const { source } = this
    let at = this.nameEnd(start + 1)
    const name = this.nameIn(start + 1, at)
    const attribs: Attributes = {}
    let closesItself = false
    while (at < source.length) {
      const code = source.charCodeAt(at)
      if (code === GREATER) return this.open(name, attribs, start, at + 1, closesItself)
      if (!isSpace(code)) closesItself = code === SLASH
      at = endsName(code) ? at + 1 : this.attribute(at, attribs)
    }
    return at
  }

  private attribute(start: number, attribs: Attributes): number {
    let at = start + 1
    for (let code = this.codeAt(at); code !== EQUALS && code >= 0 && !endsName(code); ) code = this.codeAt(++at)
    const name = this.nameIn(start, at)
    let value = ''
    at = this.spaceEnd(at)
    if (this.codeAt(at) === EQUALS) {
      const from = this.spaceEnd(at + 1)
      const first = this.codeAt(from)
      const isQuoted = first === QUOTE || first === APOSTROPHE
      at = isQuoted ? this.find(first === QUOTE ? '"' : "'", from + 1) : this.bareValueEnd(from)
      value = decodeAttribute(this.source.slice(isQuoted ? from + 1 : from, at))
      if (isQuoted) at++
    }
    if (!Object.hasOwn(attribs, name)) attribs[name] = value
    return at
  }

  private open(name: string, attribs: Attributes, start: number, end: number, closesItself: boolean): number {
    const { source, builder } = this
    const findEnd = builder.isInXml ? undefined : TEXT_ENDS.get(name)
    builder.openTag(name, attribs, start, end, closesItself)
    if (!findEnd) return end
    const textEnd = findEnd(source, end)
    const raw = source.slice(end, textEnd)
    builder.text(RAW_TEXT.has(name) ? raw : decodeText(raw), end, textEnd)
    return textEnd
  }

  private closingTag(start: number): number {
    const from = this.isXml ? this.spaceEnd(start + 2) : start + 2
    const first = this.codeAt(from)
    if (first === GREATER && !this.isXml) return from + 1
    if (first === GREATER || first < 0) return this.text(start)
    if (!this.startsName(first)) return this.strayComment(start, from)
    const nameEnd = this.nameEnd(from)
    const { length } = this.source
    const end = this.codeAt(nameEnd) === GREATER ? nameEnd + 1 : Math.min(this.find('>', nameEnd) + 1, length)
    if (nameEnd < length) this.builder.closeTag(this.nameIn(from, nameEnd), start, end)
    return end
  }

  private declaration(start: number): number {
    const { source, builder } = this
    if (source.startsWith('<!--', start)) return this.comment(start)
    if (builder.isInXml && source.startsWith(CDATA, start)) {
      const [from, end] = [start + CDATA.length, this.find(']]>', start + CDATA.length)]
      builder.text(source.slice(from, end), from, end)
      return end + 3
    }
    const isDropped = this.isXml || /^doctype$/i.test(source.slice(start + 2, start + 9))
    return isDropped ? this.find('>', start + 2) + 1 : this.strayComment(start, start + 2)
  }

  private comment(start: number): number {
    const pattern = this.isXml ? XML_COMMENT : HTML_COMMENT
    pattern.lastIndex = start + 4
    const [, closed, cutOff] = pattern.exec(this.source) ?? []
    this.builder.comment(closed ?? cutOff ?? '', start, pattern.lastIndex)
    return pattern.lastIndex
  }

  /** Markup that is nothing else, such as `<?php`, is a comment up to the next `>`. */
  private strayComment(start: number, from: number): number {
    const last = this.find('>', from)
    const end = Math.min(last + 1, this.source.length)
    this.builder.comment(this.source.slice(from, last), start, end)
    return end
  }

  /** -1 past the end. */
  private codeAt(at: number): number {
    return at < this.source.length ? this.source.charCodeAt(at) : -1
  }

  /** The source's end if it is not there. */
  private find(text: string, from: number): number {
    const at = this.source.indexOf(text, from)
    return at < 0 ? this.source.length : at
  }

  private startsName(code: number): boolean {
    return this.isXml ? code >= 0 && !endsName(code) : isLetter(code)
  }

  private nameIn(start: number, end: number): string {
    const written = this.source.slice(start, end)
    return this.isXml ? written : lowerName(written)
  }

  private nameEnd(from: number): number {
    let at = from
    while (at < this.source.length && !endsName(this.source.charCodeAt(at))) at++
    return at
  }

  private spaceEnd(from: number): number {
    let at = from
    while (isSpace(this.codeAt(at))) at++
    return at
  }

  private bareValueEnd(from: number): number {
    let at = from
    for (let code = this.codeAt(at); code !== GREATER && code >= 0 && !isSpace(code); ) code = this.codeAt(++at)
    return at
  }
}
