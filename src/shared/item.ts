export type FieldValue = string | number | null | FieldValue[] | { [name: string]: FieldValue }

export interface Enclosure {
  url: string
  type: string
  /** In bytes, where the server told. */
  length: number | null
}

/** What a structure cuts from a page. */
export interface ItemValues {
  link: string | null
  title: string | null
  /** ISO 8601 with the offset that applied; null where the site gives no date. */
  published: string | null
  author: string | null
  summary: string | null
  /** Sanitised HTML with absolute addresses. Every other value is plain text. */
  content: string | null
  text: string | null
  image: string | null
  categories: string[] | null
  language: string | null
  fields: Record<string, FieldValue> | null
  enclosure: Enclosure | null
}

export interface Item extends ItemValues {
  source: string
  /** Opaque, unique across sources, and never changed. */
  id: string
  firstSeen: string
  updated: string | null
  /** The most telling first. */
  keywords: string[] | null
  rubrics: string[] | null
  /** The id of the earliest item with the same text. */
  copyOf: string | null
}

export const FEED_FORMATS = ['rss', 'atom', 'json', 'jsonl', 'csv', 'xml'] as const
export type FeedFormat = (typeof FEED_FORMATS)[number]

/** The plain values that a table of items begins with, in its order. */
export const LEADING_KEYS = [
  'source',
  'id',
  'link',
  'title',
  'published',
  'firstSeen',
  'updated',
  'author',
  'summary',
  'content',
  'text',
  'image',
] as const
