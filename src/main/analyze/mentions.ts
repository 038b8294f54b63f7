import { STOP_WORD_PRIOR } from './keywords'
import { stopWordsOf } from './stop-words'
import { isNamed, TRAIT, type Wording } from './traits'

/** An item's distinct terms, with what its own text says of each. */
export interface Mentions {
  ids: Uint32Array
  /** How much the item dwells on it. */
  strengths: Float32Array
  /** The share of all items that such a word is likely to be in, which stands in for a small archive's counts. */
  priors: Float32Array
}

const NAME_PRIOR = 0.004
/** By a word's length: short words are common in every language. */
const PRIORS = [1, 0.5, 0.25, 0.08, 0.05, 0.04, 0.03, 0.025, 0.02, 0.015]
/** The same for Chinese, Japanese and Korean, whose characters say more. */
const DENSE_PRIORS = [1, 0.4, 0.025, 0.01]
const LONGEST_TERM = 40
const LEAD_WORDS = 60
/** A shorter list misses many of a language's commonest words. */
const FULL_STOP_LIST = 150

const SEEN_SMALL = 1
const SEEN_NAMED = 2

export function mentionsOf({ titleWords, ids, starts, ends, traits }: Wording, language: string): Mentions {
  const places = new Map<number, number>()
  const [firsts, counts, seen]: [number[], number[], number[]] = [[], [], []]
  for (let at = 0; at < ids.length; at++) {
    const own = traits[at] ?? 0
    if ((own & (TRAIT.number | TRAIT.capital)) === TRAIT.number || (ends[at] ?? 0) - (starts[at] ?? 0) > LONGEST_TERM)
      continue
    // Small enough for V8 to keep unboxed.
    const key = (ids[at] ?? 0) >> 1
    let place = places.get(key)
    if (place === undefined) {
      place = firsts.length
      places.set(key, place)
      firsts.push(at)
      counts.push(0)
      seen.push(0)
    }
    counts[place] = (counts[place] ?? 0) + (at < titleWords ? 2.5 : at < titleWords + LEAD_WORDS ? 1.5 : 1)
    seen[place] = (seen[place] ?? 0) | (isNamed(own) ? SEEN_NAMED : own & TRAIT.capital ? 0 : SEEN_SMALL)
  }

  const byLength = ['zh', 'ja', 'ko'].includes(language) ? DENSE_PRIORS : PRIORS
  const lacksStopWords = byLength === PRIORS && stopWordsOf(language).size < FULL_STOP_LIST
  // German gives every noun a capital.
  const namePrior = language === 'de' ? 3 * NAME_PRIOR : NAME_PRIOR
  const mentions = {
    ids: new Uint32Array(firsts.length),
    strengths: new Float32Array(firsts.length),
    priors: new Float32Array(firsts.length),
  }
  for (let place = 0; place < firsts.length; place++) {
    const at = firsts[place] ?? 0
    const count = counts[place] ?? 0
    const length = (ends[at] ?? 0) - (starts[at] ?? 0)
    const isName = seen[place] === SEEN_NAMED && length > 1
    const isListed = (traits[at] ?? 0) & TRAIT.stop && !(isName && count > 2 && length > 3 && language !== 'de')
    const isStop = isListed || (!isName && (length === 1 || (lacksStopWords && length <= 3)))
    mentions.ids[place] = ids[at] ?? 0
    mentions.strengths[place] = count ** 0.6
    mentions.priors[place] = isStop ? STOP_WORD_PRIOR : isName ? namePrior : (byLength[length] ?? byLength.at(-1) ?? 0)
  }
  return mentions
}
