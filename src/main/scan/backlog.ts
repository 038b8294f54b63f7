import { DAY_MS } from '../../shared/duration'
import { givesMessages } from '../../shared/source/types'
import type { Items } from '../store/items'
import type { Pages, PendingPage } from '../store/pages'
import { isStart } from './frontier'
import type { Role } from './role'

/**
 * Tells what a site already had when it was first read from what it has published since. The mark goes from a start
 * page to every link below it, and waits with the pending pages, however many scans it takes to read them.
 */
export class Backlog {
  private resumedMs: number | undefined

  constructor(
    private readonly items: Items,
    private readonly pages: Pages,
    private readonly isFirstScan: boolean,
    private readonly walkStartMs: number,
  ) {}

  /** The page, marked if it is a start page that has never been read, or not by today's rules. */
  marked(page: PendingPage, role: Role): PendingPage {
    if (!isStart(page) || (!this.isFirstScan && this.pages.isListing(page.key))) return page
    if (this.isFirstScan || this.isUnread(page, role)) return { ...page, backlogMs: this.beganMs() }
    // An article is never kept as a listing, so nothing shows that its rules have changed.
    return role.isArticle ? page : { ...page, horizonMs: this.horizonMsOf(page) }
  }

  /** It stands still while a source is broken, so what mended rules catch up on is news. A sitemap's trail has none. */
  private horizonMsOf(start: PendingPage): number | undefined {
    const { trails } = this.pages
    const reach = trails.reachOf(start.configurator)
    return trails.of(start)?.horizonMs ?? (reach && reach.newestMs - DAY_MS)
  }

  /** A first scan that was stopped goes on with the reading that it began. */
  private beganMs(): number {
    this.resumedMs ??= (this.isFirstScan && this.pages.pending()[0]?.backlogMs) || this.walkStartMs
    return this.resumedMs
  }

  private isUnread(start: PendingPage, { step, structure }: Role): boolean {
    // A change of the rules forgets the listings, but not their trails or their items.
    const leavesTrail = !!step || givesMessages(structure)
    return (leavesTrail && !this.pages.trails.of(start)) || this.items.latest(start.configurator, 1).length === 0
  }

  /** Whether a new item of this page is backlog. Under a listing that had to wait, its date may show that it is not. */
  holds(page: PendingPage, isArticle: boolean, published: string | null): boolean {
    const { backlogMs, horizonMs, foundMs, isRevisit } = page
    if (horizonMs !== undefined && published !== null && Date.parse(published) < horizonMs) return true
    if (backlogMs === undefined || (isArticle && isRevisit)) return false
    if (backlogMs === this.walkStartMs || published === null) return true
    const publishedMs = Date.parse(published)
    const seenMs = (isArticle ? foundMs : undefined) ?? this.walkStartMs
    return publishedMs <= backlogMs || publishedMs > seenMs
  }
}
