import { type Mentions, STOP_WORD_PRIOR } from './mentions'
import type { TermCounts } from './term-counts'
import { MOST_TERMS, type Terms, termsOf } from './terms'
import { isNamed, TRAIT, type Wording } from './traits'

/** What is expected of a word counts as much as so many items. */
const PRIOR_ITEMS = 60
/** A listed stop word is a term only once the archive has shown that no more than this share of items have it. */
const RARE_SHARE = 0.05
export const LABELLED_TERMS = 14
const MOST_LABEL_WORDS = 3

/** Weighs an item's terms by how much it dwells on each and how few items of its language have it. */
export function weigh({ ids, strengths, priors }: Mentions, counts: TermCounts): Terms {
  const weights = new Float32Array(ids.length)
  for (let at = 0; at < ids.length; at++) {
    const prior = priors[at] ?? 0
    const share = (counts.of(ids[at] ?? 0) + PRIOR_ITEMS * prior) / (counts.items + PRIOR_ITEMS)
    if (prior < STOP_WORD_PRIOR || share < RARE_SHARE) weights[at] = -Math.log(share) * (strengths[at] ?? 0)
  }
  const least = weights.slice().sort().at(-MOST_TERMS) ?? 0
  const heaviest: [number, number][] = []
  for (let at = 0; at < ids.length; at++) {
    const weight = weights[at] ?? 0
    if (weight > 0 && weight >= least) heaviest.push([ids[at] ?? 0, weight])
  }
  return termsOf(heaviest)
}

function placesOf(ids: Uint32Array, id: number | undefined): number[] {
  const places: number[] = []
  for (let at = ids.indexOf(id ?? 0); at >= 0; at = ids.indexOf(id ?? 0, at + 1)) places.push(at)
  return places
}

/** Whether the word here and the next are one name, or a phrase that the text keeps using. */
function isBound({ ids, traits }: Wording, at: number): boolean {
  const [left = 0, right = 0] = [traits[at], traits[at + 1]]
  if (!(right & TRAIT.joined) || (left | right) & TRAIT.number) return false
  const areNames = !!(left & TRAIT.capital) && isNamed(right)
  if (left & TRAIT.stop || (right & TRAIT.stop && !areNames)) return false
  const lefts = placesOf(ids, ids[at])
  const pairs = lefts.filter((place) => ids[place + 1] === ids[at + 1]).length
  if (pairs < 2 && !(areNames && isNamed(left))) return false
  const counts = [lefts.length, placesOf(ids, ids[at + 1]).length]
  return pairs >= 0.6 * (areNames ? Math.min(...counts) : Math.max(...counts))
}

/** How the first terms are written in the item: a name in full, and a word in its shortest form. */
export function labelsOf(terms: Terms, wording: Wording, title: string, text: string): string[] {
  const { titleWords, ids, starts, ends, traits } = wording
  const lengthAt = (at: number) => (ends[at] ?? 0) - (starts[at] ?? 0)
  const labels = new Map<number, string>()
  return Array.from(terms.ids.subarray(0, LABELLED_TERMS), (id) => {
    const known = labels.get(id)
    if (known) return known
    const places = placesOf(ids, id)
    let from = places.find((at) => at >= titleWords) ?? places[0] ?? 0
    let to = from
    const mayGrow = (at: number) => to - from + 1 < MOST_LABEL_WORDS && !labels.has(ids[at] ?? 0)
    while (mayGrow(to + 1) && isBound(wording, to)) to++
    while (mayGrow(from - 1) && isBound(wording, from - 1)) from--
    if (from === to) {
      const rank = (at: number) =>
        lengthAt(at) + ((traits[at] ?? 0) & TRAIT.opening ? (at < titleWords ? 0.6 : 0.5) : 0)
      from = to = places.reduce((best, at) => (rank(at) < rank(best) ? at : best), from)
    }
    const label = (from < titleWords ? title : text).slice(starts[from], ends[to]).replaceAll('\u00ad', '')
    for (let at = from; at <= to; at++) labels.set(ids[at] ?? 0, label)
    return label
  })
}
