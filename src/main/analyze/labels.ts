import type { Terms } from './terms'
import { isNamed, TRAIT, type Wording } from './traits'

export const LABELLED_TERMS = 14
const MOST_LABEL_WORDS = 4
/** A name is given in full where it is first mentioned. */
const MENTIONS_TRIED = 3

function placesOf(ids: Uint32Array, id = 0): number[] {
  const places: number[] = []
  for (let at = ids.indexOf(id); at >= 0; at = ids.indexOf(id, at + 1)) places.push(at)
  return places
}

/** Whether a word and the one beside it are a compound, a name, or a phrase that the text keeps using. */
function isBound({ ids, traits }: Wording, own: number, step: 1 | -1): boolean {
  const [left = 0, right = 0] = [traits[Math.min(own, own + step)], traits[Math.max(own, own + step)]]
  if (!(right & TRAIT.joined)) return false
  const isCompound = right & TRAIT.hyphened
  const areNames = !!(left & TRAIT.capital) && isNamed(right)
  if (!isCompound && ((left | right) & TRAIT.number || left & TRAIT.stop || (right & TRAIT.stop && !areNames)))
    return false

  const places = placesOf(ids, ids[own])
  const pairs = places.filter((place) => ids[place + step] === ids[own + step]).length
  if (isCompound) return pairs >= 0.6 * places.length
  if (pairs < 2 && !(areNames && isNamed(left))) return false
  const counts = [places.length, placesOf(ids, ids[own + step]).length]
  return pairs >= 0.6 * (areNames ? Math.min(...counts) : Math.max(...counts))
}

/** The words around this one that belong with it. Null for none, and for a run too long to be one name. */
function phraseAt(wording: Wording, at: number): [from: number, to: number] | null {
  let [from, to] = [at, at]
  while (to - from < MOST_LABEL_WORDS && isBound(wording, to, 1)) to++
  if (to - from === MOST_LABEL_WORDS) return null
  while (to - from + 1 < MOST_LABEL_WORDS && isBound(wording, from, -1)) from--
  return to > from ? [from, to] : null
}

/** How the first terms are written in the item: a name in full, and a word in its shortest form. */
export function labelsOf(terms: Terms, wording: Wording, title: string, text: string): string[] {
  const { titleWords, ids, starts, ends, traits } = wording
  // A title or a sentence may have given it a capital that is not its own.
  const rankOf = (at: number) =>
    (ends[at] ?? 0) - (starts[at] ?? 0) + (at < titleWords ? 0.6 : (traits[at] ?? 0) & TRAIT.opening ? 0.5 : 0)
  const labels = new Map<number | undefined, string>()

  function labelOf(id: number): string {
    const places = placesOf(ids, id)
    const inText = places.filter((at) => at >= titleWords)
    let phrase: [number, number] | null = null
    for (const at of (inText.length > 0 ? inText : places).slice(0, MENTIONS_TRIED)) phrase ??= phraseAt(wording, at)
    const shortest = places.reduce((best, at) => (rankOf(at) < rankOf(best) ? at : best))
    const [from, to] = phrase ?? [shortest, shortest]
    const label = (from < titleWords ? title : text).slice(starts[from], ends[to]).replaceAll('\u00ad', '')
    for (let at = from; at <= to; at++) if (!labels.has(ids[at])) labels.set(ids[at], label)
    return label
  }

  return Array.from(terms.ids.subarray(0, LABELLED_TERMS), (id) => labels.get(id) ?? labelOf(id))
}
