import type { Terms } from './terms'

/** What a rubric's examples have in common. It depends on them alone, so it does not drift as the archive grows. */
export interface RubricModel {
  /** By term, of length 1. */
  weights: Map<number, number>
  threshold: number
}

export const T = { power: 0.5, floor: 0.06, ceil: 0.2, share: 0.5, shared: 3 }

function centroidOf(examples: Terms[]): Map<number, number> {
  const totals = new Map<number, { sum: number; count: number }>()
  for (const { ids, weights } of examples) {
    for (const [at, id] of ids.entries()) {
      const { sum = 0, count = 0 } = totals.get(id) ?? {}
      totals.set(id, { sum: sum + (weights[at] ?? 0), count: count + 1 })
    }
  }
  const boosted = [...totals].map(([id, { sum, count }]) => [id, sum * count ** T.power] as const)
  const length = Math.sqrt(boosted.reduce((sum, [, weight]) => sum + weight ** 2, 0))
  return new Map(boosted.map(([id, weight]) => [id, weight / length]))
}

function scoreOf(centroid: Map<number, number>, { ids, weights }: Terms): { cosine: number; shared: number } {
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
  const scores = examples
    .slice(0, 20)
    .map((example) => scoreOf(centroidOf(examples.filter((each) => each !== example)), example).cosine)
  const usual = scores.reduce((a, b) => a + b, 0) / scores.length
  return { weights: centroidOf(examples), threshold: Math.min(Math.max(T.share * usual, T.floor), T.ceil) }
}

export function isLike({ weights, threshold }: RubricModel, terms: Terms): boolean {
  const { cosine, shared } = scoreOf(weights, terms)
  return cosine >= threshold && shared >= T.shared
}
