import { LIMITS } from '../../../shared/limits'
import type { Problem } from '../../../shared/problem'
import type { Trail } from '../../store/trails'
import type { Cut } from '../../web/types'
import { isForGood } from '../ledger'
import { type Entry, orderOf, withDistinctSigns } from './entries'

/** What decides how far a listing is read. Plain data. */
export interface Paging {
  /** How many pages are read on every scan. */
  pages: number
  /** A digest of the rules that find its entries and its next page. */
  rules: string
  /** None on a first reading, which is no gap. */
  trail?: Trail
  /** A script scrolls or clicks through its first page. */
  isRepeated?: boolean
  /** The page after its last is asked for, so a blank one need not be a broken one. */
  endsAtBlank?: boolean
}

/** Why no further page was read: none was wanted, the listing has none, or it could not be had for now or for good. */
export type Ending = 'enough' | 'last-page' | 'failed' | 'gone' | Cut['cause']

/** What came of reading a listing's pages. Plain data. */
export interface Paged extends Pick<Trail, 'marks' | 'isWhole' | 'shortReadings' | 'growsAtTop'> {
  newCount: number
  /** The share of its usual pages that new entries have replaced. */
  turnover: number
  /** Every page that a scan always reads has been read. */
  isPastPages: boolean
  /** `open` may still be closed by a later scan, and `end-unseen` may prove to be none. */
  gap: 'open' | 'too-long' | 'out-of-repeats' | 'end-unseen' | 'turned-over' | null
}

export const endingBy = (failure: Problem): Ending => (isForGood(failure) ? 'gone' : 'failed')

/** Of a page that names no next one. */
export const endingAt = (cut: Cut | undefined): Ending => cut?.cause ?? 'last-page'

/** What lets a script stop at the entries of the last reading, if nothing new can lie below them. */
export const signsToStopAt = ({ trail, rules }: Paging): number[] | undefined =>
  trail?.shortReadings && trail.rules === rules ? trail.marks.flat() : undefined

const MOST_MARKS = 500
/** Every tenth reading is whole, for the entries that were back-dated. */
const SHORT_READINGS = 9
const FEWEST_TO_TURN_OVER = 3

/**
 * Reads a listing's pages until one holds nothing new. Not all that is unknown is new: below the entries of the last
 * scan lies the site's archive. So this looks for where those entries have moved to, and one alone proves nothing.
 */
export class PageBack {
  private pageCount = 0
  private readonly oldCount: number
  private readonly oldPlaceBySign = new Map<number, number>()
  /** The old places of the entries that were seen again, and of those among them that stand elsewhere now. */
  private readonly seen = new Set<number>()
  private readonly moved = new Set<number>()
  private readonly signs = new Set<number>()
  private readonly taken: Entry[] = []
  private lastUnknown: Entry[] = []
  private newCount = 0
  private turnover = 0
  private isLastBlank = false
  private sunkCount = 0
  /** Whatever is unknown below the last old entry is older still. */
  private hasMet = false

  constructor(private readonly paging: Paging) {
    const marks = paging.trail?.marks ?? []
    this.oldCount = marks.length
    for (const [place, signs] of marks.entries()) for (const sign of signs) this.oldPlaceBySign.set(sign, place)
  }

  /** Whether the next page would be past those that every scan reads. */
  get isPastPages(): boolean {
    return this.pageCount >= this.paging.pages
  }

  /** A trail with no marks ends at the first entry that is stored, or is dated before its horizon. */
  private get isBlind(): boolean {
    return this.paging.trail?.marks.length === 0
  }

  get wantsNext(): boolean {
    if (!this.isPastPages) return true
    if (this.isBlind && (this.hasMet || this.verdicts().at(-1) === false)) return false
    return this.pageCount < LIMITS.pagesBack && !this.isLastBlank && this.mayHoldNews()
  }

  /** Takes the next page's entries, and tells how many of them to keep, from the top. */
  read(entries: Entry[]): number {
    const isExtra = this.isPastPages
    const isUncalledFor = isExtra && !this.holdsNews()
    this.pageCount++
    this.isLastBlank = entries.length === 0
    if (isUncalledFor) this.lastUnknown = []
    if (isUncalledFor || this.isLastBlank) return 0

    // What every page repeats is pinned.
    const own = withDistinctSigns(entries).filter(({ signs }) => !signs.some((sign) => this.signs.has(sign)))
    const places = own.map((entry, at) => this.recognise(entry, this.taken.length + at))
    this.hasMet ||= !this.isBlind && this.pageCount > 1 && this.hasFoundOld(places)
    // A listing that was known to its end, and has not been pushed down, grows at its end as a thread does.
    const hasArchive = this.hasMet && !(this.paging.trail?.isWhole && this.moved.size === 0)
    const endAt = this.isBlind && isExtra ? own.findIndex((entry) => this.verdictOn(entry) === false) : -1
    const above = endAt < 0 ? own : own.slice(0, endAt)
    this.hasMet ||= endAt >= 0
    const recent = hasArchive ? own.slice(0, places.findLastIndex((place) => place !== undefined) + 1) : above
    this.lastUnknown = this.paging.trail ? recent.filter((_, at) => places[at] === undefined) : []
    this.newCount += this.lastUnknown.length

    const kept = isExtra ? (this.mayHoldNews() ? recent : []) : own
    for (const entry of kept) this.taken.push(entry)
    for (const { signs } of own) for (const sign of signs) this.signs.add(sign)
    if (!isExtra) this.turnover = Math.min(this.newCount, this.oldCount - this.seen.size) / (this.taken.length || 1)
    if (!isExtra || (kept.length > 0 && !hasArchive && endAt < 0)) return entries.length
    const last = kept.at(-1)
    return last ? entries.indexOf(last) + 1 : 0
  }

  end(cause: Ending): Paged {
    const ending = this.isLastBlank ? 'failed' : cause
    const gap = this.missesItsEnd(ending)
      ? 'out-of-repeats'
      : this.hasMet || !this.holdsNews()
        ? null
        : this.gapAt(ending)
    const growsAtTop = this.growsAtTop() || undefined
    return {
      marks: this.taken.slice(0, MOST_MARKS).map(({ signs }) => signs),
      isWhole: ending === 'last-page' && this.taken.length <= MOST_MARKS,
      isPastPages: this.isPastPages,
      newCount: this.newCount,
      turnover: this.turnover,
      gap: gap ?? (ending === 'bound' && !growsAtTop ? 'end-unseen' : null),
      growsAtTop,
      shortReadings: this.shortReadingsAfter(ending),
    }
  }

  /** A list that grows at its end has its news beyond the bound, however much above that is known. */
  private missesItsEnd(ending: Ending): boolean {
    if (ending !== 'bound') return false
    const hasOutgrown = !!this.paging.trail?.isWhole && this.seen.size > 0 && this.moved.size === 0
    return hasOutgrown || orderOf(this.taken) === 'oldest-first'
  }

  private growsAtTop(): boolean {
    const { isRepeated, trail, rules } = this.paging
    if (!isRepeated) return false
    if (trail?.growsAtTop && trail.rules === rules) return true
    return this.sunkCount > this.seen.size / 2 || orderOf(this.taken) === 'newest-first'
  }

  private shortReadingsAfter(ending: Ending): number | undefined {
    if (ending === 'failed') return undefined
    if (ending === 'known') return (this.paging.trail?.shortReadings ?? 1) - 1
    return this.paging.isRepeated && orderOf(this.taken) === 'newest-first' ? SHORT_READINGS : undefined
  }

  /** The entry's place in the last scan, if it was there. */
  private recognise({ signs }: Entry, place: number): number | undefined {
    const old = signs.map((sign) => this.oldPlaceBySign.get(sign)).find((each) => each !== undefined)
    if (old === undefined) return undefined
    this.seen.add(old)
    if (old !== place) this.moved.add(old)
    if (old < place) this.sunkCount++
    return old
  }

  /** Three old neighbours have moved, but for any that were deleted. Pinned and bumped entries do not move together. */
  private endsStreak(old: number): boolean {
    return this.moved.has(old) && [1, 2, 3].filter((back) => this.moved.has(old - back)).length >= 2
  }

  /** Whether a page after the first, with these old places, is at or below the entries of the last scan. */
  private hasFoundOld(places: (number | undefined)[]): boolean {
    const olds = places.filter((place) => place !== undefined)
    const unseenCount = this.oldCount - this.seen.size
    if (unseenCount === 0 || olds.some((old) => this.endsStreak(old))) return true
    if (olds.length > 0) return this.moved.size > Math.max(1, unseenCount)
    // So little is new above that it need not have pushed any old entry this far.
    return this.seen.size > 2 * this.newCount && this.newCount < places.length / 2
  }

  /** Whether an unknown entry is new, or undefined where nothing shows. */
  private verdictOn({ isStored, dateMs }: Entry): boolean | undefined {
    const horizonMs = this.paging.trail?.horizonMs ?? null
    if (isStored) return false
    return dateMs === null || horizonMs === null ? undefined : dateMs >= horizonMs
  }

  private verdicts(): (boolean | undefined)[] {
    return this.lastUnknown.map((entry) => this.verdictOn(entry))
  }

  private mayHoldNews(): boolean {
    const verdicts = this.verdicts()
    return verdicts.includes(true) || verdicts.filter((each) => each === undefined).length > verdicts.length / 2
  }

  /** Asked once the last page's articles have been read. Under other rules all may look new, so a date must prove it. */
  private holdsNews(): boolean {
    if (this.isBlind) return this.verdicts().findLast((each) => each !== undefined) === true
    return this.paging.trail?.rules === this.paging.rules ? this.mayHoldNews() : this.verdicts().includes(true)
  }

  private gapAt(ending: Ending): Paged['gap'] {
    const isProven = this.seen.size === this.oldCount || [...this.moved].some((old) => this.endsStreak(old))
    const hasSeenMost = this.seen.size > this.oldCount / 2
    if (this.isLastBlank && this.paging.endsAtBlank && hasSeenMost) return null
    if (ending === 'failed') return isProven && !this.isBlind ? null : 'open'
    if (ending === 'bound') return isProven || hasSeenMost ? null : 'out-of-repeats'
    if (ending === 'known') return null
    const overlaps = this.moved.size >= (this.pageCount > 1 ? 2 : 1) || hasSeenMost
    if (overlaps) return null
    if (ending === 'enough') return this.pageCount >= LIMITS.pagesBack ? 'too-long' : null
    // One that has shrunk was not full, so nothing was pushed out of it.
    const isFull = this.oldCount >= FEWEST_TO_TURN_OVER && this.taken.length >= 0.8 * this.oldCount
    return isFull ? 'turned-over' : null
  }
}
