import { typedAddressOrThrow } from '../../../shared/address'
import { type Problem, ProblemError } from '../../../shared/problem'
import { withLoginOf } from '../../../shared/source/secrets'
import { type Configurator, startsOf, stepsOf } from '../../../shared/source/types'
import type { Category } from '../../../shared/teaching'
import { frontOf } from '../../learn/category/glance'
import { isNumberedPage, pageKey, withoutPageNumber } from '../../learn/suggest/addresses'
import type { PageBytes } from '../../page/page'
import { Branches } from './category/branches'
import { type Plan, Planner } from './category/path'
import { Reader, type Reading } from './category/reader'
import { amongNamed, downFrom, type Finding } from './category/search'
import { Shop } from './category/shop'

export interface CategorySearch extends Reading {
  product: PageBytes
  /** Where to walk down from if the product's page names no category. The front page by default. */
  start?: string
  /** The category to take, in place of the product's own. */
  listing?: string
}

export interface FoundCategory extends Plan {
  category: Category
  /** The wider and the further listings in which the product was seen, or which its breadcrumbs name. */
  others: Category[]
}

const noCategory = (url: string, start: string): Problem => ({
  code: 'no-category',
  message: `No category was found for ${url}: its page names none that lists it, and no listing below ${start} shows it.`,
  fix: 'Start from the category’s own page. A listing that is filled by scripts cannot be read.',
  url,
})

const noProducts = (url: string): Problem => ({
  code: 'no-category',
  message: `${url} lists no pages that are built like the product’s.`,
  fix: 'Choose another category, or open this one and mark its links.',
  url,
})

async function chosen(shop: Shop, branches: Branches, address: string): Promise<Finding> {
  const url = typedAddressOrThrow(address)
  const first = isNumberedPage(url) && (await shop.reader.trySketch(withoutPageNumber(url)))
  const page = first || (await shop.reader.sketch(url))
  const named = [
    ...shop.product.trail.toReversed(),
    ...shop.mentionsOn(shop.product).filter(({ kind }) => kind === 'category'),
  ]
  const name = named.find((each) => page.keys.includes(pageKey(each.url)))?.name
  return { listing: await branches.open(page, name), others: named }
}

/**
 * From one product's page, the path to all products of its category and no others, tried on every page of the
 * category. Fails with `no-category` or `no-category-rule`.
 */
export async function findCategory(search: CategorySearch): Promise<FoundCategory> {
  const reader = new Reader(search)
  reader.activity = 'Looking for the product’s category'
  const product = await reader.sketch(search.product)
  const crumb = product.trail.at(-1)
  const front = await reader.trySketch(frontOf(product))
  const shop = new Shop(reader, product, front, crumb && (await reader.trySketch(crumb.url)))
  const branches = new Branches(shop)

  let finding = search.listing ? await chosen(shop, branches, search.listing) : await amongNamed(shop, branches)
  const given = search.start && typedAddressOrThrow(search.start)
  const start = given && !product.keys.includes(pageKey(given)) ? given : frontOf(product)
  reader.activity = 'Looking through the site’s listings for the product'
  finding ??= await downFrom(await reader.sketch(start), shop, branches)
  if (!finding) throw new ProblemError(noCategory(product.url, start))

  const { listing, doubt } = finding
  reader.activity = `Reading “${listing.name}”`
  const extent = await branches.extentOf(listing)
  if (extent.length === 0) throw new ProblemError(noProducts(listing.url))
  const plan = await new Planner(search, search.product, shop, branches).plan(listing, extent)
  const others = new Map(finding.others.map(({ name, url }) => [pageKey(url), { name, url }]))
  for (const key of listing.first.keys) others.delete(key)
  return {
    ...plan,
    doubts: [...(doubt ? [doubt] : []), ...plan.doubts],
    category: { name: listing.name, url: listing.url },
    others: [...others.values()],
  }
}

/** A found path in the place of a configurator's own, whose login and whose rules for listing entries it keeps. */
export function inPlaceOf(old: Configurator, [start, ...steps]: Plan['path']): Plan['path'] {
  const withLogin = (address: string) => {
    const own = startsOf(old).find((each) => new URL(each).origin === new URL(address).origin)
    return own ? withLoginOf(own, address) : address
  }
  const entry = stepsOf(old).at(-1)?.entry
  const kept = steps.map((step, at) => (entry && at === steps.length - 1 ? { ...step, entry } : step))
  return [Array.isArray(start) ? start.map(withLogin) : withLogin(start), ...kept]
}
