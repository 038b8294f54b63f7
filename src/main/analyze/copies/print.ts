import { scramble } from '../hash'
import { TRAIT, type Wording } from '../traits'

/** A text as copies are compared: 16 bits a word, 14 of them a hash and 2 its kind. */
export interface Print {
  /** Without its stop words. */
  title: Uint16Array
  text: Uint16Array
}

export const KIND = { plain: 0, caseless: 1, name: 2, number: 3 } as const

export const wordOf = (code = 0): number => code >> 2
export const kindOf = (code: number): number => code & 3

const FEWEST_WORDS = 8
/** Long enough that unrelated texts seldom share one, however large the archive. */
const SHINGLE_WORDS = 6
const MARKS = 6

// "LONDON, May 5 (Agency) - " before a text and "(agency)" after it, which differ from copy to copy.
const DATELINE = /^(?:\p{Lu}{3}[^()\n]{0,50})?\([^()\d\n]{2,30}\)\s*[-–—:]/u
const SIGNATURE = /(?<=[.!?"”»。]\s*)\([^()\d]{2,150}\)\s*$/

function kindOfTraits(traits: number): number {
  if (traits & TRAIT.number) return KIND.number
  if (traits & TRAIT.stop && (traits & TRAIT.opening || !(traits & TRAIT.capital))) return KIND.plain
  return traits & TRAIT.capital ? KIND.name : traits & TRAIT.caseless ? KIND.caseless : KIND.plain
}

/** The least hashes of the runs of words. Texts that share most of their runs are all but sure to share one of these. */
function marksOf(ids: Uint32Array): number[] {
  const least: number[] = []
  let bar = 2 ** 32
  for (let at = 0; at + SHINGLE_WORDS <= ids.length; at++) {
    let sum = 0
    for (let next = at; next < at + SHINGLE_WORDS; next++) sum = (Math.imul(sum, 0x01000193) + (ids[next] ?? 0)) | 0
    const hash = scramble(sum)
    if (hash >= bar || least.includes(hash)) continue
    const place = least.findIndex((each) => each > hash)
    least.splice(place < 0 ? least.length : place, 0, hash)
    least.length = Math.min(least.length, MARKS)
    bar = least[MARKS - 1] ?? bar
  }
  return least
}

/** An item with no text is known by its title. */
export function printOf({ titleWords, ids, starts, traits }: Wording, text: string): { print: Print; marks: number[] } {
  const codeAt = (at: number) => ((ids[at] ?? 0) << 2) | kindOfTraits(traits[at] ?? 0)
  const tail = text.slice(-200)
  const first = DATELINE.exec(text)?.[0].length ?? 0
  const last = text.length - (SIGNATURE.exec(tail)?.[0].length ?? 0)
  let [from, to] = [ids.length > titleWords ? titleWords : 0, ids.length]
  if (from === titleWords) {
    while (from < to && (starts[from] ?? 0) < first) from++
    while (from < to && (starts[to - 1] ?? 0) >= last) to--
  }
  if (to - from < FEWEST_WORDS) return { print: { title: new Uint16Array(), text: new Uint16Array() }, marks: [] }

  const title: number[] = []
  for (let at = 0; at < titleWords; at++) if (!((traits[at] ?? 0) & TRAIT.stop)) title.push(codeAt(at))
  const codes = new Uint16Array(to - from)
  for (let at = from; at < to; at++) codes[at - from] = codeAt(at)
  return { print: { title: new Uint16Array(title), text: codes }, marks: marksOf(ids.subarray(from, to)) }
}
