import type { PagePlace, PendingPage } from '../store/pages'

const placeKey = ({ configurator, depth, key }: PagePlace): string => `${configurator} ${depth} ${key}`
export const isStart = ({ depth, pageNumber }: PendingPage): boolean => depth === 0 && pageNumber === 1

const UNRANKED = { waveMs: Number.MAX_SAFE_INTEGER, dateMs: 0 }
export const byRank = ({ rank: a = UNRANKED }: PendingPage, { rank: b = UNRANKED }: PendingPage): number =>
  b.waveMs - a.waveMs || b.dateMs - a.dateMs

/** First in, first out, without moving the rest on every take. */
class Line {
  private readonly pages: (PendingPage | undefined)[] = []
  private head = 0

  add(page: PendingPage): void {
    this.pages.push(page)
  }

  take(): PendingPage | undefined {
    const page = this.pages[this.head]
    if (page) this.pages[this.head++] = undefined
    return page
  }
}

/**
 * The order of one walk. The deepest page goes first, so that items come early. Articles that earlier scans left
 * over go last, and those that failed after them, so that neither a backlog nor dead links can hold up the news.
 */
export class Frontier {
  private readonly ahead = new Line()
  private readonly starts = new Line()
  private readonly byDepth: Line[] = []
  private leftOver = new Map<string, PendingPage>()
  private readonly failing = new Map<string, PendingPage>()
  private readonly seen = new Set<string>()
  private readonly resumed = new Set<string>()
  private queuedCount = 0
  private isInOrder = true

  constructor(private budget: number) {}

  get size(): number {
    return this.queuedCount + this.leftOver.size + this.failing.size
  }

  /** Whether this walk has queued or read the page. */
  has(place: PagePlace): boolean {
    return this.seen.has(placeKey(place))
  }

  /** The page as an earlier scan left it, while this walk has not come to it. */
  waiting(place: PagePlace): PendingPage | undefined {
    return this.leftOver.get(placeKey(place)) ?? this.failing.get(placeKey(place))
  }

  addForLater(page: PendingPage): void {
    if (page.rank) this.isInOrder = false
    ;(page.failingSinceMs ? this.failing : this.leftOver).set(placeKey(page), page)
  }

  /** Queues what an earlier scan left, ahead of the start pages. */
  resume(page: PendingPage): void {
    this.seen.add(placeKey(page))
    this.resumed.add(placeKey(page))
    this.queuedCount++
    this.ahead.add(page)
  }

  /** Whether a link is the first in this walk to lead to a page that was resumed. */
  claim(place: PagePlace): boolean {
    return this.resumed.delete(placeKey(place))
  }

  add(page: PendingPage): void {
    const key = placeKey(page)
    if (this.seen.has(key)) return
    this.seen.add(key)
    this.leftOver.delete(key)
    this.failing.delete(key)
    this.queuedCount++
    const line = isStart(page) ? this.starts : (this.byDepth[page.depth] ?? new Line())
    if (!isStart(page)) this.byDepth[page.depth] = line
    line.add(page)
  }

  spend(pageCount: number): void {
    this.budget -= pageCount
  }

  /** `expectsMore` holds back what is left over while a listing is being read. Start pages need no budget. */
  take(expectsMore: boolean): PendingPage | undefined {
    const lines = this.budget > 0 ? [...this.byDepth.toReversed(), this.ahead, this.starts] : [this.starts]
    for (const line of lines) {
      const page = line?.take()
      if (!page) continue
      this.queuedCount--
      this.budget--
      return page
    }
    if (expectsMore || this.budget <= 0) return undefined
    if (!this.isInOrder) this.leftOver = new Map([...this.leftOver].sort(([, a], [, b]) => byRank(a, b)))
    this.isInOrder = true
    const later = this.leftOver.values().next().value ?? this.failing.values().next().value
    if (!later) return undefined
    this.add(later)
    return this.take(expectsMore)
  }
}
