/** An item's most telling terms, the heaviest first. An id is a hash of a stem, and the weights have length 1. */
export interface Terms {
  ids: Uint32Array
  weights: Float32Array
}

export const MOST_TERMS = 32

/** The heaviest of these, scaled to length 1. */
export function termsOf(weighted: [id: number, weight: number][]): Terms {
  const heaviest = weighted.sort((a, b) => b[1] - a[1]).slice(0, MOST_TERMS)
  const length = Math.hypot(...heaviest.map(([, weight]) => weight)) || 1
  return {
    ids: Uint32Array.from(heaviest, ([id]) => id),
    weights: Float32Array.from(heaviest, ([, weight]) => weight / length),
  }
}

export function likenessOf(a: Terms, b: Terms): { cosine: number; shared: number } {
  let [cosine, shared] = [0, 0]
  for (let at = 0; at < a.ids.length; at++) {
    const other = b.ids.indexOf(a.ids[at] ?? 0)
    if (other < 0) continue
    cosine += (a.weights[at] ?? 0) * (b.weights[other] ?? 0)
    shared++
  }
  return { cosine, shared }
}

/** What several items are about together. */
export function centreOf(all: Terms[]): Terms {
  const sums = new Map<number, number>()
  for (const { ids, weights } of all)
    for (const [at, id] of ids.entries()) sums.set(id, (sums.get(id) ?? 0) + (weights[at] ?? 0))
  return termsOf([...sums])
}
