import type { Source } from '../../../shared/source/types'
import type { StoredItem } from '../../store/items'
import type { Pages, PendingPage } from '../../store/pages'
import type { Store } from '../../store/store'
import { isOfArticles, roleOf, rulesDigest, targetOf } from '../role'
import { routeOf } from '../sources/carry-over'
import { forget, STRAY_REASON } from './strays'

/** A repair of one source, whose rules have been failing since `sinceMs`. */
export interface Change {
  sourceKey: number
  old: Source
  source: Source
  sinceMs: number
}

type Article = Omit<PendingPage, 'depth'>

const MOST_MENDED = 500
const RECENT_COUNT = 100
/** Below every message that is on its page now. */
const LAST_PLACE = 1_000_000

function articleOf(pages: Pages, { configurator, pageKey: key }: StoredItem): Article[] {
  const { url, headline = '' } = pages.readArticle(configurator, key) ?? {}
  return url ? [{ configurator, key, url, headline, pageNumber: 1 }] : []
}

/**
 * Forgets what the failing rules found that no reader has seen, so that the new ones judge those pages afresh.
 * Returns the articles that are owed a reading, as their listings may not lead to them again.
 */
export function takeBackUnseen(store: Store, { sourceKey, old, source, sinceMs }: Change): Article[] {
  const [items, pages] = [store.itemsOf(sourceKey), store.pagesOf(sourceKey)]
  const owed: Article[] = pages
    .pending()
    .filter((page) => roleOf(old, page)?.isArticle && (page.foundMs ?? 0) < sinceMs)
  pages.trails.rewind()
  for (const [configurator, before] of old.configurators.entries()) {
    const after = source.configurators[configurator] ?? before
    // Where the step itself was at fault, its strays go with it.
    const strays = routeOf(before) === routeOf(after) ? items.outsideFeed(configurator, STRAY_REASON) : []
    const found = items.changedSince(configurator, sinceMs, MOST_MENDED)
    for (const item of [...strays, ...found.filter((each) => !each.hasArrived && each.hiddenReason === null)]) {
      owed.push(...articleOf(pages, item))
      forget(store, sourceKey, old, item)
    }
    // Only a message that has just left its page is compared by its wording, and failing rules make them all leave.
    const recent = isOfArticles(old, configurator) ? [] : items.latest(configurator, RECENT_COUNT)
    for (const [at, item] of recent.entries()) if (item.place === 0) items.setPlace(item.seq, LAST_PLACE + at)
  }
  return owed
}

/** The articles that were stored or changed while the rules were failing. */
function toMend(store: Store, { sourceKey, old, source, sinceMs }: Change): Article[] {
  const [items, pages] = [store.itemsOf(sourceKey), store.pagesOf(sourceKey)]
  return source.configurators.flatMap((now, configurator) => {
    const before = old.configurators[configurator]
    if (!before || rulesDigest(old, before) === rulesDigest(source, now)) return []
    const hasGap = ({ notes }: StoredItem) =>
      (['title', 'published', 'content'] as const).some(
        (field) => before.structure?.[field] && !notes.byRule.includes(field),
      )
    return [
      ...items.changedSince(configurator, sinceMs, MOST_MENDED),
      ...[...items.waiting(configurator), ...items.latest(configurator, RECENT_COUNT)].filter(hasGap),
    ]
      .filter(({ isPurged }) => !isPurged)
      .flatMap((item) => articleOf(pages, item))
      .map((article) => ({ ...article, isRevisit: true }))
  })
}

/** Has the next scan read the articles that are owed a reading, and read again those that need mending. */
export function queueMending(store: Store, change: Change, owed: Article[]): void {
  const { sourceKey, source } = change
  const pages = store.pagesOf(sourceKey)
  for (const article of [...owed, ...toMend(store, change)]) {
    if (isOfArticles(source, article.configurator))
      pages.addPending({ ...article, ...targetOf(source, article.configurator) })
  }
}
