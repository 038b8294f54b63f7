import { likeness, shareIn, type Words, wordsOf } from '../../extract/likeness'
import { passageShare } from '../../extract/passages'
import type { Reading } from '../../extract/reading'
import type { StoredItem } from '../../store/items'
import { hasNewRules, hasOtherSerial, isOnOtherDay, type Provenance } from './story'

export interface EditSearch {
  /** The messages that no key recognised, and the items that have just left their page. */
  unknown: Reading[]
  left: StoredItem[]
  everyMessage: Reading[]
  provenance: Provenance
  mayBe(reading: Reading, item: StoredItem): boolean
  /** Whether the message stands between the same others as the item did. */
  isInPlace(reading: Reading, item: StoredItem): boolean
}

// Notices made from one form all resemble each other, so an edit must also be clearly nearer than any other message.
const IN_PLACE = { leastLikeness: 0.6, nearerBy: 0.75 }
// One that comes in at the top as another drops off the end is most likely just the next.
const ELSEWHERE = { leastLikeness: 0.9, nearerBy: 0.4 }
const LEAST_QUOTED = 0.6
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
    const scores = new Map<Entry, number>()
    for (const word of words) {
      const list = byWord.get(word) ?? []
      for (const entry of list) scores.set(entry, (scores.get(entry) ?? 0) + 1 / list.length)
    }
    const ranked = [...scores].sort((a, b) => b[1] - a[1])
    return ranked.slice(0, MOST_CANDIDATES).map(([entry]) => entry)
  }
}

function contradicts(item: StoredItem, reading: Reading): boolean {
  const [a, b] = [item.values.author, reading.values.author]
  return isOnOtherDay(item.notes, reading) || hasOtherSerial(item, reading) || (a !== null && b !== null && a !== b)
}

/** A long message of another day may have every word of a short one, but not its sentences. */
const isNoCoincidence = (item: StoredItem, reading: Reading) =>
  !isOnOtherDay(item.notes, reading) ||
  passageShare(item.values.text ?? item.values.title, reading.surroundings) >= LEAST_QUOTED

/** Pairs messages with the items that have just left their page and that they closely resemble. */
export function findEdits({
  unknown,
  left,
  everyMessage,
  provenance,
  mayBe,
  isInPlace,
}: EditSearch): Map<Reading, StoredItem> {
  const edits = new Map<Reading, StoredItem>()
  if (unknown.length === 0 || left.length === 0) return edits
  const nearLeft = indexOf(left.map((item) => ({ item, words: wordsOfValues(item) })))
  const nearMessages = indexOf(everyMessage.map((reading) => ({ reading, words: wordsOfValues(reading) })))

  const pairs = unknown.flatMap((reading) => {
    const [words, surroundings] = [wordsOfValues(reading), wordsOf(reading.surroundings)]
    const candidates = nearLeft(new Set([...words, ...surroundings]))
    const rivals = [...nearMessages(words).filter((other) => other.reading !== reading), ...candidates]
    const distances = rivals.map((rival) => ({ rival, distance: 1 - likeness(words, rival.words) }))
    return candidates.flatMap((candidate) => {
      const { item } = candidate
      if (!mayBe(reading, item)) return []
      const score = likeness(words, candidate.words)
      const isReread = hasNewRules(item, provenance)
      if (isReread && shareIn(candidate.words, surroundings) === 1 && isNoCoincidence(item, reading))
        return [{ reading, item, score: 1 + score }]
      const { leastLikeness, nearerBy } = isInPlace(reading, item) ? IN_PLACE : ELSEWHERE
      const isNearest = distances.every(
        ({ rival, distance }) => rival === candidate || 1 - score <= distance * nearerBy,
      )
      const isEdit =
        score >= leastLikeness && isNearest && (isReread ? isNoCoincidence(item, reading) : !contradicts(item, reading))
      return isEdit ? [{ reading, item, score }] : []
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
