import type { Page } from '../../page/page'
import { contextOf, type Settings } from '../context'
import type { Link } from '../links'
import { feedOf } from './read'
import { statedIn } from './stated'
import { followFeed } from './step'
import type { FeedKind } from './types'

/** What it takes to write a source for a feed or a sitemap. Plain data. */
export interface FeedGlance {
  kind: FeedKind
  title?: string
  count: number
  headlines: string[]
  /** Most entries carry their whole text, or a recording. */
  isWhole: boolean
  /** Some of the entries' pages. */
  links: Link[]
  isIndex: boolean
}

const MOST_HEADLINES = 5
const MOST_LINKS = 20
/** Teasers are cut well before this. */
const WHOLE_TEXT = 1200
const TRAILS_OFF = /(?:…|\.\.\.|[»→])\W{0,3}$/

/** Null for a page that is no feed and no sitemap. */
export function glanceAtFeed(page: Page, settings: Settings): FeedGlance | null {
  const feed = feedOf(page)
  if (!feed) return null
  const context = contextOf(page, settings, {})
  const { links } = followFeed(context, { feed: true }, [], { structure: {}, settings })
  const first = statedIn(context, feed, feed.entries.slice(0, MOST_LINKS))
  const wholeCount = first.filter(({ fed }) => {
    const text = fed.spare?.content?.text ?? ''
    return fed.enclosure ?? (text.length >= WHOLE_TEXT && !TRAILS_OFF.test(text))
  }).length
  return {
    kind: feed.kind,
    title: feed.title,
    count: (feed.sitemaps ?? feed.entries).length,
    headlines: first.slice(0, MOST_HEADLINES).flatMap(({ entry }) => entry.title ?? entry.link ?? []),
    isWhole: wholeCount > first.length / 2,
    links: links.slice(0, MOST_LINKS),
    isIndex: !!feed.sitemaps,
  }
}
