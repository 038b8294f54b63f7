import { LIMITS } from '../../shared/limits'
import type { Problem } from '../../shared/problem'
import type { Source } from '../../shared/source/types'
import { settingsOf } from '../extract/context'
import type { ListingMemory, Pages, PendingPage } from '../store/pages'
import type { StoredSource } from '../store/sources'
import { mergeCookies } from '../web/cookies'
import type { Access, StoredCookie, Validators, Web } from '../web/types'
import type { Engine } from './engine'
import { Frontier, isStart } from './frontier'
import { Ledger } from './ledger'
import { type Role, roleOf } from './role'
import { sharingDownloads } from './shared-downloads'
import { Tally } from './tally'
import { type Changes, Targets } from './targets'
import { type ListingVisit, type TargetVisit, type Visit, visit } from './visit'

export interface WalkOptions {
  stored: Pick<StoredSource, 'key' | 'revision' | 'cookies' | 'dateOrder'>
  source: Source
  access: Access
  /** Whether to ask if a page has changed, rather than for the page. */
  isConditional: boolean
  signal?: AbortSignal
  /** Called after each commit. Returning `false` ends the walk. */
  onPage?(changes: Changes, tally: Tally): boolean | undefined
}

/** Ends a walk whose source was saved or removed meanwhile, so that old rules write nothing over the new ones' state. */
export class SourceChanged extends Error {}

interface Started {
  page: PendingPage
  role: Role
  memory: ListingMemory | undefined
  visit: Promise<Visit>
}

// More than a site's two requests, so that one page is read while the next two download.
const PAGES_AT_ONCE = 4

/** A stored article that has since been taken down is no fault of the source. */
function goneOr(problem: Problem, page: PendingPage): Problem {
  const isGone =
    page.isRevisit && (problem.code === 'redirected-to-listing' || problem.status === 404 || problem.status === 410)
  return isGone ? { ...problem, code: 'page-gone', fix: 'Its item stays as it was stored.' } : problem
}

/**
 * Follows a source's paths once. Pages are visited a few at a time and committed in order, each in one transaction,
 * so the same site always gives the same result and a killed walk loses nothing.
 */
export class Walk {
  readonly tally: Tally
  private readonly frontier = new Frontier(LIMITS.pagesPerScan)
  private readonly pages: Pages
  private readonly ledger: Ledger
  private readonly targets: Targets
  private readonly web: Pick<Web, 'fetch'>
  private cookies: StoredCookie[]

  constructor(
    private readonly engine: Engine,
    private readonly options: WalkOptions,
  ) {
    const { stored, source } = options
    this.tally = new Tally(source)
    this.pages = engine.store.pagesOf(stored.key)
    this.ledger = new Ledger(source, this.pages, this.frontier, this.tally)
    this.targets = new Targets(source, engine.store.itemsOf(stored.key), this.pages, this.ledger, this.tally)
    this.targets.dateOrder = stored.dateOrder
    this.web = source.configurators.length > 1 ? sharingDownloads(engine.web) : engine.web
    this.cookies = stored.cookies
  }

  async run(): Promise<void> {
    const { stored, signal: outer, onPage } = this.options
    const { store, now } = this.engine
    const stop = new AbortController()
    const signal = outer ? AbortSignal.any([outer, stop.signal]) : stop.signal
    this.ledger.begin()

    const started: Started[] = []
    try {
      for (let first = this.nextToCommit(started, signal); first; first = this.nextToCommit(started, signal)) {
        const [current, result] = [first, await first.visit]
        signal.throwIfAborted()
        store.transaction(() => this.commit(current, result))
        this.tally.pagesLeft = this.frontier.size + started.length
        if (onPage?.(this.targets.takeChanges(), this.tally) === false) break
      }
    } finally {
      stop.abort()
    }
    store.transaction(() => {
      this.targets.settleDates(now())
      store.sources.setDateOrder(stored.key, this.targets.dateOrder)
    })
    onPage?.(this.targets.takeChanges(), this.tally)
  }

  private nextToCommit(started: Started[], signal: AbortSignal): Started | undefined {
    while (started.length < PAGES_AT_ONCE) {
      const page = this.frontier.take(started.some(({ role }) => role.step))
      const role = page && roleOf(this.options.source, page)
      if (!page || !role) break
      started.push(this.start(page, role, signal))
    }
    return started.shift()
  }

  private start(page: PendingPage, role: Role, signal: AbortSignal): Started {
    const { source, access, isConditional } = this.options
    const memory = isConditional && !role.isArticle ? this.pages.listingMemory(page) : undefined
    const job = {
      link: { url: page.url, headline: page.headline, entry: page.entry },
      step: role.step,
      structure: role.structure,
      settings: {
        ...settingsOf(source, this.engine.now()),
        dateOrder: source.dateOrder ?? this.targets.dateOrder ?? undefined,
      },
      access,
      cookies: this.cookies,
      validators: memory?.validators,
      isStart: isStart(page),
      isRevisit: page.isRevisit || isStart(page),
    }
    return { page, role, memory, visit: visit(job, this.web, this.engine.pool, signal) }
  }

  private commit({ page, role, memory }: Started, result: Visit): void {
    const { key, revision } = this.options.stored
    if (!this.engine.store.sources.isAt(key, revision)) throw new SourceChanged()
    if (result.cookies.length > 0) {
      this.cookies = mergeCookies(this.cookies, result.cookies)
      this.engine.store.sources.setCookies(key, this.cookies)
    }
    if (result.kind === 'failed') this.fail(page, result.problem)
    else if (result.kind === 'listing') this.commitListing(page, result)
    else if (result.kind === 'target') this.commitTarget(page, role, result)
    else {
      this.ledger.follow(page, memory?.links ?? [], memory?.next ?? null)
      if (!role.step) this.tally.standing(page)
      this.succeed(page, memory?.found ?? 0)
    }
  }

  private commitListing(page: PendingPage, { url, validators, links, dropped, next }: ListingVisit): void {
    this.remember(page, url, validators, { links, next, found: links.length })
    for (const { reason, example } of dropped) this.tally.drop(page, reason, example)
    this.ledger.follow(page, links, next)
    this.succeed(page, links.length)
  }

  private commitTarget(page: PendingPage, { isArticle, structure }: Role, result: TargetVisit): void {
    const { url, validators, target, partUrls, partFailure } = result
    this.frontier.spend(partUrls.length)
    const problem = this.targets.commit(page, result, this.engine.now())
    if (problem) {
      this.fail(page, problem)
      return
    }
    const found = target.readings.length
    // A thread's first page stays the same while its last one grows.
    if (!isArticle)
      this.remember(page, url, structure.next === undefined ? validators : null, { links: [], next: null, found })
    this.succeed(page, found)
    if (partFailure) {
      this.tally.problems.push(partFailure)
      this.ledger.fail({ ...page, isRevisit: true }, partFailure, this.engine.now())
    }
  }

  /** A page that gave nothing is asked for in full again, so that its problem is seen for as long as it lasts. */
  private remember(
    page: PendingPage,
    url: string,
    validators: Validators | null,
    gave: Omit<ListingMemory, 'validators'>,
  ): void {
    const isWorthAsking = validators && (validators.etag || validators.lastModified) && gave.found > 0
    this.pages.keepListing({ ...page, key: this.ledger.keyOf(url) }, null)
    this.pages.keepListing(page, isWorthAsking ? { validators, ...gave } : null)
  }

  private succeed(page: PendingPage, found: number): void {
    this.ledger.remove(page)
    this.tally.page(page, found)
  }

  private fail(page: PendingPage, cause: Problem): void {
    const problem = goneOr(cause, page)
    this.ledger.fail(page, problem, this.engine.now())
    this.tally.page(page, 0, problem)
  }
}
