import type { Enclosure } from '../../../shared/item'
import type { Span } from '../../page/span'
import type { CoreValues } from '../fields'

export type FeedKind = 'RSS' | 'Atom' | 'JSON Feed' | 'sitemap'

/** An entry as its feed wrote it, whatever the format. Addresses are absolute, and the rest is not yet read. */
export interface FeedEntry {
  span: Span
  link?: string
  guid?: string
  title?: string
  published?: string
  updated?: string
  authors?: string[]
  categories?: string[]
  /** HTML, not yet sanitised, with the address that it is relative to. */
  summary?: Markup
  content?: Markup
  image?: string
  enclosure?: Enclosure
  language?: string
}

export interface Markup {
  html: string
  baseUrl: string
}

export interface Feed {
  kind: FeedKind
  entries: FeedEntry[]
  /** The sitemaps that an index names. */
  sitemaps?: FeedEntry[]
  title?: string
  language?: string
  /** The page with older entries. */
  next?: string
  /** It ends too early. The entry that it ends in is left out. */
  isCutOff: boolean
}

/** What a feed tells of a link besides the values that beat its page's own. Plain data. */
export interface Fed {
  /** Null for an entry with none that can be used, and absent for an address of a sitemap. */
  guid?: string | null
  /** Differs once the page has been edited. */
  changed: string | null
  /** Nearly all entries have that value, so it is the time of a build and tells of no edit. */
  isOfBuild?: boolean
  /** When it was published, else when it last changed. */
  dateMs: number | null
  /** Values that serve only where the page has no better. */
  spare?: Pick<CoreValues, 'content' | 'image' | 'published'>
  enclosure?: Enclosure
  language?: string
}
