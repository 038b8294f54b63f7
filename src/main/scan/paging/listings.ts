import { DAY_MS } from '../../../shared/duration'
import { DEFAULTS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import { movesThroughList } from '../../../shared/source/script'
import { kindOf } from '../../../shared/source/step-kind'
import { digest } from '../../extract/digest'
import type { Link } from '../../extract/links'
import { endsAtBlankPage } from '../../extract/next-page'
import type { Items } from '../../store/items'
import type { PendingPage } from '../../store/pages'
import type { Reach, Trail, Trails } from '../../store/trails'
import type { Cut } from '../../web/types'
import { GIVE_UP_MS, type Ledger } from '../ledger'
import type { News } from '../rhythm'
import type { Role } from '../role'
import { failureOf } from '../scripts/extracts'
import { type Entry, entryOfLink, timeOf } from './entries'
import { type Gap, gapProblem } from './gaps'
import { type Ending, endingAt, endingBy, PageBack, type Paged, type Paging } from './page-back'

/** A listing with the pages that follow it. */
interface Run {
  first: PendingPage
  role: Role
  paging: Paging
  /** Asked when the walk is over, as the articles tell whether their links were new. */
  paged(): Paged
  cause?: Problem
}

interface LinkRun extends Run {
  pageBack: PageBack
  /** Absent while a page of it is still to be read. */
  ending?: Ending
}

/**
 * Pages through the listings of one walk. A listing's trail moves on only when the walk is over and its gap is closed,
 * so after a failure or a kill the next scan pages back to the same place.
 */
export class Listings {
  private readonly runs: Run[] = []
  private readonly runOfPage = new Map<PendingPage, LinkRun>()
  /** The entries of listings that were read before, by their links' keys. */
  private readonly watched = new Map<string, Entry[]>()
  private readonly reaches = new Map<number, Reach | undefined>()
  private replacedCount = 0

  constructor(
    private readonly items: Items,
    private readonly trails: Trails,
    private readonly ledger: Ledger,
    private readonly isFirstScan: boolean,
  ) {}

  pagingOf(page: PendingPage, { owner, step, structure }: Role): Paging {
    // A feed names its next page unasked, and that is read only to close a gap.
    const { feed, next, pages = feed && !next ? 1 : DEFAULTS.pages } = step ?? structure
    const finders = step ? kindOf(step) : [structure.begin, structure.end, structure.items]
    const repeats = page.depth === 0 ? (owner.script?.filter(movesThroughList) ?? []) : []
    const trail = this.trails.of(page) ?? this.blankTrail(page, !!step)
    const rules = digest([...finders, ...repeats], next)
    return { pages, rules, trail, isRepeated: repeats.length > 0, endsAtBlank: endsAtBlankPage({ next }) }
  }

  /** A listing that is new to a configurator with items, as after a move, leads back to the newest of them. */
  private blankTrail({ configurator }: PendingPage, isOfLinks: boolean): Trail | undefined {
    if (this.isFirstScan) return undefined
    if (!this.reaches.has(configurator)) this.reaches.set(configurator, this.trails.reachOf(configurator))
    const reach = this.reaches.get(configurator)
    if (!reach) return undefined
    // A link may print only the day of its article's time.
    const horizonMs = reach.newestMs - (isOfLinks ? DAY_MS : 0)
    return { rules: '', marks: [], isWhole: false, horizonMs, lastSeq: reach.lastSeq }
  }

  private add(run: Run): void {
    const { trail } = run.paging
    // Stored at once, as the items of a scan that is stopped would move its horizon.
    if (trail?.marks.length === 0) this.trails.keep(run.first, trail)
    this.runs.push(run)
  }

  /** With no marks to go by, the archive tells which links are old. */
  private entryOf(link: Link, key: string, trail?: Trail): Entry {
    const entry = entryOfLink(link, key)
    const item = trail?.lastSeq === undefined ? undefined : this.items.byKey(`url:${key}`)
    if (!item) return entry
    const isStored = item.seq <= (trail?.lastSeq ?? 0)
    return { ...entry, isStored, dateMs: timeOf(item.values.published) ?? entry.dateMs }
  }

  /** The first page of the listing that a page belongs to. */
  firstOf(page: PendingPage): PendingPage {
    return this.runOfPage.get(page)?.first ?? page
  }

  /** Whether a page is read only to close a gap. */
  isExtra(page: PendingPage): boolean {
    return this.runOfPage.get(page)?.pageBack.isPastPages ?? false
  }

  /** Queues a page's links, and its next page if that is wanted. */
  readLinks(page: PendingPage, role: Role, links: Link[], next: string | null, cut?: Cut): void {
    const run = this.runOfPage.get(page) ?? this.begin(page, role)
    const keyed = links.map((link) => {
      const key = this.ledger.keyOf(link.url)
      return { link, key, entry: this.entryOf(link, key, run.paging.trail) }
    })
    const kept = keyed.slice(0, run.pageBack.read(keyed.map(({ entry }) => entry)))
    for (const { link, key, entry } of kept) {
      this.ledger.follow(page, link, key)
      if (run.paging.trail) this.watched.set(key, [...(this.watched.get(key) ?? []), entry])
    }
    const nextPage = next && run.pageBack.wantsNext ? this.ledger.followNext(page, next) : undefined
    if (nextPage) this.runOfPage.set(nextPage, run)
    else {
      run.ending = next ? 'enough' : endingAt(cut)
      run.cause = failureOf(cut)
      this.ledger.remove(run.first)
    }
  }

  /** A visit has read all of its pages already. */
  readMessages(first: PendingPage, role: Role, paging: Paging, paged: Paged, cause?: Problem): void {
    this.add({ first, role, paging, paged: () => paged, cause })
  }

  /** An address such as `/latest` is a listing of one, and has shown a new item. */
  readReplacement(): void {
    this.replacedCount++
  }

  /** Notes what a link turned out to lead to. */
  readArticle({ key, isRevisit }: PendingPage): void {
    const entries = isRevisit ? undefined : this.watched.get(key)
    const item = entries && this.items.byKey(`url:${key}`)
    if (!item) return
    for (const entry of entries) {
      entry.isStored = item.hasArrived
      entry.dateMs = timeOf(item.values.published) ?? entry.dateMs
    }
  }

  /** Gives the page to try again: a later page is reached only through the first. */
  fail(page: PendingPage, cause: Problem): PendingPage {
    const run = this.runOfPage.get(page)
    if (!run) return page
    run.ending = endingBy(cause)
    run.cause = cause
    return run.first
  }

  /** Moves the trails on. A gap that stays for good is reported for a day, so that it is seen. */
  finish(nowMs: number): { news: News; gaps: Problem[] } {
    const news = { count: this.replacedCount, turnover: Math.min(this.replacedCount, 1) }
    const open: Problem[] = []
    let horizonMs: number | null | undefined
    for (const { first, role, paging, paged, cause } of this.runs) {
      const { marks, isWhole, shortReadings, growsAtTop, newCount, turnover, gap } = paged()
      const { trail, rules } = paging
      news.count += newCount
      news.turnover = Math.max(news.turnover, turnover)
      const hasNextRule = (role.step ?? role.structure).next !== undefined
      const problemOf = (kind: Gap['kind']) => gapProblem({ kind, url: first.url, hasNextRule, cause }, nowMs)

      const openSinceMs = trail?.openSinceMs ?? nowMs
      if (trail && gap === 'open' && nowMs - openSinceMs < GIVE_UP_MS) {
        this.trails.keep(first, { ...trail, openSinceMs })
        open.push(problemOf(gap))
        continue
      }
      if (gap === 'end-unseen') open.push(problemOf(gap))
      else if (gap) this.trails.noteLoss(first, problemOf(gap === 'open' ? 'given-up' : gap), nowMs)
      const isSame =
        trail?.rules === rules && !trail.openSinceMs && JSON.stringify(trail.marks) === JSON.stringify(marks)
      // A listing that shows nothing has broken rather than emptied.
      if ((isSame && trail.shortReadings === shortReadings) || marks.length === 0) continue
      if (horizonMs === undefined) horizonMs = this.horizonAt(nowMs)
      this.trails.keep(first, { rules, marks, isWhole, horizonMs, shortReadings, growsAtTop })
    }
    return { news, gaps: [...open, ...this.trails.lossesSince(nowMs - DAY_MS)] }
  }

  private begin(first: PendingPage, role: Role): LinkRun {
    const paging = this.pagingOf(first, role)
    const pageBack = new PageBack(paging)
    const run: LinkRun = { first, role, paging, pageBack, paged: () => pageBack.end(run.ending ?? 'failed') }
    this.add(run)
    return run
  }

  /** By the site's own dates, and a day early for those that have no time or no zone. */
  private horizonAt(nowMs: number): number | null {
    const datesMs = this.trails.latestDatesMs()
    const middleMs = datesMs[Math.floor((datesMs.length - 1) / 2)]
    return middleMs === undefined ? null : Math.min(middleMs, nowMs) - DAY_MS
  }
}
