import { wordOf } from './print'

/** A place where two texts differ: the words that each has there. One side may be empty. */
export interface Gap {
  a: Uint16Array
  b: Uint16Array
  place: 'start' | 'inside' | 'end'
}

export interface Alignment {
  /** The stretches that both have, in the same order. */
  runs: Uint16Array[]
  gaps: Gap[]
}

interface Run {
  atA: number
  atB: number
  length: number
}

/** Unrelated texts often share three words in a row, and seldom four. */
const ANCHOR_WORDS = 4
const MOST_RUNS = 200

const anchorAt = (words: Uint16Array, at: number): number => {
  let anchor = 0
  for (let next = at; next < at + ANCHOR_WORDS; next++) anchor = Math.imul(anchor, 16_411) + wordOf(words[next])
  return anchor & 0x3fffffff
}

function commonRuns(a: Uint16Array, b: Uint16Array): Run[] {
  const places = new Map<number, number[]>()
  for (let at = 0; at + ANCHOR_WORDS <= b.length; at++) {
    const anchor = anchorAt(b, at)
    places.get(anchor)?.push(at) ?? places.set(anchor, [at])
  }
  const runs: Run[] = []
  let endB = 0
  for (let atA = 0; atA + ANCHOR_WORDS <= a.length && runs.length < MOST_RUNS; ) {
    let best = { atA, atB: 0, length: 0 }
    const all = places.get(anchorAt(a, atA)) ?? []
    // A text that repeats itself goes on where the last run ended.
    const next = Math.max(
      0,
      all.findIndex((at) => at >= endB),
    )
    for (const atB of all.slice(next, next + 4)) {
      let length = 0
      while (atA + length < a.length && atB + length < b.length && wordOf(a[atA + length]) === wordOf(b[atB + length]))
        length++
      if (length > best.length) best = { atA, atB, length }
    }
    if (best.length < ANCHOR_WORDS) atA++
    else {
      runs.push(best)
      atA += best.length
      endB = best.atB + best.length
    }
  }
  return runs
}

/** The runs that keep their order in both texts and cover most words. */
function inOrder(runs: Run[]): Run[] {
  const chains: { run: Run; words: number; before?: (typeof chains)[number] }[] = []
  for (const run of runs) {
    let link: (typeof chains)[number] = { run, words: run.length }
    for (const before of chains) {
      // Two paragraphs may begin with the same word, which both runs then claim.
      const overlap = Math.max(0, before.run.atB + before.run.length - run.atB)
      const words = before.words + run.length - overlap
      if (overlap < run.length && words > link.words)
        link = { run: { atA: run.atA + overlap, atB: run.atB + overlap, length: run.length - overlap }, words, before }
    }
    chains.push(link)
  }
  const ordered: Run[] = []
  for (let link = chains.sort((a, b) => b.words - a.words).at(0); link; link = link.before) ordered.unshift(link.run)
  return ordered
}

export function align(a: Uint16Array, b: Uint16Array): Alignment {
  const runs = inOrder(commonRuns(a, b))
  const gaps: Gap[] = []
  let [endA, endB] = [0, 0]
  for (const [at, { atA, atB, length }] of [...runs, { atA: a.length, atB: b.length, length: 0 }].entries()) {
    const place = at === 0 ? 'start' : at === runs.length ? 'end' : 'inside'
    if (atA > endA || atB > endB) gaps.push({ a: a.subarray(endA, atA), b: b.subarray(endB, atB), place })
    ;[endA, endB] = [atA + length, atB + length]
  }
  return { runs: runs.map(({ atA, length }) => a.subarray(atA, atA + length)), gaps }
}
