import { countsOf } from '../../../../shared/counts'
import type { Sketch } from '../../../learn/category/sketch'
import { formOf, pageKey } from '../../../learn/suggest/addresses'
import { squeezed } from '../../../page/text'
import { Listing, withoutPlainAdverts } from './listing'
import type { Shop } from './shop'

/** Links of one kind are given up after this many that lead to no sub-category. */
const MOST_MISSES = 2
const MOST_DEPTH = 4
/** A category that lists the products of this many sub-categories is taken to list them all. */
const ENOUGH_COVERED = 4

/** A site's tree of categories, opened where it is needed. */
export class Branches {
  private readonly listings = new Map<string, Promise<Listing>>()
  private readonly misses = new Map<string, number>()

  constructor(private readonly shop: Shop) {}

  open(page: Sketch, name?: string): Promise<Listing> {
    const listing = this.listings.get(pageKey(page.url)) ?? this.study(page, name)
    this.listings.set(pageKey(page.url), listing)
    return listing
  }

  /** A box on a page of sub-categories must not pass for its own list, even where it shows their products. */
  private async study(page: Sketch, linkText = ''): Promise<Listing> {
    const isOwnName = page.name !== page.title && page.name !== this.shop.front?.name
    const name = linkText && (!isOwnName || squeezed(page.name).includes(squeezed(linkText))) ? linkText : page.name
    const shelf = await this.shop.ownShelf(page)
    const bare = await Listing.open(this.shop, page, name, undefined)
    if (
      shelf?.isBoxed &&
      shelf.isPriced &&
      page !== this.shop.front &&
      !(await this.shop.isFiledRightIn(shelf.entries, page))
    ) {
      for await (const { page: child } of this.pagesBelow(bare)) if (await this.shop.ownShelf(child)) return bare
    }
    return shelf ? Listing.open(this.shop, page, name, shelf) : bare
  }

  /** Undefined for a dead link or a product. */
  async tryOpen(url: string, name?: string): Promise<Listing | undefined> {
    const page = await this.shop.reader.trySketch(url)
    return page && !this.shop.isProduct(page) ? this.open(page, name) : undefined
  }

  private async *childrenOf(parent: Listing): AsyncGenerator<Listing> {
    for await (const { page, text } of this.pagesBelow(parent)) yield await this.open(page, text)
  }

  /** Breadcrumbs decide where there are any. Else a menu or the address does, or that the parent lists nothing else. */
  private async *pagesBelow(parent: Listing): AsyncGenerator<{ page: Sketch; text: string }> {
    const proven = new Set<string>()
    for (const way of parent.waysDown()) {
      const isHub = parent.pages.length === 0
      const kind = `${way.slot} ${formOf(way.url).key} ${way.isBelow} ${isHub}`
      const misses = this.misses.get(kind) ?? 0
      if (misses >= MOST_MISSES && !proven.has(kind)) continue
      const page = await this.shop.reader.trySketch(way.url)
      const isOther = page && !this.shop.isProduct(page) && !page.keys.some((key) => parent.first.keys.includes(key))
      const hasTrails = !!page?.trail.length || this.shop.product.trail.length > 0
      const isChild =
        isOther && (hasTrails ? this.shop.isBelow(page, parent.first) : way.isBelow || (isHub && way.isInContent))
      this.misses.set(kind, isChild ? 0 : misses + 1)
      if (!isChild) continue
      proven.add(kind)
      yield { page, text: way.text }
    }
  }

  /** The listings from this one down to the narrowest that holds the marked product; empty if none does. */
  async lineToProduct(listing: Listing, depth = 0): Promise<Listing[]> {
    if (depth < MOST_DEPTH) {
      for await (const child of this.childrenOf(listing)) {
        const line = await this.lineToProduct(child, depth + 1)
        if (line.length > 0) return [listing, ...line]
      }
    }
    return (await listing.holdsProduct()) ? [listing] : []
  }

  /** The listings that between them hold a category's products: itself, and those below it that it does not cover. */
  async extentOf(listing: Listing, found = new Set<Listing>(), depth = 0): Promise<Listing[]> {
    await listing.readAll()
    found.add(listing)
    // Each listing may give a product an address of its own, so its name counts too.
    const names = [...countsOf(listing.entries.map(({ text }) => text))].filter(([, count]) => count === 1)
    const own = new Set([...listing.entries.map(({ key }) => key), ...names.map(([text]) => text)])
    const extent = own.size > 0 ? [listing] : []
    if (depth >= MOST_DEPTH || !listing.isComplete) return extent
    let coveredCount = 0
    for await (const child of this.childrenOf(listing)) {
      const entries = withoutPlainAdverts(child.entries)
      const isCovered = entries.length > 0 && entries.every(({ key, text }) => own.has(key) || own.has(text))
      if (isCovered && ++coveredCount >= ENOUGH_COVERED && extent.length === 1) break
      if (isCovered || found.has(child)) continue
      const below = await this.extentOf(child, found, depth + 1)
      extent.push(...below.filter((each) => each.entries.some(({ key }) => !own.has(key))))
    }
    return extent
  }
}
