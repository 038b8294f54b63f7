import { counted } from '../../../../shared/counted'
import { ProblemError } from '../../../../shared/problem'
import { inertAddress } from '../../../../shared/source/secrets'
import type { StepObject } from '../../../../shared/source/types'
import { cleanAddress } from '../../../extract/address'
import { pagesToAllow } from '../../../learn/category/pager'
import type { Entry } from '../../../learn/category/shelves'
import type { Worked } from '../../../learn/category/sketch'
import { formOf, pageKey } from '../../../learn/suggest/addresses'
import type { PageBytes } from '../../../page/page'
import type { Branches } from './branches'
import type { Listing } from './listing'
import type { Reading } from './reader'
import type { Shop } from './shop'

type Duty = Omit<Worked, 'bytes'> & { url: string }

export interface Plan {
  path: [start: string | string[], ...steps: StepObject[]]
  productCount: number
  productUrls: string[]
  doubts: string[]
}

const MOST_ROUNDS = 3
const PAGES_A_ROUND = 3
const MOST_LENDERS = 4
const MOST_WRONG_SHARE = 0.1

/** An address as a source file holds it, where `${` would open a secret. */
const startOf = ({ url }: { url: string }) => inertAddress(cleanAddress(url).replace(/#.*/s, ''))

function dutiesOf(listing: Listing, adverts: string[]): Duty[] {
  const known = listing.pages.map(({ url }) => pageKey(url))
  const duties = listing.pages.map(({ sketch, entries }, at) => ({
    url: sketch.url,
    wanted: entries.filter(({ marks }) => !marks.some((mark) => adverts.includes(mark))),
    next: listing.pages[at + 1]?.url ?? listing.unreadNext ?? null,
    known,
  }))
  // Where the last page that was read leads is not known.
  return listing.isComplete || listing.unreadNext ? duties : duties.slice(0, -1)
}

/** Learns the steps that lead to a category's products, and runs them as a scan would. */
export class Planner {
  constructor(
    private readonly reading: Reading,
    private readonly product: PageBytes,
    private readonly shop: Shop,
    private readonly branches: Branches,
  ) {}

  async plan(category: Listing, extent: Listing[]): Promise<Plan> {
    const adverts: string[] = []
    for (const listing of extent) adverts.push(...(await listing.adverts(adverts)))
    const duties = extent.flatMap((listing) => dutiesOf(listing, adverts))
    const lender = duties.some(({ next }) => next) ? undefined : await this.longerListing(category)
    const isLike = lender && extent.some((listing) => listing.isMarkedUpLike(lender))
    if (isLike) adverts.push(...(await lender.adverts(adverts)))
    const lent = (lender ? dutiesOf(lender, adverts).slice(0, PAGES_A_ROUND) : []).map((duty) =>
      isLike ? duty : { ...duty, wanted: undefined },
    )
    const { step, taken, strays, missed, brokenCount } = await this.learn(duties, adverts, lent)
    if (taken === 0 || strays + missed > taken * MOST_WRONG_SHARE) {
      throw new ProblemError({
        code: 'no-category-rule',
        message: `“${category.name}” is the product’s category, but no rule tells its own products from the other links.`,
        fix: `Open ${category.url} and mark its products.`,
        url: category.url,
      })
    }
    const pageCount = Math.max(...extent.map((listing) => listing.pageCount))
    const last = step.next ? { ...step, pages: pagesToAllow(pageCount) } : step
    const doubts = [
      ...(strays > 0 ? [`The path also takes ${counted(strays, 'link')} that may not be of the category.`] : []),
      ...(missed > 0 ? [`The path misses ${counted(missed, 'product')}.`] : []),
      ...extent.flatMap(({ needsScripts, name }) =>
        needsScripts ? `“${name}” has a button for more products, which only a script can follow.` : [],
      ),
      ...extent.flatMap(({ isComplete, unreadNext, name, pages }) => {
        const cause = unreadNext ? `, since ${unreadNext} could not be read` : ''
        return isComplete ? [] : `“${name}” was checked and counted up to page ${pages.length} only${cause}.`
      }),
    ]
    const productUrls = duties.flatMap(({ wanted = [] }) => wanted.map(({ url }) => url))
    const reach = { productCount: taken, productUrls }
    if (brokenCount > 0) {
      const doubt = `No rule follows the pages of “${category.name}”, so each is a start address. Add any that come later.`
      const starts = extent.flatMap(({ pages }) => pages.map(startOf))
      return { path: [starts, { css: step.css }], ...reach, doubts: [...doubts, doubt] }
    }
    const down = await this.stepDown(category, extent)
    const [only, ...more] = extent.map(startOf)
    const start = only && more.length === 0 ? only : extent.map(startOf)
    return { path: down ? [startOf(category), down, last] : [start, last], ...reach, doubts }
  }

  /** A step to the sub-categories, which also finds those that are added later. */
  private async stepDown(category: Listing, extent: Listing[]): Promise<StepObject | undefined> {
    if (extent.includes(category)) return undefined
    const isOf =
      ({ first }: Listing) =>
      ({ key }: Entry) =>
        first.keys.includes(key)
    const shelf = category.first.shelves.find(
      ({ entries }) => entries.length === extent.length && extent.every((listing) => entries.some(isOf(listing))),
    )
    if (!shelf) return undefined
    const duty = { url: category.url, wanted: shelf.entries, next: null, known: [] }
    const { step, strays, missed } = await this.learn([duty], [], [])
    return strays + missed === 0 ? step : undefined
  }

  /** A category of one page shows no pager and few cards, so a longer one tells how it will look when it has grown. */
  private async longerListing(category: Listing): Promise<Listing | undefined> {
    const { trail, ways, url } = category.first
    const siblings = ways.filter((way) => formOf(way.url).key === formOf(url).key && !way.isTeased)
    for (const each of [...trail.slice(-1), ...siblings].slice(0, MOST_LENDERS)) {
      const lender = await this.branches.tryOpen(each.url)
      while (lender && lender.pages.length < PAGES_A_ROUND && (await lender.turn()));
      if (lender && lender.pages.length > 1) return lender
    }
    return undefined
  }

  /** Learns from a few pages and runs the step on all. Those that it errs on join the next round. */
  private async learn(duties: Duty[], adverts: string[], lent: Duty[]) {
    const { engine, settings } = this.reading
    const taught = new Set([...duties.slice(0, 2), ...duties.slice(-1), ...lent])
    for (let round = 1; ; round++) {
      const pages = await Promise.all(
        [...taught].map(async (duty) => ({ ...duty, bytes: await this.shop.reader.bytes(duty.url) })),
      )
      const step = await engine.pool.run('categoryStep', { pages, adverts, product: this.product, settings })
      const { failed, ...trial } = await this.run(step, duties)
      const fresh = failed.filter((duty) => !taught.has(duty))
      if (fresh.length === 0 || round === MOST_ROUNDS) return { step, ...trial }
      for (const duty of fresh.slice(0, PAGES_A_ROUND)) taught.add(duty)
    }
  }

  private async run(step: StepObject, duties: Duty[]) {
    const { engine, settings } = this.reading
    const wanted = new Set(duties.flatMap((duty) => duty.wanted?.map(({ key }) => key) ?? []))
    const taken = new Set<string>()
    const failed: Duty[] = []
    let brokenCount = 0
    for (const duty of step.css ? duties : []) {
      const bytes = await this.shop.reader.bytes(duty.url)
      const { links, next } = await engine.pool.run('listing', { bytes, step, options: { structure: {}, settings } })
      const keys = new Set(links.map(({ url }) => pageKey(url)))
      for (const key of keys) taken.add(key)
      const isBroken = !!duty.next && (!next || pageKey(next) !== pageKey(duty.next))
      const runsOn = !duty.next && !!next && !duty.known.includes(pageKey(next))
      const isWrong = [...keys].some((key) => !wanted.has(key)) || duty.wanted?.some(({ key }) => !keys.has(key))
      brokenCount += Number(isBroken)
      if (isBroken || runsOn || isWrong) failed.push(duty)
    }
    const strays = [...taken].filter((key) => !wanted.has(key)).length
    return { taken: taken.size, strays, missed: wanted.size - taken.size + strays, brokenCount, failed }
  }
}
