import { LIMITS } from '../../shared/limits'
import type { Problem } from '../../shared/problem'
import { givesMessages } from '../../shared/source/types'
import { isPastLastPage } from '../extract/next-page'
import type { Target } from '../extract/target'
import type { ListingMemory, Pages, PendingPage } from '../store/pages'
import { isGone } from '../web/failures'
import { Backlog } from './backlog'
import { EditWatch } from './edit-watch'
import type { Engine } from './engine'
import { Frontier, isStart } from './frontier'
import { Ledger } from './ledger'
import { Listings } from './paging/listings'
import { memoryToAskWith, remember } from './paging/memories'
import type { Paging } from './paging/page-back'
import { Sitemaps } from './paging/sitemaps'
import { type Role, roleOf } from './role'
import { commitExtracts, type ExtractList, extractListsOf } from './scripts/commit'
import { Tally } from './tally'
import { type Changes, Targets } from './targets'
import type { ListingVisit, TargetVisit, Visit } from './visit'
import { Visitor, type VisitorOptions, validatorsOf } from './visitor'

export interface WalkOptions extends VisitorOptions {
  /** Whether to ask if a page has changed, rather than for the page. */
  isConditional: boolean
  /** Whether the articles that earlier scans left go before the start pages. */
  leftOversFirst?: boolean
  /** Whether articles that met a wall wait until they are due to be tried again. */
  sparesWalls?: boolean
  /** Whether a sitemap's articles are read at once, rather than when all sitemaps have shown which are the newest. */
  wantsItemsSoon?: boolean
  /** No listing has a gap to close yet. */
  isFirstScan?: boolean
  signal?: AbortSignal
  /** Called after each commit. Returning `false` ends the walk. */
  onPage?(changes: Changes, tally: Tally, page?: PendingPage): boolean | Promise<boolean> | undefined
}

interface Started {
  page: PendingPage
  role: Role
  memory: ListingMemory | undefined
  paging: Paging | undefined
  extracts: ExtractList[]
  visit: Promise<Visit>
}

// More than a site's two requests, so that one page is read while the next two download.
const PAGES_AT_ONCE = 4

/** A stored article that has since been taken down is no fault of the source. */
function goneOr(problem: Problem, page: PendingPage): Problem {
  const isTakenDown = page.isRevisit && (problem.code === 'redirected-to-listing' || isGone(problem))
  return isTakenDown ? { ...problem, code: 'page-gone', fix: 'Its item stays as it was stored.' } : problem
}

/** A page past `pages` matters only if there is a gap, which is then reported with the cause. */
const isWorthTelling = ({ code }: Problem, isPastPages = false) => !isPastPages || code === 'throttled'

/**
 * Follows a source's paths once. Pages are visited a few at a time and committed in order, each in one transaction,
 * so the same site always gives the same result and a killed walk loses nothing.
 */
export class Walk {
  readonly tally: Tally
  private readonly frontier = new Frontier(LIMITS.pagesPerScan)
  private readonly pages: Pages
  readonly ledger: Ledger
  private readonly listings: Listings
  private readonly backlog: Backlog
  private readonly sitemaps: Sitemaps
  private readonly editWatch: EditWatch
  private readonly targets: Targets
  private readonly visitor: Visitor
  private pagelessCount = 0

  constructor(
    private readonly engine: Engine,
    private readonly options: WalkOptions,
  ) {
    const { stored, source } = options
    const items = engine.store.itemsOf(stored.key)
    this.tally = new Tally(source)
    this.pages = engine.store.pagesOf(stored.key)
    this.ledger = new Ledger(source, this.pages, this.frontier, this.tally, engine.now)
    this.listings = new Listings(items, this.pages.trails, this.ledger, options.isFirstScan ?? false)
    this.backlog = new Backlog(items, this.pages, options.isFirstScan ?? false, engine.now())
    this.sitemaps = new Sitemaps(options, this.pages, this.ledger, this.frontier, this.tally, engine.now())
    this.editWatch = new EditWatch(source, items, this.pages.rechecks, engine.now)
    this.targets = this.targetsFor(this.tally)
    this.targets.dateOrder = stored.dateOrder
    this.visitor = new Visitor(engine, options, () => this.targets.dateOrder)
  }

  async run(): Promise<void> {
    const { stored, source, leftOversFirst, signal: outer, onPage } = this.options
    const { store, now } = this.engine
    const { tally, visitor } = this
    const stop = new AbortController()
    const signal = outer ? AbortSignal.any([outer, stop.signal]) : stop.signal
    this.ledger.begin(leftOversFirst, this.options.sparesWalls ? now() : undefined)

    const started: Started[] = []
    try {
      for (let first = this.nextToCommit(started, signal); first; first = this.nextToCommit(started, signal)) {
        const [current, result] = [first, await first.visit]
        signal.throwIfAborted()
        visitor.commit(result.cookies, () => this.commit(current, result))
        tally.pagesLeft = this.frontier.size + started.length + this.sitemaps.leftCount
        if ((await onPage?.(this.targets.takeChanges(), tally, current.page)) === false) break
      }
      const isSiteUp = tally.steps.some(([starts]) => starts?.pagesRead)
      if (isSiteUp) await this.editWatch.lookAgain(visitor, () => this.targetsFor(new Tally(source)), tally, signal)
    } finally {
      stop.abort()
    }
    visitor.commit([], () => {
      const { news, gaps } = this.listings.finish(now())
      tally.news = { ...news, count: news.count + this.sitemaps.newCount + this.pagelessCount }
      tally.problems.push(...gaps)
      this.targets.settleDates(now())
      store.sources.setDateOrder(stored.key, this.targets.dateOrder)
    })
    await onPage?.(this.targets.takeChanges(), tally)
  }

  private targetsFor(tally: Tally): Targets {
    const { stored, source } = this.options
    return new Targets(source, this.engine.store.itemsOf(stored.key), this.pages, this.ledger, tally, this.backlog)
  }

  private nextToCommit(started: Started[], signal: AbortSignal): Started | undefined {
    while (started.length < PAGES_AT_ONCE) {
      const page = this.frontier.take(started.some(({ role }) => role.step))
      const role = page && roleOf(this.options.source, page)
      if (!page || !role) break
      started.push(this.start(this.backlog.marked(page, role), role, signal))
    }
    return started.shift()
  }

  private start(page: PendingPage, role: Role, signal: AbortSignal): Started {
    const memory = this.options.isConditional && !role.isArticle ? memoryToAskWith(this.pages, page) : undefined
    const isPaged = role.step ? isStart(page) && !!role.owner.script : givesMessages(role.structure)
    const paging = isPaged ? this.listings.pagingOf(page, role) : undefined
    const extracts = extractListsOf(page, role, this.listings)
    const known = { validators: memory?.validators, paging, extracts: extracts.map(({ job }) => job) }
    return { page, role, memory, paging, extracts, visit: this.visitor.visit(page, role, known, signal) }
  }

  private commit(started: Started, visited: Visit): void {
    const { page, role, memory, extracts } = started
    const { listings, targets, tally } = this
    const result = commitExtracts({ listings, targets, tally }, page, extracts, visited, this.engine.now())
    if (!role.isArticle && (memory || result.kind !== 'failed')) this.pages.countRequest(page, !!memory)
    if (result.kind === 'failed' && page.pageNumber > 1 && isPastLastPage(role.step ?? {}, result.problem))
      this.listings.readLinks(page, role, [], null)
    else if (result.kind === 'failed') this.fail(page, result.problem)
    else if (result.kind === 'listing') this.commitListing(page, role, result)
    else if (result.kind === 'target') this.commitTarget(started, result)
    else {
      if (role.step?.feed && memory?.links.length === 0) this.tally.idle(page)
      if (memory?.sitemap) this.sitemaps.readUnchanged(page, memory)
      else if (role.step) this.listings.readLinks(page, role, memory?.links ?? [], memory?.next ?? null)
      else {
        this.tally.standing(page)
        this.ledger.remove(page)
      }
      this.tally.page(page, memory?.found ?? 0)
    }
  }

  private commitListing(page: PendingPage, role: Role, result: ListingVisit): void {
    const { url, validators, links, dropped, next, sight, sitemaps, messages, problems = [] } = result
    const found = links.length + (sitemaps?.length ?? 0) + (messages?.readings.length ?? 0)
    for (const { reason, example } of dropped) this.tally.drop(page, reason, example)
    this.tally.problems.push(...problems)
    if (sitemaps) this.sitemaps.read(page, result)
    else {
      remember(this.pages, page, this.ledger.keyOf(url), problems[0] ? undefined : validators, { links, next, found })
      if (messages) this.commitPageless(page, url, messages)
      if (role.step?.feed && links.length === 0) this.tally.idle(page)
      this.listings.readLinks(page, role, links, next, result.cut)
    }
    this.tally.page(page, found, undefined, sight)
  }

  /** The entries of a feed that have no page of their own are items as they are, if the step leads to articles. */
  private commitPageless(listing: PendingPage, url: string, target: Target): void {
    const page = { ...this.listings.firstOf(listing), depth: listing.depth + 1 }
    if (!roleOf(this.options.source, page)?.isArticle) return
    const [addedBefore, validators] = [this.tally.addedCount, { etag: null, lastModified: null }]
    this.targets.commit(
      page,
      { kind: 'target', url, validators, target, problems: [], partUrls: [] },
      this.engine.now(),
    )
    this.tally.keep(listing, target.readings.length)
    if (page.backlogMs === undefined) this.pagelessCount += this.tally.addedCount - addedBefore
  }

  private commitTarget({ page, role, paging }: Started, result: TargetVisit): void {
    const { url, target, partUrls, partFailure, paged } = result
    const addedBefore = this.tally.addedCount
    this.frontier.spend(partUrls.length)
    const problem = this.targets.commit(page, result, this.engine.now())
    if (problem) {
      this.fail(page, problem)
      return
    }
    const [found, validators] = [target.readings.length, validatorsOf(role, result)]
    if (paging && paged) this.listings.readMessages(page, role, paging, paged, partFailure)
    else if ((page.isRevisit || isStart(page)) && this.tally.addedCount > addedBefore) this.listings.readReplacement()
    if (!role.isArticle)
      remember(this.pages, page, this.ledger.keyOf(url), validators, { links: [], next: null, found })
    else if (target.readings[0]) {
      this.listings.readArticle(page)
      this.editWatch.read(page, target.readings[0], validators)
    }
    this.ledger.remove(page)
    this.tally.page(page, found, undefined, result.sight)
    if (!partFailure) return
    if (isWorthTelling(partFailure, paged?.isPastPages)) this.tally.problems.push(partFailure)
    this.ledger.fail({ ...page, isRevisit: true }, partFailure, this.engine.now())
  }

  private fail(page: PendingPage, cause: Problem): void {
    const problem = goneOr(cause, page)
    this.ledger.fail(this.listings.fail(page, problem), problem, this.engine.now())
    if (isWorthTelling(problem, this.listings.isExtra(page))) this.tally.page(page, 0, problem)
  }
}
