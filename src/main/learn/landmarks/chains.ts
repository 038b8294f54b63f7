import type { Token, Wording } from './tokens'

/** Neighbouring tokens, by their positions in the example's list. */
interface Landmark {
  first: number
  last: number
  pattern: string
}

export interface Chain {
  /** In the order in which they are skipped to; the last one borders on the value. */
  landmarks: Landmark[]
  cost: number
}

/** Where to look for one edge of a value. */
export interface Search {
  text: string
  tokens: Token[]
  /** The token that borders on the value. */
  anchor: number
  /** Whether the anchor stands before the value (-1) or after it (1): the way in which it can grow. */
  outwards: -1 | 1
  /** The side of the anchor from which the chain comes. */
  from: -1 | 1
  /** How many characters short of the anchor a chain stops on the example; null if it is lost. */
  shortfall(patterns: string[]): number | null
}

const BEAM = 6
const MOST_REFINEMENTS = 6
/** How many tokens away a further landmark may be. */
const REACH = 30
const COST_OF_SKIP = 0.8
const ENOUGH = 24

export const patternsOf = ({ landmarks }: Chain): string[] => landmarks.map(({ pattern }) => pattern)

function grown({ text, tokens }: Search, landmark: Landmark, side: -1 | 1): [Landmark, Wording][] {
  const at = side < 0 ? landmark.first - 1 : landmark.last + 1
  const [left, right] = side < 0 ? [tokens[at], tokens[landmark.first]] : [tokens[landmark.last], tokens[at]]
  if (!left || !right) return []
  const gap = text.slice(left.end, right.start)
  const joint = gap === '' ? '' : gap === ' ' && !/[<>]/.test(text.slice(left.end - 1, right.start + 1)) ? ' ' : '\\s*'
  return (tokens[at]?.wordings ?? []).map((wording) => [
    side < 0
      ? { ...landmark, first: at, pattern: wording.pattern + joint + landmark.pattern }
      : { ...landmark, last: at, pattern: landmark.pattern + joint + wording.pattern },
    wording,
  ])
}

const single = ({ tokens }: Search, at: number): [Landmark, Wording][] =>
  (tokens[at]?.wordings ?? []).map((wording) => [{ first: at, last: at, pattern: wording.pattern }, wording])

/** Stalker's two refinements: a longer landmark, or one more landmark to skip to first. */
function refinements(search: Search, { landmarks: [head, ...rest], cost }: Chain): Chain[] {
  if (!head) return []
  const { from, outwards } = search
  const touches = ({ first, last }: Landmark) => rest.some((each) => first <= each.last && last >= each.first)
  const longer = (rest.length === 0 ? [outwards] : ([-1, 1] as const))
    .flatMap((side) => grown(search, head, side))
    .filter(([landmark]) => !touches(landmark))
  const edge = from < 0 ? head.first : head.last
  const further = Array.from({ length: REACH }, (_, step) => step).flatMap((step) =>
    single(search, edge + from * (step + 1)).map(([landmark, wording]) => ({
      landmarks: [landmark, head, ...rest],
      // What lies between two landmarks may differ on another page, the more so the more there is of it.
      cost: cost + wording.cost + COST_OF_SKIP + step / REACH,
    })),
  )
  return [
    ...longer.map(([landmark, wording]) => ({ landmarks: [landmark, ...rest], cost: cost + wording.cost })),
    ...further,
  ]
}

/**
 * Chains that stop exactly at the anchor, the cheapest first. One that stops too early is refined, and so is one that
 * `isSound` refuses, such as for a wrong value on another example.
 */
export function chainsTo(search: Search, isSound: (chain: Chain) => boolean): Chain[] {
  const found: Chain[] = []
  const seen = new Set<string>()
  let candidates = single(search, search.anchor).map(([landmark, { cost }]): Chain => ({ landmarks: [landmark], cost }))
  for (let round = 0; round <= MOST_REFINEMENTS && found.length < ENOUGH; round++) {
    const open = candidates.flatMap((chain) => {
      const key = JSON.stringify(patternsOf(chain))
      const shortfall = seen.has(key) ? null : search.shortfall(patternsOf(chain))
      seen.add(key)
      if (shortfall === null) return []
      if (shortfall === 0 && isSound(chain)) found.push(chain)
      // A chain that already arrives is refined too, as a label may hold on pages where a bare tag does not.
      return { chain, promise: Math.log1p(shortfall) + chain.cost }
    })
    const beam = open.sort((a, b) => a.promise - b.promise).slice(0, BEAM)
    candidates = beam.flatMap(({ chain }) => refinements(search, chain))
  }
  return found.sort((a, b) => a.cost - b.cost)
}
