import { DAY_MS } from '../../../shared/duration'
import type { FieldValue } from '../../../shared/item'
import type { CoreField } from '../../../shared/source/types'
import type { Miss } from '../../extract/fields'
import { isSameHeadline, likeness, wordsOf } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import { isBareDay } from '../../extract/values'
import { isReadMore } from '../../extract/walls/wording'
import type { ItemRecord } from '../../store/items'
import type { Example, Shape } from '../../store/norms'

/** One value, boiled down. */
export interface Trait {
  length: number
  shape: Shape
  opening: string
}

/** One reading, boiled down to what tells whether its rules work. */
export interface Sample {
  url: string
  /** The key of its page, if that is an article reached by a link. */
  articleKey?: string
  /** By field, as a problem names it: `title`, `fields.price`. */
  traits: Record<string, Trait | undefined>
  misses: Miss[]
  /** Whether the title is what its link said; undefined if that said nothing. */
  isAnnounced?: boolean
  publishedMs?: number
}

/** How an item reads now, against how it was stored. */
export type Lapses = Record<string, (Example & { symptom: 'empty' | 'changed' }) | undefined>

const WATCHED = ['title', 'published', 'content', 'author', 'summary', 'image', 'categories'] as const
const OPENING = 60
const LETTERS_PER_LINK = 60
const MOVED_DATE_MS = 2 * DAY_MS

function shapeOf(text: string): Shape {
  if (/^(?:https?:)?\/\S*$/.test(text)) return 'address'
  const letterCount = text.match(/\p{L}/gu)?.length ?? 0
  return letterCount <= (text.match(/\d/g)?.length ?? 0) ? 'number' : 'words'
}

function traitOf(value: FieldValue | undefined, shape?: Shape): Trait | undefined {
  if (value === null || value === undefined) return undefined
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value)
  const opening = text.slice(0, OPENING)
  return { length: text.length, opening, shape: shape ?? (typeof value === 'object' ? 'list' : shapeOf(opening)) }
}

function contentTrait({ content, text }: Reading['values']): Trait | undefined {
  const linkCount = content?.match(/<a /g)?.length ?? 0
  const isLinks = linkCount >= 5 && (text?.length ?? 0) < linkCount * LETTERS_PER_LINK
  return traitOf(text ?? content, isLinks ? 'links' : 'words')
}

export function sampleOf(
  { values, misses, date, isAsFed }: Reading,
  url: string,
  article?: { key: string; headline: string },
): Sample {
  const publishedMs = values.published ? Date.parse(values.published) : undefined
  // What a feed says of an entry is not the rules' doing, and only a rule that misses is a fault.
  if (isAsFed) return { url, traits: {}, misses, publishedMs }
  const { title, author, summary, image, categories, fields } = values
  const headline = article?.headline ?? ''
  const saysNothing = !headline || (headline !== title && isReadMore(headline))
  return {
    url,
    articleKey: article?.key,
    traits: {
      title: traitOf(title),
      published: traitOf(date && (date.iso ?? date.printed), isBareDay(date?.iso ?? '') ? 'day' : 'time'),
      content: contentTrait(values),
      author: traitOf(author),
      summary: traitOf(summary, 'words'),
      image: traitOf(image?.slice(-OPENING), 'address'),
      categories: traitOf(categories),
      ...Object.fromEntries(Object.entries(fields ?? {}).map(([name, value]) => [`fields.${name}`, traitOf(value)])),
    },
    misses,
    isAnnounced: saysNothing ? undefined : headline === title || isSameHeadline(headline, title),
    publishedMs,
  }
}

interface Occasion {
  url: string
  nowMs: number
  /** Nothing suggested an edit, so another title or text counts too. */
  isWitness: boolean
}

function hasChanged(
  field: CoreField,
  { values: old }: ItemRecord,
  { values: now, date }: Reading,
  occasion: Occasion,
): boolean {
  if (field === 'published') {
    // An old article that is dated today shows that the rule has found the page's clock.
    const [oldMs, nowMs] = [Date.parse(old.published ?? ''), Date.parse(now.published ?? '')]
    return !date?.isRelative && nowMs - oldMs > MOVED_DATE_MS && occasion.nowMs - nowMs < MOVED_DATE_MS
  }
  if (!occasion.isWitness) return false
  if (field === 'title') return old.title !== now.title && !isSameHeadline(old.title, now.title)
  return field === 'content' && old.text !== now.text && likeness(wordsOf(old.text), wordsOf(now.text)) < 0.85
}

/** Has a key for each field that could be compared. */
export function lapsesOf(stored: ItemRecord, reading: Reading, occasion: Occasion): Lapses {
  const { url } = occasion
  const lapses: Lapses = {}
  if (reading.isAsFed) return lapses
  const missOf = (field: string) => reading.misses.find((miss) => miss.field === field)
  for (const field of WATCHED) {
    if (stored.values[field] === null || (field === 'published' && stored.notes.date?.isBorrowed)) continue
    const miss = missOf(field)
    if (miss && !stored.notes.byRule.includes(field)) continue
    const isEmpty = !!miss || (reading.values[field] === null && !(field === 'published' && reading.date))
    const text = field === 'title' || field === 'published' ? (reading.values[field] ?? undefined) : undefined
    if (isEmpty) lapses[field] = { symptom: 'empty', url, isMiss: !!miss, text: miss?.unreadable }
    else if (hasChanged(field, stored, reading, occasion)) lapses[field] = { symptom: 'changed', url, text }
    else lapses[field] = undefined
  }
  for (const [name, value] of Object.entries(stored.values.fields ?? {})) {
    const field = `fields.${name}`
    if (value !== null) lapses[field] = missOf(field) && { symptom: 'empty', url, isMiss: true }
  }
  return lapses
}

/** The lapses of an article whose page now gives nothing. */
export const lostAll = (url: string): Lapses => ({
  title: { symptom: 'empty', url },
  content: { symptom: 'empty', url },
})
