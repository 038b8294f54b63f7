/** An item's most telling terms, the heaviest first. An id is a hash of a stem, and the weights have length 1. */
export interface Terms {
  ids: Uint32Array
  weights: Float32Array
}

const MOST_TERMS = 32

/** The heaviest of these that weigh anything, scaled to length 1. */
export function heaviestOf(allIds: ArrayLike<number>, allWeights: ArrayLike<number>): Terms {
  const [ids, weights] = [new Uint32Array(MOST_TERMS), new Float32Array(MOST_TERMS)]
  let count = 0
  for (let at = 0; at < allIds.length; at++) {
    const weight = Math.fround(allWeights[at] ?? 0)
    if (weight <= (weights[MOST_TERMS - 1] ?? 0)) continue
    count = Math.min(count + 1, MOST_TERMS)
    let place = count - 1
    for (; place > 0 && (weights[place - 1] ?? 0) < weight; place--) {
      ids[place] = ids[place - 1] ?? 0
      weights[place] = weights[place - 1] ?? 0
    }
    ids[place] = allIds[at] ?? 0
    weights[place] = weight
  }
  const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0))
  return { ids: ids.subarray(0, count), weights: weights.subarray(0, count).map((weight) => weight / length) }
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
  return heaviestOf([...sums.keys()], [...sums.values()])
}
