import type { TraceStep } from '../../shared/api'
import type { Problem } from '../../shared/problem'
import { type Source, type StepObject, stepsOf } from '../../shared/source/types'
import type { Miss } from '../extract/fields'
import type { Reading } from '../extract/reading'
import type { PagePlace } from '../store/pages'
import type { News } from './rhythm'

const MOST_PAGES = 50
const MOST_EXAMPLES = 5

export interface MissCount extends Miss {
  count: number
  url: string
}

/** What a walk has seen of one configurator's targets. */
export interface TargetTally {
  readingCount: number
  misses: Map<string, MissCount>
  /** The bound or rule that last left a page with nothing to read. */
  emptiedBy?: { rule: string; url: string }
  /** Targets that were known or unchanged, and items that were filtered: the rules work, but add nothing. */
  standingCount: number
}

function labelOf({ mask, links, css }: StepObject): string {
  return mask ?? (links === undefined ? `css: ${css}` : `links: ${links}`)
}

/** The record of one walk, from which come its trace and its source's health. */
export class Tally {
  readonly steps: TraceStep[][]
  readonly targets: TargetTally[]
  readonly problems: Problem[] = []
  /** The first time printed without a zone, and the first date whose day could not be told from its month. */
  zonelessTime?: string
  undecidedDate?: string
  /** Known once the walk is over. */
  news?: News
  pagesRead = 0
  pagesLeft = 0
  addedCount = 0

  constructor(source: Source) {
    this.targets = source.configurators.map(() => ({ readingCount: 0, misses: new Map(), standingCount: 0 }))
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

  page(place: PagePlace & { url: string }, found: number, problem?: Problem): void {
    const step = this.step(place)
    this.pagesRead++
    if (problem) this.problems.push(problem)
    if (step && !problem) step.pagesRead++
    if (step && step.pages.length < MOST_PAGES) step.pages.push({ url: place.url, found, problem })
  }

  keep(place: PagePlace, count = 1): void {
    const step = this.step(place)
    if (step) step.kept += count
  }

  /** A page that seemed to give an item turned out to have failed. */
  takeBack(place: PagePlace & { url: string }, problem: Problem): void {
    const listed = this.step(place)?.pages.find(({ url }) => url === place.url)
    if (listed) Object.assign(listed, { found: 0, problem })
    this.problems.push(problem)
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
