import { fold } from '../page/text'

export type Words = ReadonlySet<string>

// Scripts without spaces are compared by pairs of characters.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u

export function wordsOf(text: string | null | undefined): Words {
  const words = new Set<string>()
  for (const word of fold(text ?? '').split(' ')) {
    if (word.length > 2 && UNSPACED.test(word))
      for (let at = 1; at < word.length; at++) words.add(word.slice(at - 1, at + 1))
    else if (word) words.add(word)
  }
  return words
}

function sharedCount(a: Words, b: Words): number {
  let count = 0
  for (const word of a) if (b.has(word)) count++
  return count
}

/** From 0 for no word in common to 1 for the same words. */
export const likeness = (a: Words, b: Words): number => (2 * sharedCount(a, b)) / (a.size + b.size || 1)

/** How much of `part` is found in `whole`, from 0 to 1. */
export const shareIn = (part: Words, whole: Words): number => sharedCount(part, whole) / (part.size || 1)

/** One headline is the other, shortened or with a kicker. */
export function isSameHeadline(a: string | null, b: string | null): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)]
  return Math.max(shareIn(first, second), shareIn(second, first)) >= 0.75
}
