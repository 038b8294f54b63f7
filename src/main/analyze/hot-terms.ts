import { countsOf } from '../../shared/counts'

export interface Sampled {
  source: number
  ids: Uint32Array
}

export interface Rising<Item> {
  id: number
  /** The period's items that have it, and how many would at its usual rate. */
  items: Item[]
  usual: number
}

const FEWEST_SOURCES = 3
/** A source with fewer earlier items has no usual rate, and so its backlog can set nothing off. */
const FEWEST_EARLIER_ITEMS = 3
const LEAST_RISE = 2.5
/** The logarithm of how unlikely the count must be at the usual rate. */
const LEAST_SURPRISE = 4.5

const countBySource = (items: Sampled[]) => countsOf(items.map(({ source }) => source))

/**
 * The terms that a period's items have more often than earlier ones, the most surprising first. Each source is
 * compared with its own past, so that a busy day at a sports paper does not make “football” hot.
 */
export function risingTerms<Item extends Sampled>(current: Item[], earlier: Sampled[]): Rising<Item>[] {
  const earlierCounts = countBySource(earlier)
  const known = current.filter(({ source }) => (earlierCounts.get(source) ?? 0) >= FEWEST_EARLIER_ITEMS)
  const currentCounts = countBySource(known)

  const terms = new Map<number, Rising<Item>>()
  for (const item of known)
    for (const id of item.ids) terms.get(id)?.items.push(item) ?? terms.set(id, { id, items: [item], usual: 0 })
  let compared = 0
  for (const { source, ids } of earlier) {
    const weight = (currentCounts.get(source) ?? 0) / (earlierCounts.get(source) ?? 1)
    if (weight === 0) continue
    compared++
    for (const id of ids) {
      const term = terms.get(id)
      if (term) term.usual += weight
    }
  }

  // As if every term had been seen once more: in a young archive, one that has not been seen yet is no surprise.
  const doubt = known.length / compared
  return [...terms.values()]
    .filter(({ items, usual }) => items.length >= Math.max(FEWEST_SOURCES, LEAST_RISE * (usual + doubt)))
    .filter(({ items }) => countBySource(items).size >= FEWEST_SOURCES)
    .map((term) => {
      const [count, expected] = [term.items.length, term.usual + doubt]
      return { term, surprise: count * Math.log(count / expected) - (count - expected) }
    })
    .filter(({ surprise }) => surprise >= LEAST_SURPRISE)
    .sort((a, b) => b.surprise - a.surprise)
    .map(({ term }) => term)
}
