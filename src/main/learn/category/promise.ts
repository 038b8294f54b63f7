import { mean, shareOf } from '../../../shared/counts'
import type { Category } from '../../../shared/teaching'
import { decoded } from '../../extract/address'
import { fold, squeezed } from '../../page/text'
import { pageKey } from '../suggest/addresses'
import type { Entry } from './shelves'
import type { Sketch } from './sketch'
import { isSelection } from './words'

/** Enough of a word to match its plural. */
const STEM_LENGTH = 4
export const SELECTION_COST = 10

const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' })

function stemsOf(text: string): string[] {
  const words = [...segmenter.segment(fold(text))].map(({ segment }) => segment)
  return words.filter((word) => /^\p{L}{3}|^[^\0-\u2e7f]{2}/u.test(word)).map((word) => word.slice(0, STEM_LENGTH))
}

/** Judges how likely a listing is to be the category of a product that names none. */
export function promiseFor(product: Sketch) {
  const [maker, ...rest] = stemsOf(product.name)
  const stems = new Set([...rest, ...stemsOf(decoded(new URL(product.url).pathname))])
  // A name mostly starts with the brand, which says nothing of the category.
  if (maker && rest.length > 1) stems.delete(maker)
  else if (maker) stems.add(maker)
  const related = new Set(product.ways.filter(({ isTeased }) => isTeased).map(({ key }) => key))
  const brands = new Set(product.mentions.flatMap(({ kind, url }) => (kind === 'selection' ? pageKey(url) : [])))
  const isAkin = (text: string) => stemsOf(text).some((stem) => stems.has(stem))

  return {
    ofName(listing: Category): number {
      if (brands.has(pageKey(listing.url)) || isSelection(listing)) return -SELECTION_COST
      if (product.said.brands.includes(squeezed(listing.name))) return -SELECTION_COST
      if (product.said.categories.includes(squeezed(listing.name))) return 4
      if (isAkin(listing.name)) return 2
      return listing.name && fold(product.name).startsWith(`${fold(listing.name)} `) ? -3 : 0
    },

    /** From 0 to 4, by how much the products that it lists have in common with this one. */
    ofEntries(entries: Entry[]): number {
      const others = entries.filter(({ key }) => !product.keys.includes(key))
      return mean(others.map(({ text }) => 3 * Number(isAkin(text)))) + shareOf(others, ({ key }) => related.has(key))
    },
  }
}
