import { DAY_MS } from '../../../shared/duration'
import { LIMITS } from '../../../shared/limits'
import type { Source } from '../../../shared/source/types'
import type { Link } from '../../extract/links'
import { NO_VALUES } from '../../extract/reading'
import { isBareDay } from '../../extract/values'
import { isIndexPage } from '../../learn/suggest/addresses'
import type { ListingMemory, NamedSitemap, Pages, PendingPage } from '../../store/pages'
import { type Frontier, isStart } from '../frontier'
import type { Ledger } from '../ledger'
import { roleOf } from '../role'
import type { Tally } from '../tally'
import type { ListingVisit } from '../visit'

/** Some indexes never move their dates on. */
const TRUSTED_MS = 7 * DAY_MS
/** A day, in whichever zone. */
const LONGEST_DAY_MS = 1.5 * DAY_MS

interface Options {
  source: Source
  /** Whether a sitemap is passed over while its index gives it the same date. */
  isConditional: boolean
  wantsItemsSoon?: boolean
}

/** A date with no time says nothing of changes later that day. */
function isUnchanged({ changed }: NamedSitemap, { sitemap }: ListingMemory, nowMs: number): boolean {
  if (!changed || sitemap?.changed !== changed || nowMs - sitemap.askedMs > TRUSTED_MS) return false
  return !isBareDay(changed) || sitemap.askedMs > Date.parse(changed) + LONGEST_DAY_MS
}

/**
 * Reads the sitemaps of one walk. A sitemap lists all that its site has, so it has no gaps to page back over, and
 * every address in it is either read or pending: one that has not changed has nothing more to give.
 */
export class Sitemaps {
  /** The addresses that were not there before. */
  newCount = 0
  /** The sitemaps that are due, and left to the next scan. */
  leftCount = 0
  private askedCount = 0
  private readonly passedKeys = new Set<string>()

  constructor(
    private readonly options: Options,
    private readonly pages: Pages,
    private readonly ledger: Ledger,
    private readonly frontier: Frontier,
    private readonly tally: Tally,
    private readonly startMs: number,
  ) {}

  read(page: PendingPage, { validators, links, sitemaps = [], problems = [] }: ListingVisit): void {
    const before = new Map(this.memoryOf(page)?.sitemap?.named.map((each) => [each.url, each]))
    const named = sitemaps.map(({ url, entry }): NamedSitemap => {
      const { changed = null, dateMs = null } = entry?.fed ?? {}
      return { url, changed, dateMs, backlogMs: (before.get(url) ?? page).backlogMs }
    })
    const leadsToArticles = !!roleOf(this.options.source, { ...page, depth: page.depth + 1 })?.isArticle
    if (leadsToArticles) this.followArticles(page, links)
    const memory = {
      validators: problems.length === 0 ? validators : { etag: null, lastModified: null },
      // Any other page is read on every scan.
      links: leadsToArticles ? [] : links,
      next: null,
      found: links.length + named.length,
    }
    this.keep(page, memory, named, problems.length === 0)
    if (memory.found === 0) this.tally.idle(page)
    // A trail outlasts a Save, and so shows that what comes after is no backlog.
    if (isStart(page) && !this.pages.trails.of(page))
      this.pages.trails.keep(page, { rules: '', marks: [], isWhole: true, horizonMs: null })
  }

  /** The server has said that it is as it was. */
  readUnchanged(page: PendingPage, memory: ListingMemory): void {
    this.tally.idle(page)
    this.keep(page, memory, memory.sitemap?.named ?? [], true)
  }

  private keep(page: PendingPage, memory: ListingMemory, named: NamedSitemap[], isWhole: boolean): void {
    const changed = (isWhole && page.entry?.fed?.changed) || null
    this.pages.keepListing(page, { ...memory, sitemap: { named, changed, askedMs: this.startMs } })
    this.ledger.remove(page)
    this.followOn(page, memory.links, named)
  }

  private memoryOf(page: PendingPage): ListingMemory | undefined {
    return this.pages.listingMemory(page, Number.MAX_SAFE_INTEGER)
  }

  private followArticles(page: PendingPage, links: Link[]): void {
    const isNarrowed = roleOf(this.options.source, page)?.step?.links !== undefined
    const [isBacklog, sizeBefore] = [page.backlogMs !== undefined, this.frontier.size]
    for (const link of links) {
      const dateMs = Math.min(link.entry?.fed?.dateMs ?? page.entry?.fed?.dateMs ?? 0, this.startMs)
      const ranked = this.options.wantsItemsSoon
        ? link
        : { ...link, rank: { waveMs: isBacklog ? 0 : this.startMs, dateMs } }
      if (!isNarrowed && isIndexPage(link.url)) this.tally.drop(page, 'a tag’s, an author’s or a date’s page', link.url)
      else this.ledger.follow(page, ranked, this.ledger.keyOf(link.url))
    }
    if (this.frontier.size === sizeBefore) this.tally.idle(page)
    if (!isBacklog) this.newCount += this.frontier.size - sizeBefore
  }

  /** Those that are new or have changed go first, and then those that were asked for longest ago. */
  private followOn(index: PendingPage, links: Link[], named: NamedSitemap[]): void {
    for (const link of links) this.ledger.follow(index, link, this.ledger.keyOf(link.url))
    if (index.pageNumber >= LIMITS.sitemapLevels) return
    const due: { page: PendingPage; askedMs: number }[] = []
    for (const each of named) {
      const { url, changed, dateMs } = each
      const entry = { ...(index.entry ?? NO_VALUES), fed: { changed, dateMs } }
      const page = { ...index, url, key: this.ledger.keyOf(url), pageNumber: index.pageNumber + 1, entry }
      if (this.frontier.has(page) || this.passedKeys.has(`${page.configurator} ${page.key}`)) continue
      const memory = this.memoryOf(page)
      page.backlogMs = memory ? undefined : each.backlogMs
      if (memory && this.options.isConditional && isUnchanged(each, memory, this.startMs)) {
        this.passedKeys.add(`${page.configurator} ${page.key}`)
        this.tally.idle(index)
        this.followOn(page, memory.links, memory.sitemap?.named ?? [])
      } else due.push({ page, askedMs: memory?.sitemap?.changed === changed ? memory.sitemap.askedMs : 0 })
    }
    this.tally.keep(index, named.length)
    for (const { page, askedMs } of due.sort((a, b) => a.askedMs - b.askedMs)) {
      if (this.askedCount++ < LIMITS.sitemapsPerScan) this.ledger.addToWalk(page)
      else if (askedMs === 0) this.leftCount++
    }
  }
}
