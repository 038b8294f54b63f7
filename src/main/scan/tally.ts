import type { TraceStep } from '../../shared/api'
import type { Problem } from '../../shared/problem'
import { labelOf } from '../../shared/source/step-kind'
import { givesMessages, type Source, stepsOf } from '../../shared/source/types'
import type { Miss } from '../extract/fields'
import type { Sight } from '../extract/listing-sight'
import type { Reading } from '../extract/reading'
import type { ItemRecord } from '../store/items'
import type { PagePlace, PendingPage } from '../store/pages'
import { isStart } from './frontier'
import type { Failure } from './health/failures'
import type { Showing } from './health/listings'
import { type Sample, sampleOf } from './health/samples'
import type { News } from './rhythm'
import { roleOf } from './role'

const MOST_PAGES = 50
const MOST_EXAMPLES = 5
const MOST_SAMPLES = 200
const MOST_REREADS = 30

interface MissCount extends Miss {
  count: number
  url: string
}

/** A stored item that was read again. */
export interface Reread {
  reading: Reading
  before: ItemRecord
  isByTheseRules: boolean
  url: string
  article?: Pick<PendingPage, 'key' | 'headline'>
}

/** What a walk has seen of one configurator's pages and items. */
export interface TargetTally {
  readingCount: number
  misses: Map<string, MissCount>
  /** The bound or rule that last left a page with nothing to read. */
  emptiedBy?: { rule: string; url: string }
  /** Targets that were known or unchanged, and items that were filtered: the rules work, but add nothing. */
  standingCount: number
  /** A feed or a sitemap had nothing to give, which is no fault. */
  isIdle?: boolean
  /** Of new items. */
  samples: Sample[]
  rereads: Reread[]
  showings: Showing[]
  failures: Failure[]
}

/** The record of one walk, from which come its trace and its source's health. */
export class Tally {
  readonly steps: TraceStep[][]
  readonly targets: TargetTally[]
  /** Those that are no page's failure. */
  readonly problems: Problem[] = []
  /** The first time printed without a zone, and the first date whose day could not be told from its month. */
  zonelessTime?: string
  undecidedDate?: string
  /** Known once the walk is over. */
  news?: News
  pagesRead = 0
  pagesLeft = 0
  addedCount = 0

  constructor(private readonly source: Source) {
    this.targets = source.configurators.map(() => ({
      readingCount: 0,
      misses: new Map(),
      standingCount: 0,
      samples: [],
      rereads: [],
      showings: [],
      failures: [],
    }))
    this.steps = source.configurators.map((each, configurator) =>
      [...stepsOf(each).map(labelOf), 'structure'].map((label, depth) => ({
        configurator,
        depth,
        label,
        pagesRead: 0,
        pages: [],
        kept: 0,
        dropped: [],
      })),
    )
  }

  get trace(): TraceStep[] {
    return structuredClone(this.steps.flat())
  }

  private step({ configurator, depth }: PagePlace): TraceStep | undefined {
    return this.steps[configurator]?.[depth]
  }

  /** `seen` is absent where the page has failed or has not changed. */
  page(place: PendingPage, found: number, problem?: Problem, seen?: Sight): void {
    const step = this.step(place)
    this.pagesRead++
    if (problem) this.fail(place, problem)
    else this.show(place, seen?.taken.length ?? found, seen)
    if (step && !problem) step.pagesRead++
    if (step && step.pages.length < MOST_PAGES) step.pages.push({ url: place.url, found, problem })
  }

  private show({ configurator, depth, key, url, pageNumber }: PendingPage, found: number, seen?: Sight): void {
    const role = roleOf(this.source, { configurator, depth })
    // Threads come and go, so only a start page's messages have a usual number.
    const isListing = !!role?.step || (depth === 0 && givesMessages(role?.structure))
    if (isListing && pageNumber === 1) this.targets[configurator]?.showings.push({ depth, key, url, found, seen })
  }

  fail(page: PendingPage, problem: Problem): void {
    const ofArticle = page.failingSinceMs || page.isRevisit ? 'retry' : 'article'
    const role = isStart(page) ? 'start' : roleOf(this.source, page)?.isArticle ? ofArticle : 'listing'
    this.targets[page.configurator]?.failures.push({ problem, url: page.url, role })
  }

  /** A reading that was stored. `known` is the item that it was recognised as, and whether the same rules read that. */
  item(
    page: PagePlace & Pick<PendingPage, 'url' | 'headline'>,
    reading: Reading,
    known?: Pick<Reread, 'before' | 'isByTheseRules'>,
  ): void {
    const targets = this.targets[page.configurator]
    if (!targets || (reading.values.enclosure && reading.guid === undefined)) return
    const { url, key, headline } = page
    const article = roleOf(this.source, page)?.isArticle ? { key, headline } : undefined
    if (!known && targets.samples.length < MOST_SAMPLES) targets.samples.push(sampleOf(reading, url, article))
    if (known && targets.rereads.length < MOST_REREADS) targets.rereads.push({ ...known, reading, url, article })
  }

  keep(place: PagePlace, count = 1): void {
    const step = this.step(place)
    if (step) step.kept += count
  }

  /** A page that seemed to give an item turned out to have failed. */
  takeBack(place: PendingPage, problem: Problem): void {
    const listed = this.step(place)?.pages.find(({ url }) => url === place.url)
    if (listed) Object.assign(listed, { found: 0, problem })
    const targets = this.targets[place.configurator]
    if (targets) targets.samples = targets.samples.filter(({ articleKey }) => articleKey !== place.key)
    this.fail(place, problem)
    this.addedCount--
    this.keep(place, -1)
  }

  drop(place: PagePlace, reason: string, example: string): void {
    const dropped = this.step(place)?.dropped ?? []
    const known = dropped.find((each) => each.reason === reason) ?? { reason, count: 0, examples: [] }
    if (known.count++ === 0) dropped.push(known)
    if (known.examples.length < MOST_EXAMPLES) known.examples.push(example)
  }

  standing({ configurator }: PagePlace): void {
    const targets = this.targets[configurator]
    if (targets) targets.standingCount++
  }

  idle(place: PagePlace): void {
    const targets = this.targets[place.configurator]
    if (targets) targets.isIdle = true
  }

  emptied({ configurator }: PagePlace, rule: string, url: string): void {
    const targets = this.targets[configurator]
    if (targets) targets.emptiedBy = { rule, url }
  }

  readings({ configurator }: PagePlace, readings: Reading[], url: string): void {
    const targets = this.targets[configurator]
    if (!targets) return
    targets.readingCount += readings.length
    for (const { misses, date } of readings) {
      for (const miss of misses) {
        const known = targets.misses.get(miss.field) ?? { ...miss, count: 0, url }
        targets.misses.set(miss.field, { ...miss, ...known, count: known.count + 1 })
      }
      if (date?.lacksZone) this.zonelessTime ??= date.printed
      if (date && !date.iso) this.undecidedDate ??= date.printed
    }
  }
}
