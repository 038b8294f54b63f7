import { escapeText } from 'entities/escape'
import type { ReplaceTable } from '../../shared/source/types'
import { piecesOfMarkup } from '../page/fragment'
import type { Page } from '../page/page'
import type { Piece } from '../page/span'
import { textOf, withoutControls } from '../page/text'
import { speaksOfMarkup } from './find'
import { replaceAll, replaceInText } from './replace'
import { sanitise } from './sanitise'

export interface Content {
  html: string
  text: string
}

/** Null where there is neither text nor a picture. */
export function contentOf(source: Page, original: Piece[], table: ReplaceTable): Content | null {
  let [page, pieces] = [source, original]
  for (const row of table) {
    // Parsed again, so that what a row puts in is sanitised too.
    if (speaksOfMarkup(row[0])) [page, pieces] = piecesOfMarkup(page, replaceAll(sanitise(page, pieces), [row]))
    else replaceInText(pieces, ...row)
  }
  const html = sanitise(page, pieces)
  return html ? { html, text: textOf(pieces) } : null
}

/** Plain text keeps its paragraphs and line ends. */
export function markupOfText(text: string): string {
  const paragraphs = escapeText(withoutControls(text))
    .trim()
    .split(/\n\s*\n/)
  return paragraphs.map((paragraph) => `<p>${paragraph.replaceAll('\n', '<br>')}</p>`).join('')
}
