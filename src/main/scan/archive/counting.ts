import { LRUCache } from 'lru-cache'
import { TermCounts } from '../../analyze/term-counts'
import type { Store } from '../../store/store'

interface Held {
  counts: TermCounts
  /** The last addition that they include, and the number of items since their snapshot. */
  last: number
  unsaved: number
}

const LANGUAGES_HELD = 32
const ITEMS_PER_SNAPSHOT = 2000

const heldByStore = new WeakMap<Store, LRUCache<string, Held>>()

/** Adds items' terms to a language's counts, and gives the counts with whatever other processes have added. */
export function countTerms(store: Store, language: string, lists: Uint32Array[]): TermCounts {
  const languages = heldByStore.get(store) ?? new LRUCache<string, Held>({ max: LANGUAGES_HELD })
  heldByStore.set(store, languages)
  if (lists.length > 0) store.termCounts.add(language, lists)

  const known = languages.get(language)
  const snapshot = store.termCounts.snapshot(language, known?.last ?? 0)
  const held = snapshot
    ? { counts: new TermCounts(snapshot.items, snapshot.slots), last: snapshot.last, unsaved: 0 }
    : (known ?? { counts: new TermCounts(), last: 0, unsaved: 0 })
  languages.set(language, held)
  for (const { seq, items, ids } of store.termCounts.additions(language, held.last)) {
    held.counts.add(items, ids)
    held.last = seq
    held.unsaved += items
  }
  if (held.unsaved >= ITEMS_PER_SNAPSHOT) {
    store.termCounts.keepSnapshot(language, held.last, held.counts.items, held.counts.slots)
    held.unsaved = 0
  }
  return held.counts
}

/** After a rollback, the counts in memory may be ahead of the database. */
export const dropHeldCounts = (store: Store): void => void heldByStore.delete(store)
