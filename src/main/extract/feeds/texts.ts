import { decodeHTMLStrict } from 'entities/decode'
import { isWebAddress } from '../../../shared/address'
import { piecesOfMarkup } from '../../page/fragment'
import type { Page } from '../../page/page'
import { oneLine, textOf } from '../../page/text'
import { markupIn } from '../carried-markup'
import { markupOfText } from '../content'

const ESCAPED_BLOCK = /^\s*&lt;(?:p|div|a|img|figure|table|h\d|ul)[\s&]/i
const ESCAPED_END = /&lt;(?:\/(?:p|div|a|li)|br\s*\/?|img\s.{1,500}?)&gt;/gi

/** Undefined unless it is a web address. One that begins with `www.` has lost its scheme, and is not a folder. */
export function resolved(href: string | undefined, baseUrl: string): string | undefined {
  const written = href?.trim().replace(/&amp;/g, '&')
  const url = written ? URL.parse(/^www\./i.test(written) ? `//${written}` : written, baseUrl) : null
  return url && isWebAddress(url) ? url.href : undefined
}

/** A text about HTML may show a tag, so it takes more than one to prove that all of it was escaped twice. */
function isEscapedAgain(html: string): boolean {
  if (!html.includes('&lt;') || markupIn(html, {}) === 'tags') return false
  return (html.match(ESCAPED_END)?.length ?? 0) >= (ESCAPED_BLOCK.test(html) ? 1 : 2)
}

/** The HTML of a value that may be HTML, HTML escaped once more, or plain text with its line ends. */
export function htmlOf(text: string): string {
  const html = isEscapedAgain(text) ? decodeHTMLStrict(text) : text
  return markupIn(html, {}) === 'tags' ? html : markupOfText(decodeHTMLStrict(html))
}

export const lineOfHtml = (page: Page, html: string): string => oneLine(textOf(piecesOfMarkup(page, html)[1]))

/** A title or a name that may hold tags or entities. A lone `<div>` in it is a word. */
export const lineOf = (page: Page, text: string): string =>
  markupIn(text, {}) === 'tags' ? lineOfHtml(page, text) : oneLine(decodeHTMLStrict(text))

/** RSS asks for `desk@gazette.example (Ann Rowe)`. */
export function nameOfAuthor(written: string): string {
  const [, inBrackets, before] =
    /^(?:mailto:)?[^\s@]+@\S+ ?\((.+)\)$|^(.+?) ?[<(][^\s@]+@[^\s@]+[>)]$/.exec(written) ?? []
  return inBrackets ?? before ?? written
}

export function lengthInBytes(written: string | undefined): number | null {
  const length = Number(written)
  return Number.isSafeInteger(length) && length > 0 ? length : null
}
