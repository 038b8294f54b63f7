import type { Source } from '../../../shared/source/types'
import { addressKey } from '../../extract/address'
import type { StoredItem } from '../../store/items'
import type { Store } from '../../store/store'
import { roleOf, rulesDigest } from '../role'
import { STRAY_REASON } from './strays'

const MOST_MENDED = 500
const RECENT_COUNT = 100
/** Below every message that is on its page now. */
const LAST_PLACE = 1_000_000

const isOfArticles = (source: Source, configurator: number) =>
  !!roleOf(source, { configurator, depth: (source.configurators[configurator]?.path.length ?? 1) - 1 })?.isArticle

/** Forgets what the failing rules found that no reader has seen, so that the new ones judge those pages afresh. */
export function takeBackUnseen(store: Store, sourceKey: number, old: Source, sinceMs: number): void {
  const [items, pages] = [store.itemsOf(sourceKey), store.pagesOf(sourceKey)]
  for (const configurator of old.configurators.keys()) {
    const isUnseen = ({ hasArrived, hiddenReason }: StoredItem) =>
      !hasArrived && [null, STRAY_REASON].includes(hiddenReason)
    for (const item of items.changedSince(configurator, sinceMs, MOST_MENDED).filter(isUnseen)) {
      items.retract(item, STRAY_REASON, sinceMs)
      pages.markUnread(configurator, item.pageKey)
      if (item.values.link) pages.markUnread(configurator, addressKey(item.values.link, old.ignoreParams))
    }
    // Only a message that has just left its page is compared by its wording, and failing rules make them all leave.
    const recent = isOfArticles(old, configurator) ? [] : items.latest(configurator, RECENT_COUNT)
    for (const [at, item] of recent.entries()) if (item.place === 0) items.setPlace(item.seq, LAST_PLACE + at)
  }
}

/** Has the next scan read again the articles that were stored or changed while the rules were failing. */
export function queueMending(store: Store, sourceKey: number, old: Source, source: Source, sinceMs: number): void {
  const [items, pages] = [store.itemsOf(sourceKey), store.pagesOf(sourceKey)]
  for (const [configurator, now] of source.configurators.entries()) {
    const before = old.configurators[configurator]
    if (!before || !isOfArticles(source, configurator) || rulesDigest(old, before) === rulesDigest(source, now))
      continue
    const hasGap = ({ notes }: StoredItem) =>
      (['title', 'published', 'content'] as const).some(
        (field) => before.structure?.[field] && !notes.byRule.includes(field),
      )
    const due = [
      ...items.changedSince(configurator, sinceMs, MOST_MENDED),
      ...items.latest(configurator, RECENT_COUNT).filter(hasGap),
    ]
    for (const { pageKey: key } of due) {
      const { url, headline = '' } = pages.readArticle(configurator, key) ?? {}
      if (url)
        pages.addPending({
          configurator,
          depth: now.path.length - 1,
          key,
          url,
          headline,
          pageNumber: 1,
          isRevisit: true,
        })
    }
  }
}
