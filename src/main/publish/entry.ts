import type { Item } from '../../shared/item'
import { escapeText } from './markup'

// What the formats that feed readers take have in common.

export interface FeedHead {
  /** Stable for the life of the feed. */
  id: string
  title: string
  siteUrl: string | null
  selfUrl: string | null
  nextUrl?: string | null
  language: string | null
  updatedMs: number
}

/** Tells the operator's rubrics from a site's categories. */
export const RUBRIC_SCHEME = 'urn:feedwright:rubric'

const EXCERPT_LENGTH = 300

// Undated items keep the moment we first saw them, so that a refresh does not lift them in a reader.
export const dateOf = (item: Item): string => item.published ?? item.firstSeen

export function excerpt(text: string, length: number): string {
  const start = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim()
  if (start.length <= length && text.length <= length * 4) return start
  const lastSpace = start.lastIndexOf(' ', length)
  const cut = start.slice(0, lastSpace > length / 2 ? lastSpace : length)
  return `${cut.replace(/\p{Cs}$/u, '')}…`
}

export const summaryOf = (item: Item): string | null =>
  item.summary ?? (item.text && excerpt(item.text, EXCERPT_LENGTH))

/** The full text as HTML. */
export function bodyOf({ content, text }: Item): string | null {
  if (content || !text) return content
  const paragraphs = escapeText(text).split(/\n{2,}/)
  return paragraphs.map((paragraph) => `<p>${paragraph.replaceAll('\n', '<br>')}</p>`).join('')
}
