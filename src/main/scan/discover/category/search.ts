import { bestOf } from '../../../../shared/counts'
import type { Category } from '../../../../shared/teaching'
import { isVariant } from '../../../learn/category/glance'
import { promiseFor, SELECTION_COST } from '../../../learn/category/promise'
import type { Sketch } from '../../../learn/category/sketch'
import { isResorted, isSelection } from '../../../learn/category/words'
import { pageKey } from '../../../learn/suggest/addresses'
import type { Branches } from './branches'
import { type Listing, withoutPlainAdverts } from './listing'
import type { Shop } from './shop'

export interface Finding {
  listing: Listing
  /** Wider and further listings that hold the product. */
  others: Category[]
  doubt?: string
}

interface Lookout {
  promise: number
  look(): Promise<void>
}

const MOST_NAMED = 8
const MOST_PAGES_DOWN = 300
/** After a listing with the product is found, a likelier one is sought for this many more pages. */
const PAGES_AFTER_FIND = 50
/** A place in the markup whose links lead only to products, or nowhere, is given up. */
const MOST_MISSES = 3
const MOST_DEPTH = 4
/** A listing that has not been read may be as good as any, unless its link stood among products. */
const UNREAD_PROMISE = 5
/** Listings that promise about as much are read to their ends and compared. */
const CLOSE_PROMISE = 2
/** Closer than this, the choice between two listings is a guess. */
const TIED_PROMISE = 0.75
/** A list under a caption may be a box of what was recently viewed. */
const BOX_COST = 3

const categoryOf = ({ name, url }: Listing): Category => ({ name, url })

/** Tries the listings that the product's page names: its last breadcrumb, and its links to categories. */
export async function amongNamed(shop: Shop, branches: Branches): Promise<Finding | undefined> {
  const [{ trail }, mentions] = [shop.product, shop.mentionsOn(shop.product)]
  const crumbKeys = trail.map(({ url }) => pageKey(url))
  const filed = mentions.filter((each) => (each.kind === 'category' || each.kind === 'back') && !isSelection(each))
  const hinted = mentions.filter((each) => each.kind !== 'selection' && !filed.includes(each) && !isSelection(each))
  const named = [...trail.slice(-1), ...filed.filter(({ url }) => !crumbKeys.includes(pageKey(url)))]
  const held: Listing[] = []
  for (const { url, name } of named.slice(0, MOST_NAMED)) {
    const listing = await branches.tryOpen(url, name)
    if (listing && !held.includes(listing) && (await listing.holdsProduct())) held.push(listing)
  }
  const isWider = (listing: Listing) =>
    held.some(({ first }) => first !== listing.first && shop.isBelow(first, listing.first))
  const listing = held.find((each) => !isWider(each) && !isSelection(each)) ?? held[0]
  if (listing) return { listing, others: [...trail.toReversed(), ...held.map(categoryOf)] }

  // Hints and wider breadcrumbs may be a level or more above the product.
  for (const { url, name } of [...trail.slice(-2).reverse(), ...hinted].slice(0, MOST_NAMED)) {
    const top = await branches.tryOpen(url, name)
    const [narrowest, ...wider] = top ? (await branches.lineToProduct(top)).reverse() : []
    if (narrowest)
      return { listing: narrowest, others: [...wider.map(categoryOf), ...narrowest.first.trail.toReversed()] }
  }
  const [crumb] = named
  const unlisting = crumb && (await branches.tryOpen(crumb.url, crumb.name))
  if (!unlisting || unlisting.pages.length === 0) return undefined
  const doubt = `The product’s page names “${unlisting.name}”, but the product was not seen among those that it lists.`
  return { listing: unlisting, others: [], doubt }
}

/** Walks down from a start page, the likeliest listing first, until one shows the product among its own. */
export async function downFrom(start: Sketch, shop: Shop, branches: Branches): Promise<Finding | undefined> {
  const judge = promiseFor(shop.product)
  const waiting = new Set<Lookout>()
  const seen = new Set([...start.keys, ...shop.product.keys])
  const missesBySlot = new Map<string, number>()
  const held = new Map<Listing, number>()

  function offerWays(page: Sketch, depth: number, listing?: Listing): void {
    const hasProducts = page !== shop.front && (page === shop.product || !!listing?.pages[0])
    const inCards = new Set(page.cardKeys)
    for (const { url } of [...page.turns, ...(listing?.entries ?? [])]) seen.add(pageKey(url))
    for (const key of listing?.pagerKeys ?? []) seen.add(key)
    for (const { url, key, slot, text: name } of page.ways) {
      if (seen.has(key) || inCards.has(key) || isResorted(url) || (hasProducts && isVariant(url, page.url))) continue
      seen.add(key)
      const promise = judge.ofName({ name, url }) - depth / 4
      const look = async () => {
        const misses = missesBySlot.get(slot) ?? 0
        if (misses >= MOST_MISSES) return
        const found = await branches.tryOpen(url, name)
        missesBySlot.set(slot, found ? Number.NEGATIVE_INFINITY : misses + 1)
        if (found) await consider(found, promise, depth)
      }
      waiting.add({ promise: promise + (hasProducts ? UNREAD_PROMISE / 3 : UNREAD_PROMISE), look })
    }
  }

  async function consider(listing: Listing, byName: number, depth: number): Promise<void> {
    if (depth < MOST_DEPTH) offerWays(listing.first, depth + 1, listing)
    // Any page may have one link to the product.
    if (listing.entries.length === 1 && !listing.first.shelves.some(({ isPriced }) => isPriced)) return
    const promise = byName + judge.ofEntries(listing.entries) - (listing.isBoxed ? BOX_COST : 0)
    const check = async (entries = listing.entries) => {
      if (await shop.includesProduct(withoutPlainAdverts(entries))) held.set(listing, promise)
      else if (listing.canGoOn) waiting.add({ promise: promise - listing.pages.length / 50, look })
    }
    const look = async () => check((await listing.turn())?.entries ?? [])
    await check()
  }

  // A front page lists from all categories, and is the answer only where there are none.
  await consider(await branches.open(start), start === shop.front ? -SELECTION_COST : 0, 0)
  offerWays(shop.product, 2)
  let stopsAt = Math.max(0, shop.reader.pagesLeft - MOST_PAGES_DOWN)
  while (shop.reader.pagesLeft > stopsAt) {
    const next = bestOf(waiting, ({ promise }) => promise)
    const best = Math.max(...held.values())
    if (!next || next.promise <= best - CLOSE_PROMISE) break
    if (best > -SELECTION_COST / 2) stopsAt = Math.max(stopsAt, shop.reader.pagesLeft - PAGES_AFTER_FIND)
    waiting.delete(next)
    await next.look()
  }

  const promise = Math.max(...held.values())
  const close = [...held].flatMap(([listing, each]) => (each >= promise - CLOSE_PROMISE ? listing : []))
  if (close.length > 1) for (const listing of close) await listing.readAll()
  const isWithin = (inner: Listing, outer: Listing) => {
    const names = new Set(outer.entries.flatMap(({ key, text }) => [key, text]))
    const isSmaller = !inner.isBoxed && inner.entries.length < outer.entries.length
    return isSmaller && inner.entries.every(({ key, text }) => names.has(key) || names.has(text))
  }
  // A category lies within a wider one; a sale or a brand cuts across them.
  const narrowest = close.filter((outer) => !close.some((inner) => isWithin(inner, outer)))
  const meritOf = (inner: Listing) =>
    (held.get(inner) ?? 0) + judge.ofEntries(inner.entries) + Number(close.some((outer) => isWithin(inner, outer)))
  const top = bestOf(narrowest, meritOf)
  if (!top) return undefined
  const [listing = top, ...wider] = top.first === shop.front ? [] : (await branches.lineToProduct(top)).reverse()
  const isStopgap = listing === top && promise < -SELECTION_COST / 2
  const isRival = (other: Listing) =>
    other.name !== top.name && !other.isBoxed && meritOf(other) > meritOf(top) - TIED_PROMISE
  const rival = listing === top ? narrowest.find(isRival) : undefined
  const doubt = isStopgap
    ? `Only “${top.name}” lists the product, and it may cut across the categories.`
    : rival && `“${rival.name}” also lists the product, and nothing says which of the two is its category.`
  return { listing, others: [...wider, ...held.keys()].map(categoryOf), doubt }
}
