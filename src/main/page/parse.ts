import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import { Tokenizer } from 'htmlparser2'
import { asksForQuirks, doctypeOf } from './doctype'
import { HtmlTreeBuilder } from './html-tree-builder'
import type { Tree } from './nodes'
import { RAW_TEXT } from './tags'
import { type Attributes, TreeBuilder } from './tree-builder'

export const decodeText = (raw: string): string => (raw.includes('&') ? decodeHTML(raw) : raw)
export const decodeAttribute = (raw: string): string => (raw.includes('&') ? decodeHTMLAttribute(raw) : raw)

const CDATA = '<![CDATA['

export function parseMarkup(source: string, isXml = false): Tree {
  const { length } = source
  const builder = isXml ? new TreeBuilder(length) : new HtmlTreeBuilder(length, asksForQuirks(doctypeOf(source)))
  // In HTML this opens a comment that ends at the next `>`, but the tokenizer would read on to `]]>`.
  const input = isXml ? source : source.replaceAll(CDATA, CDATA.toLowerCase())
  for (let at = 0; at < length; ) at = feed(builder, source, input.slice(at), isXml)
  return builder.finish()
}

/** Plain text is one run of preformatted text, so that every kind of rule can work on it. */
export function parsePlainText(source: string): Tree {
  const builder = new HtmlTreeBuilder(source.length)
  builder.openTag('plaintext', {}, 0, 0, false)
  builder.text(source, 0, source.length)
  return builder.finish()
}

/** A browser with scripts reads `noscript` as raw text. Read as markup, `<noscript><iframe/>` swallows the page. */
function noscriptEnd(source: string, from: number): number {
  const closing = /<\/noscript[\s/>]/gi
  closing.lastIndex = from
  return closing.exec(source)?.index ?? source.length
}

/** After `<!--`, a script may write `<script></script>` without ending itself. */
function scriptEnd(source: string, from: number): number {
  const marks = /<!(?=--)|-->|<\/?script(?=[\s/>])/gi
  marks.lastIndex = from
  let state: 'plain' | 'commented' | 'nested' = 'plain'
  for (let found = marks.exec(source); found; found = marks.exec(source)) {
    const mark = found[0].slice(0, 2)
    if (mark === '</' && state !== 'nested') return found.index
    if (mark === '--') state = 'plain'
    else if (mark === '</' || (mark === '<!' && state === 'plain')) state = 'commented'
    else if (mark !== '<!' && state === 'commented') state = 'nested'
  }
  return source.length
}

/** Tokenises `rest`, the tail of the source, up to the first text that we must read ourselves; returns its end. */
function feed(builder: TreeBuilder, source: string, rest: string, isXml: boolean): number {
  const offset = source.length - rest.length
  const chunk = source.slice(offset)
  const nameAt = (start: number, end: number) =>
    isXml ? chunk.slice(start, end) : chunk.slice(start, end).toLowerCase()
  let resumeAt = source.length
  let [tagName, tagStart, attributeName, attributeValue] = ['', 0, '', '']
  let attribs: Attributes = {}

  function takeText(start: number, end: number, next = end) {
    builder.text(source.slice(start, end), start, end)
    resumeAt = next
    tokenizer.pause()
  }

  function endOpenTag(last: number, closesItself: boolean) {
    const end = offset + last + 1
    builder.openTag(tagName, attribs, tagStart, end, closesItself)
    const endOf = tagName === 'script' ? scriptEnd : tagName === 'noscript' ? noscriptEnd : null
    if (endOf && !builder.isInXml) takeText(end, endOf(source, end))
  }

  function takeCdata(start: number) {
    const end = source.indexOf(']]>', start)
    takeText(start, end < 0 ? source.length : end, end < 0 ? source.length : end + 3)
  }

  const ignore = () => {}
  const tokenizer = new Tokenizer(
    { xmlMode: isXml, decodeEntities: false },
    {
      onopentagname(start, end) {
        tagName = nameAt(start, end)
        tagStart = offset + start - 1
        attribs = {}
      },
      onattribname(start, end) {
        attributeName = nameAt(start, end)
        attributeValue = ''
      },
      onattribdata(start, end) {
        attributeValue += chunk.slice(start, end)
      },
      onattribend() {
        if (!Object.hasOwn(attribs, attributeName)) attribs[attributeName] = decodeAttribute(attributeValue)
      },
      onopentagend: (last) => endOpenTag(last, false),
      onselfclosingtag: (last) => endOpenTag(last, true),
      onclosetag(start, end) {
        const tagEnd = chunk.indexOf('>', end) + 1 || chunk.length
        builder.closeTag(nameAt(start, end), offset + chunk.lastIndexOf('<', start), offset + tagEnd)
      },
      ontext(start, end) {
        // The tokenizer reports a tag that the page's end cut off as text that starts at -1.
        if (start < 0) return
        const raw = chunk.slice(start, end)
        const isRaw = RAW_TEXT.has(builder.current?.name ?? '') && !builder.isInXml
        builder.text(isRaw ? raw : decodeText(raw), offset + start, offset + end)
      },
      oncomment(start, last, closingLength) {
        const from = offset + chunk.lastIndexOf('<', start - 1)
        const to = Math.min(offset + last + 1, source.length)
        if (builder.isInXml && source.startsWith(CDATA, from)) takeCdata(from + CDATA.length)
        else builder.comment(chunk.slice(start, last - closingLength), from, to)
      },
      oncdata(start, last, closingLength) {
        builder.text(chunk.slice(start, last - closingLength), offset + start, offset + last - closingLength)
      },
      isInForeignContext: () => builder.isInXml,
      onattribentity: ignore,
      ontextentity: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  )
  tokenizer.write(rest)
  tokenizer.end()
  return resumeAt
}
