import { DAY_MS } from '../../shared/duration'
import type { Problem } from '../../shared/problem'
import { type Source, startsOf } from '../../shared/source/types'
import { addressKey, isSiteRoot } from '../extract/address'
import type { RuleValues } from '../extract/fields'
import type { Link } from '../extract/links'
import { fold } from '../page/text'
import type { Pages, PendingPage, ReadArticle } from '../store/pages'
import { withoutLogin } from '../web/address'
import { isGone } from '../web/failures'
import { byRank, type Frontier, isStart } from './frontier'
import { roleOf } from './role'
import type { Tally } from './tally'
import { wallToWaitFor } from './wall-checks'

export const GIVE_UP_MS = 7 * DAY_MS
/** A sitemap's edits come after its news and before its backlog. */
const EDITS_WAVE_MS = 1
/** Trying again cannot help while the link is the same. */
const REFUSALS = new Set(['robots', 'private-address', 'not-a-web-address', 'log-out-link'])
/** Without a status the page was never asked for, so the time does not count against it. */
const NOT_TRIED = new Set(['no-browser', 'throttled', 'secret-missing', 'logged-out', 'login-failed'])

export const isForGood = (problem: Problem): boolean => REFUSALS.has(problem.code) || isGone(problem)

const ALWAYS_THE_NEWEST = /\/(?:latest|current|today|newest)(?:[-_]\p{L}+)?(?:\.\w+)?\/?$/iu

/** The day that a link's listing entry prints, unless that depends on today. */
export function entryDateOf({ entry }: Link): string | null {
  if (entry?.fed) return entry.fed.changed
  const date = entry?.core.published ?? entry?.listed?.date
  return date && !date.isRelative ? (date.iso?.slice(0, 10) ?? date.printed) : null
}

/** A new headline or date on a known address means an edit, or the next story at a fixed address. A counter does not. */
function announcesChange({ headline, title, date }: ReadArticle, link: Link): boolean {
  const [fed, shown] = [link.entry?.fed, entryDateOf(link)]
  const isRedated = shown !== null && shown !== date && (fed ? !fed.isOfBuild : date !== null)
  if (ALWAYS_THE_NEWEST.test(link.url) || isRedated) return true
  const [before, after] = [fold(headline), fold(link.headline)]
  if (!before || !after || before === after) return false
  const isTitle = (text: string) => !!title && ` ${text} `.includes(` ${fold(title)} `)
  if (isTitle(after)) return false
  return isTitle(before) || before.replace(/[\d ]/g, '') !== after.replace(/[\d ]/g, '')
}

/** What an earlier step read from its entry holds for the pages below, unless a later step says otherwise. */
function inherited(outer: RuleValues | undefined, inner: RuleValues | undefined): RuleValues | undefined {
  if (!outer) return inner
  // A date that no rule asked for is its own link's alone: the day of a section is not that of its articles.
  const { core, fields, misses, listed, fed } = inner ?? { ...outer, listed: undefined, fed: undefined }
  return { core: { ...outer.core, ...core }, fields: { ...outer.fields, ...fields }, misses, listed, fed }
}

/** Keeps the table of pending pages and the walk's own queue in step. */
export class Ledger {
  /** Those of this walk, read or not. */
  private readonly listingKeys = new Set<string>()
  private readonly linkedKeys = new Set<string>()
  /** Articles that met a wall, and are not yet due to be tried again. */
  private readonly sparedKeys = new Set<string>()

  constructor(
    private readonly source: Source,
    private readonly pages: Pages,
    private readonly frontier: Frontier,
    private readonly tally: Tally,
    private readonly now: () => number,
  ) {}

  keyOf(url: string): string {
    return addressKey(url, this.source.ignoreParams)
  }

  /** Whether an article that ends up at this address has in truth been sent away. */
  isListing(url: string): boolean {
    const key = this.keyOf(url)
    return isSiteRoot(url) || this.listingKeys.has(key) || this.pages.isListing(key)
  }

  isListed(key: string): boolean {
    return this.linkedKeys.has(key)
  }

  /** Queues the start pages, and takes up what earlier scans left pending. */
  begin(leftOversFirst = false, sparesWallsAtMs = Number.POSITIVE_INFINITY): void {
    for (const [configurator, each] of this.source.configurators.entries()) {
      for (const url of startsOf(each)) {
        this.addToWalk({
          configurator,
          depth: 0,
          key: this.keyOf(url),
          url: withoutLogin(new URL(url).href),
          headline: '',
          pageNumber: 1,
        })
      }
    }
    for (const page of this.pages.pending().sort(byRank)) {
      const role = roleOf(this.source, page)
      if (!role || page.pageNumber > 1) this.pages.removePending(page)
      else if (role.isArticle && page.wall && page.wall.retryMs > sparesWallsAtMs) {
        this.sparedKeys.add(page.key)
        this.tally.fail(page, page.wall.problem)
      } else if (page.failingSinceMs || (role.isArticle && !leftOversFirst)) this.frontier.addForLater(page)
      else {
        if (role.step) this.listingKeys.add(page.key)
        this.frontier.resume(page)
      }
    }
  }

  addToWalk(page: PendingPage): void {
    if (roleOf(this.source, page)?.step) this.listingKeys.add(page.key)
    this.frontier.add(page)
  }

  /** Queues one of a listing's links, unless it leads to an article that has been read and shows no change. */
  follow(listing: PendingPage, link: Link & Pick<PendingPage, 'rank'>, key: string): void {
    const { configurator, depth, backlogMs, horizonMs } = listing
    const entry = inherited(listing.entry, link.entry)
    const place = { configurator, depth: depth + 1, key, pageNumber: 1 }
    this.followLink(listing, { ...link, ...place, entry, backlogMs, horizonMs })
  }

  /** Queues a listing's next page, unless the walk has it already. It is not stored: the first page leads to it. */
  followNext(listing: PendingPage, url: string): PendingPage | undefined {
    const page = { ...listing, url, key: this.keyOf(url), pageNumber: listing.pageNumber + 1 }
    if (this.frontier.has(page)) return undefined
    this.addToWalk(page)
    return page
  }

  private followLink(listing: PendingPage, page: PendingPage): void {
    const isArticle = roleOf(this.source, page)?.isArticle
    this.linkedKeys.add(page.key)
    if (this.frontier.claim(page)) this.tally.keep(listing)
    else if (this.frontier.has(page)) this.tally.drop(listing, 'found on an earlier page', page.url)
    else if (isArticle && this.listingKeys.has(page.key)) this.tally.drop(listing, 'leads back to a listing', page.url)
    else {
      this.tally.keep(listing)
      const read = isArticle ? this.pages.readArticle(page.configurator, page.key) : undefined
      if (read) this.tally.standing(page)
      if (isArticle && this.sparedKeys.has(page.key)) return
      if (!read || this.frontier.waiting(page) || announcesChange(read, page))
        this.queue({ ...page, isRevisit: !!read })
    }
  }

  private queue(found: PendingPage): void {
    const left = this.frontier.waiting(found)
    if (left?.rank && found.rank) return
    const { foundMs, backlogMs, horizonMs, failingSinceMs } = left ?? { ...found, foundMs: this.now() }
    const page = { ...found, foundMs, backlogMs, horizonMs, failingSinceMs }
    if (page.rank && page.isRevisit) page.rank = { ...page.rank, waveMs: EDITS_WAVE_MS }
    this.pages.addPending(page)
    if (page.rank || (page.failingSinceMs && roleOf(this.source, page)?.isArticle)) this.frontier.addForLater(page)
    else this.addToWalk(page)
  }

  remove(page: PendingPage): void {
    this.pages.removePending(page)
  }

  /** A page stays pending until it has failed for seven days. */
  fail(page: PendingPage, problem: Problem, nowMs: number): void {
    if (isStart(page) || (NOT_TRIED.has(problem.code) && !problem.status)) return
    const failingSinceMs = page.failingSinceMs ?? nowMs
    if (REFUSALS.has(problem.code) || problem.code === 'page-gone' || nowMs - failingSinceMs >= GIVE_UP_MS)
      this.remove(page)
    else this.pages.addPending({ ...page, failingSinceMs, wall: wallToWaitFor(problem, failingSinceMs, nowMs) })
  }
}
