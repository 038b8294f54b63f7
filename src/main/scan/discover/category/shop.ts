import { shareOf } from '../../../../shared/counts'
import type { Category } from '../../../../shared/teaching'
import { builtLike } from '../../../learn/category/build'
import type { Way } from '../../../learn/category/glance'
import type { Mention } from '../../../learn/category/mentions'
import { speaksLike } from '../../../learn/category/particulars'
import type { Entry, Shelf } from '../../../learn/category/shelves'
import type { Sketch } from '../../../learn/category/sketch'
import { pageKey } from '../../../learn/suggest/addresses'
import { squeezed } from '../../../page/text'
import type { Reader } from './reader'

const MOST_SHELVES_TRIED = 6
const MOST_SIBLINGS_TRIED = 4
const LEAST_SCORE = -3
const MENU_SCORE = 2
const WITNESSES = 3
/** How far the products' own breadcrumbs can move a shelf's score. */
const TESTIMONY_WEIGHT = 5

const lastSegmentOf = (url: string) => /^[^?]*\/(?!index\.)([^/?]{4,})$/.exec(pageKey(url))?.[1]
const standsFor = ({ url, name }: Category, listing: Sketch) =>
  listing.keys.includes(pageKey(url)) || (!!name && squeezed(name) === squeezed(listing.name))
const hasPagedShelf = ({ shelves }: Sketch) => shelves.some(({ isPriced, isPaged }) => isPriced && isPaged)
export const isAlike = (a: Shelf, b: Shelf): boolean => a.slots.some((slot) => b.slots.includes(slot))

/** What the marked product and the front page tell about a site's other pages. */
export class Shop {
  private readonly isBuiltLikeProduct: (build: string[]) => boolean
  private readonly speaksLikeProduct: (particulars: string[]) => boolean
  private readonly holdsProducts = new Map<string, boolean>()
  private readonly frontLinks: Map<string, Way>

  constructor(
    readonly reader: Reader,
    readonly product: Sketch,
    readonly front: Sketch | undefined,
    lastCrumb: Sketch | undefined,
  ) {
    this.isBuiltLikeProduct = builtLike(product, [front, lastCrumb])
    this.speaksLikeProduct = speaksLike(product.particulars, front?.particulars ?? [])
    this.frontLinks = new Map(front?.ways.map((way) => [way.key, way]))
  }

  isProduct(page: Sketch): boolean {
    if (!this.isBuiltLikeProduct(page.build) || (hasPagedShelf(page) && !hasPagedShelf(this.product))) return false
    // All pages of a plain site are built much alike, but a listing has links where a product has its particulars.
    const linked = new Set(this.product.ways.map(({ key }) => key))
    const listsOthers = page.shelves.some(
      ({ isBoxed, entries }) => !isBoxed && entries.some(({ key }) => !linked.has(key)),
    )
    return !listsOthers || this.speaksLikeProduct(page.particulars)
  }

  /** A page's mentions, less those of a menu of categories, which the front page has just the same. */
  mentionsOn({ mentions, ways }: Sketch): Mention[] {
    const isInFrame = ({ url }: Mention) => {
      const [own, front] = [ways.find(({ key }) => key === pageKey(url)), this.frontLinks.get(pageKey(url))]
      const isMentioned = this.front?.mentions.some((each) => each.url === url)
      return isMentioned && own?.slot === front?.slot && own?.linkCount === front?.linkCount
    }
    const menu = mentions.filter((mention) => mention.kind === 'category' && isInFrame(mention))
    return menu.length > 1 ? mentions.filter((mention) => !menu.includes(mention)) : mentions
  }

  /** Whether product pages say which category they are in. */
  get namesCategories(): boolean {
    const mentions = this.mentionsOn(this.product)
    return this.product.trail.length > 0 || mentions.some(({ kind }) => kind === 'category' || kind === 'back')
  }

  /** Whether a link is there for the page that it is on, and not only in the menus that the front page has too. */
  isOwnWay({ key, slot, linkCount }: Way): boolean {
    const onFront = this.frontLinks.get(key)
    return !onFront || linkCount > onFront.linkCount || slot !== onFront.slot
  }

  /** Whether a page's breadcrumbs pass through a listing. */
  isBelow({ trail }: Sketch, listing: Sketch): boolean {
    return trail.some((crumb) => standsFor(crumb, listing))
  }

  private isFiledUnder(page: Sketch, listing: Sketch): boolean {
    return this.isBelow(page, listing) || this.mentionsOn(page).some((mention) => standsFor(mention, listing))
  }

  /** The share of a few entries whose own pages put them in a listing. */
  async testimony(entries: Entry[], listing: Sketch, count = WITNESSES): Promise<number> {
    return shareOf(await this.witnesses(entries, count), (page) => page && this.isFiledUnder(page, listing))
  }

  /** Whether most of a few entries are in the listing itself, and not in one below it. */
  async isFiledRightIn(entries: Entry[], listing: Sketch): Promise<boolean> {
    const pages = this.namesCategories ? await this.witnesses(entries, WITNESSES) : []
    return shareOf(pages, (page) => page && this.isFiledUnder({ ...page, trail: page.trail.slice(-1) }, listing)) >= 0.5
  }

  private witnesses(entries: Entry[], count: number): Promise<(Sketch | undefined)[]> {
    const cheapest = entries.toSorted((a, b) => Number(this.reader.has(b.url)) - Number(this.reader.has(a.url)))
    return Promise.all(cheapest.slice(0, count).map(({ url }) => this.reader.trySketch(url)))
  }

  /** A listing may link to the product under an address of its own, such as one that names the category. */
  async includesProduct(entries: Entry[]): Promise<boolean> {
    const { keys, url, title, name } = this.product
    if (entries.some(({ key }) => keys.includes(key))) return true
    const isNamesake = (entry: Entry) =>
      (!!lastSegmentOf(url) && lastSegmentOf(entry.url) === lastSegmentOf(url)) ||
      (!!name && squeezed(entry.text).includes(squeezed(name))) ||
      (entry.text.length > 3 && name === title && squeezed(title).includes(squeezed(entry.text)))
    for (const entry of entries.filter(isNamesake).slice(0, WITNESSES)) {
      const page = await this.reader.trySketch(entry.url)
      if (page && (page.keys.some((key) => keys.includes(key)) || (page.title === title && page.name === name)))
        return true
    }
    return false
  }

  /** Whether a shelf's cards lead to products. One look serves all shelves that are marked up like it. */
  async isOfProducts({ slots, entries, isPriced, score }: Shelf): Promise<boolean> {
    if (entries.some(({ key }) => this.product.keys.includes(key))) return true
    const isMenu = !isPriced && score < MENU_SCORE && entries.every(({ key }) => this.frontLinks.has(key))
    if (isMenu) return false
    const kind = `${slots.toSorted()} ${isPriced}`
    // Without prices, tiles of sub-categories may be marked up just as products are.
    if (isPriced && this.holdsProducts.get(kind)) return true
    const plainest = entries.toSorted((a, b) => a.marks.length - b.marks.length)
    for (const { url } of plainest.slice(0, isPriced ? WITNESSES : this.holdsProducts.has(kind) ? 1 : 2)) {
      const page = await this.reader.trySketch(url)
      const isProduct = !!page && this.isProduct(page)
      this.holdsProducts.set(kind, isProduct)
      if (isProduct) return true
    }
    return false
  }

  /** Whether the front page or the product's has the very same cards together. */
  isRepeated(shelf: Shelf): boolean {
    const keysOf = ({ entries }: Shelf) => String(entries.map(({ key }) => key))
    const others = [...(this.front?.shelves ?? []), ...this.product.shelves]
    return others.some((other) => other !== shelf && keysOf(other) === keysOf(shelf))
  }

  /** Whether the front page or the product's has the same box. */
  private recurs({ entries, caption }: Shelf): boolean {
    const keys = new Set(entries.map(({ key }) => key))
    return [...(this.front?.shelves ?? []), ...this.product.shelves].some(
      (other) =>
        other.caption === caption &&
        (other.isPriced || other.entries.filter(({ key }) => keys.has(key)).length > keys.size / 2),
    )
  }

  /** A short list has no pager to tell it from a box, but it stands where a longer category has its list. */
  private async placedAsPaged(rivals: Shelf[], listing: Sketch): Promise<Shelf | undefined> {
    const slot = listing.keys.map((key) => this.frontLinks.get(key)?.slot).find(Boolean)
    const siblings = listing.ways.filter(({ key }) => slot && this.frontLinks.get(key)?.slot === slot)
    for (const { url } of siblings.slice(0, MOST_SIBLINGS_TRIED)) {
      const paged = (await this.reader.trySketch(url))?.shelves.find(({ isPaged }) => isPaged)
      const shelf = paged && rivals.find((each) => !each.isBoxed && each.place === paged.place && isAlike(each, paged))
      if (shelf) return shelf
    }
    return undefined
  }

  /** The shelf of a listing's own products; none if it only has sub-categories, or boxes of others' products. */
  async ownShelf(listing: Sketch): Promise<Shelf | undefined> {
    const rivals: Shelf[] = []
    for (const shelf of listing.shelves.slice(0, MOST_SHELVES_TRIED)) {
      if (shelf.score < Math.max(LEAST_SCORE, (rivals[0]?.score ?? LEAST_SCORE) - TESTIMONY_WEIGHT)) break
      if (!(shelf.isBoxed && this.recurs(shelf)) && (await this.isOfProducts(shelf))) rivals.push(shelf)
    }
    const [first, second] = rivals
    if (!this.namesCategories && second && !first?.isPaged) return (await this.placedAsPaged(rivals, listing)) ?? first
    if (!this.namesCategories || (!second && !first?.isBoxed)) return first
    let best: { shelf: Shelf; score: number } | undefined
    for (const shelf of rivals) {
      if (best && best.score >= shelf.score + TESTIMONY_WEIGHT) break
      const share = await this.testimony(shelf.entries, listing)
      const score = shelf.score + (share >= 0.5 ? TESTIMONY_WEIGHT : 0)
      if ((share >= 0.5 || !shelf.isBoxed) && (!best || score > best.score)) best = { shelf, score }
    }
    return best?.shelf
  }
}
