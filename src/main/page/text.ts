import type { Page } from './page'
import { type Branch, type Piece, piecesOf, type Span } from './span'
import { BLOCKS, tagSet, UNREAD } from './tags'

const CELLS = tagSet('td th')
const LINES = tagSet('li tr dt dd')
// Controls, soft hyphens, zero-width spaces, direction overrides and non-characters.
// Joiners stay, as Persian and emoji need them.
const INVISIBLE = /[^\P{Cc}\t\n\r]|[\u00ad\u200b\u202d\u202e\ufeff\ufffe\uffff]|\p{Cs}/gu

// The same by code unit, which is much quicker and lets nearly every text through.
const MAYBE_INVISIBLE = /[^\t\n\r -~\xa0-\xac\xae-\u200a\u200c-\u202c\u202f-\ud7ff]/

export const withoutControls = (text: string): string =>
  MAYBE_INVISIBLE.test(text) ? text.replace(INVISIBLE, '') : text

// A lone space is left alone, so that ordinary prose is not copied word by word.
const SPACES = /\s{2,}|[^\S ]/g

export const oneLine = (text: string): string => withoutControls(text).replace(SPACES, ' ').trim()

/** The text as it reads: a blank line between blocks, a line break at `<br>` and between rows. */
export function textOf(pieces: Piece[]): string {
  const parts: string[] = []
  let gap = ''
  const widen = (wanted: string) => {
    if (wanted.length > gap.length || gap === ' ') gap = wanted
  }

  function write(text: string): void {
    if (!text) return
    if (parts.length > 0) parts.push(gap)
    parts.push(text)
    gap = ''
  }

  function writeWords(text: string): void {
    const spaced = text.replace(SPACES, ' ')
    if (!gap && spaced.startsWith(' ')) gap = ' '
    write(spaced.trim())
    if (!gap && spaced.endsWith(' ')) gap = ' '
  }

  function visit(piece: Piece, keepsSpace: boolean): void {
    if ('text' in piece) (keepsSpace ? write : writeWords)(withoutControls(piece.text))
    else if (piece.element.name === 'br') widen(gap.startsWith('\n') ? '\n\n' : '\n')
    else visitChildren(piece, keepsSpace)
  }

  function visitChildren({ element: { name }, children }: Branch, keepsSpace: boolean): void {
    const edge = CELLS.has(name) ? ' ' : LINES.has(name) ? '\n' : BLOCKS.has(name) ? '\n\n' : ''
    if (edge) widen(edge)
    for (const child of children) {
      if ('text' in child || !UNREAD.has(child.element.name)) visit(child, keepsSpace || name === 'pre')
    }
    if (edge) widen(edge)
  }

  // An element that stands alone was asked for by name, so even a button or a script gives its text.
  for (const piece of pieces) {
    if ('text' in piece || pieces.length === 1 || !UNREAD.has(piece.element.name)) visit(piece, false)
  }
  return parts.join('').trim()
}

export const lineOf = (page: Page, span: Span): string => oneLine(textOf(piecesOf(page, span)))

/** For comparing texts: lower-case words alone. */
export const fold = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim()

/** As `fold`, and whatever the spacing. */
export const squeezed = (text: string | null | undefined): string => fold(text ?? '').replaceAll(' ', '')
