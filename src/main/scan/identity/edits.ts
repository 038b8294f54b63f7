import { likeness, shareIn, type Words, wordsOf } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import type { StoredItem } from '../../store/items'
import { hasNewRules, isOnOtherDay, type Origin } from './story'

const LEAST_LIKENESS = 0.6
// Notices made from one form all resemble each other, so an edit must be clearly nearer than any other message.
const NEARER_BY = 0.75
const MOST_CANDIDATES = 20
const COMMON_WORD_COUNT = 100

const wordsOfValues = ({ values }: Reading | StoredItem) => wordsOf(`${values.title ?? ''} ${values.text ?? ''}`)

/** Finds the entries that share most words with a text, without comparing it with all of them. */
function indexOf<Entry extends { words: Words }>(entries: Entry[]): (words: Words) => Entry[] {
  const byWord = new Map<string, Entry[]>()
  for (const entry of entries) {
    for (const word of entry.words) {
      const list = byWord.get(word) ?? []
      if (list.length < COMMON_WORD_COUNT) list.push(entry)
      byWord.set(word, list)
    }
  }
  return (words) => {
    const shared = new Map<Entry, number>()
    for (const word of words)
      for (const entry of byWord.get(word) ?? []) shared.set(entry, (shared.get(entry) ?? 0) + 1)
    const ranked = [...shared].sort((a, b) => b[1] - a[1])
    return ranked.slice(0, MOST_CANDIDATES).map(([entry]) => entry)
  }
}

function contradicts(item: StoredItem, reading: Reading): boolean {
  const [a, b] = [item.values.author, reading.values.author]
  return isOnOtherDay(item.notes, reading) || (a !== null && b !== null && a !== b)
}

/** Pairs messages that no key recognised with those that have just left their page and that they closely resemble. */
export function findEdits(
  unknown: Reading[],
  left: StoredItem[],
  everyMessage: Reading[],
  origin: Origin,
  mayBe: (reading: Reading, item: StoredItem) => boolean,
): Map<Reading, StoredItem> {
  const edits = new Map<Reading, StoredItem>()
  if (unknown.length === 0 || left.length === 0) return edits
  const nearLeft = indexOf(left.map((item) => ({ item, words: wordsOfValues(item) })))
  const nearMessages = indexOf(everyMessage.map((reading) => ({ reading, words: wordsOfValues(reading) })))

  const pairs = unknown.flatMap((reading) => {
    const [words, surroundings] = [wordsOfValues(reading), wordsOf(reading.surroundings)]
    const others = nearMessages(words).filter((other) => other.reading !== reading)
    const nearestOther = Math.min(1, ...others.map((other) => 1 - likeness(words, other.words)))
    return nearLeft(new Set([...words, ...surroundings])).flatMap(({ item, words: oldWords }) => {
      if (!mayBe(reading, item)) return []
      const score = likeness(words, oldWords)
      const isReread = hasNewRules(item, origin)
      if (isReread && shareIn(oldWords, surroundings) === 1) return [{ reading, item, score: 1 + score }]
      const isClose = score >= LEAST_LIKENESS && 1 - score <= nearestOther * NEARER_BY
      return isClose && (isReread || !contradicts(item, reading)) ? [{ reading, item, score }] : []
    })
  })
  const paired = new Set<StoredItem>()
  for (const { reading, item } of pairs.sort((a, b) => b.score - a.score)) {
    if (edits.has(reading) || paired.has(item)) continue
    edits.set(reading, item)
    paired.add(item)
  }
  return edits
}
