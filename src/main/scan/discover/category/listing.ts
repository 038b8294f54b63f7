import { bestOf } from '../../../../shared/counts'
import { suspectsAmong } from '../../../learn/category/adverts'
import { isVariant, type Way } from '../../../learn/category/glance'
import { onwardByAddress, onwardFrom, type Turn } from '../../../learn/category/pager'
import type { Entry, Shelf } from '../../../learn/category/shelves'
import type { Sketch } from '../../../learn/category/sketch'
import { isSelection } from '../../../learn/category/words'
import { foldersAbove, pageKey } from '../../../learn/suggest/addresses'
import { isAlike, type Shop } from './shop'

export interface ListingPage {
  sketch: Sketch
  /** As the page before it links to it. */
  url: string
  entries: Entry[]
  /** The addresses that may be the next page's, the likeliest first. */
  onward: string[]
}

const MOST_PAGES_OF_LISTING = 200
const ONWARD_TRIES = 2
const MOST_LINKS_OF_CARD = 4
const ADVERT_WITNESSES = 5

const startOf = ({ entries }: Shelf) => entries[0]?.box ?? 0

/** A category's pages with its own products on each, read as far as they are asked for. */
export class Listing {
  readonly pages: ListingPage[] = []
  isComplete = false
  /** The page after the last that was read, if it could not be had. */
  unreadNext: string | undefined
  private readonly listed = new Set<string>()
  /** Products on the first page that stand apart from its list, and do not say that they are of it. */
  private unclaimed: Entry[] = []

  private constructor(
    private readonly shop: Shop,
    readonly first: Sketch,
    readonly name: string,
    private readonly model: Shelf | undefined,
  ) {}

  /** `own` is the shelf of its own products, which a page of sub-categories lacks. */
  static async open(shop: Shop, first: Sketch, name: string, own: Shelf | undefined): Promise<Listing> {
    const listing = new Listing(shop, first, name, own)
    if (own) await listing.add(first, first.url, own)
    else listing.isComplete = true
    return listing
  }

  isMarkedUpLike({ model }: Listing): boolean {
    return !!model && !!this.model && isAlike(model, this.model)
  }

  get isBoxed(): boolean {
    return !!this.model?.isBoxed
  }

  /** It ends in a button that only a script can follow. */
  get needsScripts(): boolean {
    return this.pages.length === 1 && !this.unreadNext && this.first.hasMoreButton && !!this.model?.isPaged
  }

  get url(): string {
    return this.first.url
  }

  get entries(): Entry[] {
    return this.pages.flatMap(({ entries }) => entries)
  }

  /** Of a listing that was not read to its end, as many as its pager shows. */
  get pageCount(): number {
    const shown = this.isComplete
      ? []
      : this.pages.flatMap(({ sketch }) => sketch.turns.map(({ number = 0 }) => number))
    return Math.max(this.pages.length, ...shown)
  }

  /** The keys of its first page's links to its other pages. */
  get pagerKeys(): string[] {
    return [...this.first.turns.map(({ url }) => url), ...(this.pages[0]?.onward ?? [])].map(pageKey)
  }

  get canGoOn(): boolean {
    return !this.isComplete && !this.unreadNext && this.pages.length < MOST_PAGES_OF_LISTING
  }

  /** Reads the next page: the likeliest link of the pager that brings new products. */
  async turn(): Promise<ListingPage | undefined> {
    const last = this.pages.at(-1)
    if (!last || !this.canGoOn) return undefined
    for (const [rank, url] of last.onward.slice(0, ONWARD_TRIES).entries()) {
      const sketch = await this.shop.reader.trySketch(url)
      // To pass over a page that is surely the next would cut the category short without a word.
      if (!sketch && rank === 0 && this.isSurelyNext(url, last.sketch)) {
        this.unreadNext = url
        return undefined
      }
      const isLoaded = last.sketch.turns.some((turn) => turn.url === url && turn.sign === 'loaded')
      const shelf = sketch && (this.shelfOn(sketch) ?? (isLoaded ? await this.loadedShelf(sketch) : undefined))
      if (sketch && shelf?.entries.some(({ key }) => !this.listed.has(key))) return this.add(sketch, url, shelf)
    }
    this.isComplete = true
    return undefined
  }

  async readAll(): Promise<void> {
    while (await this.turn());
  }

  /** Reads on until the marked product shows among the listing's own. */
  async holdsProduct(): Promise<boolean> {
    if (await this.shop.includesProduct(withoutPlainAdverts(this.entries))) return true
    for (let page = await this.turn(); page; page = await this.turn()) {
      if (await this.shop.includesProduct(withoutPlainAdverts(page.entries))) return true
    }
    return false
  }

  /** The marks of the cards that stand among the category's own and are not of it, besides those `known`. */
  async adverts(known: string[] = []): Promise<string[]> {
    const { shop, first } = this
    const marks: string[] = []
    const isLeft = ({ marks: own }: Entry) => !own.some((mark) => marks.includes(mark) || known.includes(mark))
    const suspects = suspectsAmong(this.pages.map(({ entries }) => entries))
    const canTell = suspects.length > 0 && shop.namesCategories && (await shop.testimony(this.entries, first)) > 0
    for (const { mark, entries, isPlain, recurs } of suspects) {
      if (!entries.some(isLeft)) continue
      const isEnough = isPlain || (canTell && recurs)
      if (!isEnough && !(await this.areNoProducts(entries))) continue
      // A category's own product may be pinned or paid for, and then be listed nowhere else.
      const unlisted = entries.filter(({ key }) =>
        this.entries.every((each) => each.key !== key || each.marks.includes(mark)),
      )
      if (!canTell || (await shop.testimony(unlisted, first, ADVERT_WITNESSES)) === 0) marks.push(mark)
    }
    return marks
  }

  /** The links that may lead to sub-categories, and whether a menu or the address says that they do. */
  waysDown(): (Way & { isBelow: boolean })[] {
    const { ways, keys, nested, trail, cardKeys, url } = this.first
    const others = new Set([...this.listed, ...cardKeys, ...this.pagerKeys, ...trail.map((each) => pageKey(each.url))])
    const isInFolder = (way: Way) => foldersAbove(way.url).some((folder) => keys.includes(pageKey(folder)))
    return ways
      .filter((way) => !others.has(way.key) && !(this.model && isVariant(way.url, url)))
      .map((way) => ({ ...way, isBelow: nested.includes(way.key) || isInFolder(way) }))
      .filter((way) => (way.isBelow || this.shop.isOwnWay(way)) && !isSelection({ name: way.text, url: way.url }))
  }

  private isSurelyNext(url: string, { turns }: Sketch): boolean {
    const isNext = ({ number, sign }: Turn) =>
      number === this.pages.length + 1 || (sign && /\d/.test(pageKey(url).replace(/^[^/?]*/, '')))
    return turns.some((turn) => turn.url === url && isNext(turn))
  }

  private async areNoProducts([entry]: Entry[]): Promise<boolean> {
    const page = entry && (await this.shop.reader.trySketch(entry.url))
    return !!page && !this.shop.isProduct(page)
  }

  private shelfOn({ shelves }: Sketch): Shelf | undefined {
    const { model } = this
    if (!model) return undefined
    const alike = shelves.filter(
      (shelf) =>
        isAlike(shelf, model) && (!shelf.isBoxed || shelf.caption === model.caption || !this.hasBox(shelf.caption)),
    )
    // A last page may have fewer products than a menu has links.
    const linked = new Set([...this.first.keys, ...this.first.ways.map(({ key }) => key)])
    const novelty = ({ entries }: Shelf) => (entries.some(({ key }) => !linked.has(key)) ? 2 : 0)
    const likeness = ({ caption, place }: Shelf) =>
      (caption === model.caption ? 5 : 0) + (place === model.place ? 3 : 0)
    return bestOf(alike, (shelf) => shelf.score + likeness(shelf) + novelty(shelf))
  }

  /** What a button loads may be the cards alone, with no page around them. */
  private async loadedShelf(sketch: Sketch): Promise<Shelf | undefined> {
    const shelf = await this.shop.ownShelf(sketch)
    return shelf?.isBoxed ? undefined : shelf
  }

  private hasBox(caption: string): boolean {
    return this.first.shelves.some((shelf) => shelf !== this.model && shelf.caption === caption)
  }

  /** A list may go on after a banner, stand in sections under headings, or have its first products set large. */
  private async add(sketch: Sketch, url: string, main: Shelf): Promise<ListingPage> {
    const { shop, first, pages } = this
    const page: ListingPage = { sketch, url, entries: [], onward: onwardFrom(url, pages.length + 1, sketch.turns) }
    const isOnlyCard = (key: string) => main.entries.every((entry) => entry.key === key)
    const links = sketch.ways.flatMap((way) => (isOnlyCard(way.key) ? [] : way.url))
    const byAddress = page.onward.length === 0 ? onwardByAddress(this.url, url, links) : []
    page.onward.push(...byAddress)
    // A card may link to its category, and a pager's link may be marked up as a card.
    const ownPages = new Set([...first.keys, ...[...pages.map((each) => each.url), ...byAddress].map(pageKey)])
    const take = (to: ListingPage, entries: Entry[]) => {
      to.entries.push(...entries.filter(({ key }) => !ownPages.has(key)))
      for (const { key } of entries) this.listed.add(key)
    }
    // The links of a last page's only card, such as its brand's, look like a list of their own.
    const isOneCard = this.model?.isPriced && !main.isPriced && main.entries.length <= MOST_LINKS_OF_CARD
    for (const entry of main.entries) if (!isOneCard || !(await this.areNoProducts([entry]))) take(page, [entry])
    for (const shelf of sketch.shelves) {
      const { entries, isPriced, isBoxed, caption } = shelf
      const [isLike, isNew] = [isAlike(shelf, main), entries.every(({ key }) => !this.listed.has(key))]
      const isSection = isLike && !!main.caption && !!caption && (sketch === first || !this.hasBox(caption))
      if (!isNew || isPriced !== main.isPriced || !(isLike || isPriced) || (isBoxed && !isSection)) continue
      if (!(await shop.isOfProducts(shelf))) continue
      // Even without a caption, a box follows the list's pager, has a wrapper of its own, or stands on other pages too.
      const isPastPager = main.isPaged && !shelf.isPaged && startOf(shelf) > startOf(main)
      const isApart = isBoxed || isPastPager || (isLike && shelf.place !== main.place) || shop.isRepeated(shelf)
      if (shop.namesCategories ? (await shop.testimony(entries, first)) > 0.5 : isLike && !isApart) take(page, entries)
      else if (sketch === first && !isApart) this.unclaimed.push(...entries)
    }
    // They are its own after all if the first page is short of just so many.
    const [opening] = pages
    if (opening && pages.length === 1 && opening.entries.length + this.unclaimed.length === page.entries.length)
      take(opening, this.unclaimed)
    pages.push(page)
    return page
  }
}

export function withoutPlainAdverts(entries: Entry[]): Entry[] {
  const marks = suspectsAmong([entries]).flatMap(({ mark, isPlain }) => (isPlain ? mark : []))
  return entries.filter((entry) => !entry.marks.some((mark) => marks.includes(mark)))
}
