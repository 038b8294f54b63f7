import { sum } from '../../shared/counts'
import type { Terms } from './terms'

/** What a rubric's examples have in common. It depends on them alone, so it does not drift as the archive grows. */
export interface RubricModel {
  /** By term, of length 1. */
  centroid: Map<number, number>
  threshold: number
}

/** Below the lowest, items on unrelated subjects begin to pass. */
const LOWEST_THRESHOLD = 0.07
const HIGHEST_THRESHOLD = 0.15
/** Of the likeness that the examples have to each other: close ones mean a narrow rubric. */
const SHARE_OF_LIKENESS = 0.3
const EXAMPLES_TRIED = 12

function centroidOf(examples: Terms[]): Map<number, number> {
  const totals = new Map<number, { sum: number; count: number }>()
  for (const { ids, weights } of examples) {
    for (const [at, id] of ids.entries()) {
      const { sum = 0, count = 0 } = totals.get(id) ?? {}
      totals.set(id, { sum: sum + (weights[at] ?? 0), count: count + 1 })
    }
  }
  // A term that several examples have is the subject, and one that a single one has may be a detail.
  const boosted = [...totals].map(([id, { sum, count }]) => [id, sum * Math.sqrt(count)] as const)
  const length = Math.sqrt(boosted.reduce((sum, [, weight]) => sum + weight ** 2, 0))
  return new Map(boosted.map(([id, weight]) => [id, weight / length]))
}

function likenessTo(centroid: Map<number, number>, { ids, weights }: Terms): { cosine: number; shared: number } {
  let [cosine, shared] = [0, 0]
  for (let at = 0; at < ids.length; at++) {
    const weight = centroid.get(ids[at] ?? 0)
    if (weight === undefined) continue
    cosine += weight * (weights[at] ?? 0)
    shared++
  }
  return { cosine, shared }
}

export function modelOf(examples: Terms[]): RubricModel {
  const toOthers = examples
    .slice(0, EXAMPLES_TRIED)
    .map((example, at) => likenessTo(centroidOf(examples.toSpliced(at, 1)), example).cosine)
  const wanted = (SHARE_OF_LIKENESS * sum(toOthers)) / toOthers.length
  return { centroid: centroidOf(examples), threshold: Math.min(Math.max(wanted, LOWEST_THRESHOLD), HIGHEST_THRESHOLD) }
}

/** One term in common is chance, however heavy it is, and two must weigh double. */
export function isLike({ centroid, threshold }: RubricModel, terms: Terms): boolean {
  const { cosine, shared } = likenessTo(centroid, terms)
  return shared > 1 && cosine >= (shared > 2 ? threshold : 2 * threshold)
}
