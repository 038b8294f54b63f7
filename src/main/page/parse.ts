import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import { Tokenizer } from 'htmlparser2'
import type { Tree } from './nodes'
import { RAW_TEXT } from './tags'
import { TreeBuilder } from './tree-builder'

export const decodeText = (raw: string): string => (raw.includes('&') ? decodeHTML(raw) : raw)
export const decodeAttribute = (raw: string): string => (raw.includes('&') ? decodeHTMLAttribute(raw) : raw)

export function parseMarkup(source: string, isXml = false): Tree {
  const builder = new TreeBuilder(source.length, isXml)
  for (let at = 0; at < source.length; ) at = feed(builder, source, at, isXml)
  return builder.finish()
}

/** Plain text is one run of preformatted text, so that every kind of rule can work on it. */
export function parsePlainText(source: string): Tree {
  const builder = new TreeBuilder(source.length, false)
  builder.openTag('plaintext', {}, 0, 0, false)
  builder.text(source, 0, source.length)
  return builder.finish()
}

/**
 * Tokenises from `offset` to the end, or through the first `noscript`, and returns where it stopped. A browser with
 * scripts reads `noscript` as raw text; the tokenizer does not, and `<noscript><iframe/>` would swallow the page.
 */
function feed(builder: TreeBuilder, source: string, offset: number, isXml: boolean): number {
  const chunk = source.slice(offset)
  const nameAt = (start: number, end: number) =>
    isXml ? chunk.slice(start, end) : chunk.slice(start, end).toLowerCase()
  let stoppedAt = source.length
  let [tagName, tagStart, attributeName, attributeValue] = ['', 0, '', '']
  let attribs: Record<string, string> = {}

  function endOpenTag(last: number, closesItself: boolean) {
    const end = offset + last + 1
    builder.openTag(tagName, attribs, tagStart, end, closesItself)
    if (tagName !== 'noscript' || isXml) return
    const closing = /<\/noscript[\s>]/gi
    closing.lastIndex = end
    stoppedAt = closing.exec(source)?.index ?? source.length
    builder.text(source.slice(end, stoppedAt), end, stoppedAt)
    tokenizer.pause()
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
        const raw = chunk.slice(start, end)
        const isRaw = !isXml && RAW_TEXT.has(builder.current?.name ?? '')
        builder.text(isRaw ? raw : decodeText(raw), offset + start, offset + end)
      },
      oncomment(start, last, closingLength) {
        const end = Math.min(last + 1, chunk.length)
        builder.comment(
          chunk.slice(start, last - closingLength),
          offset + chunk.lastIndexOf('<', start - 1),
          offset + end,
        )
      },
      oncdata(start, last, closingLength) {
        const end = last - closingLength
        if (isXml) builder.text(chunk.slice(start, end), offset + start, offset + end)
      },
      isInForeignContext: () => builder.isInForeignContent,
      onattribentity: ignore,
      ontextentity: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  )
  tokenizer.write(chunk)
  tokenizer.end()
  return stoppedAt
}
