import { setImmediate } from 'node:timers/promises'
import type { Source } from '../../shared/source/types'
import { filterReason } from '../extract/filter'
import type { StoredArticle } from '../store/pages'
import type { Engine } from './engine'
import { isOfArticles, targetOf } from './role'

const BATCH_SIZE = 200

/** Has the next walk read every stored article again, with today's rules. */
export async function queueArticles({ store }: Engine, sourceKey: number, source: Source): Promise<void> {
  const [pages, items] = [store.pagesOf(sourceKey), store.itemsOf(sourceKey)]
  let last: StoredArticle | undefined
  do {
    last = store.transaction(() => {
      const batch = pages.readArticlesAfter(last ?? { configurator: -1, key: '' }, BATCH_SIZE)
      for (const { configurator, key, url, headline } of batch) {
        if (url && isOfArticles(source, configurator) && !items.byKey(`url:${key}`)?.isPurged)
          pages.addPending({ ...targetOf(source, configurator), key, url, headline, pageNumber: 1, isRevisit: true })
      }
      return batch.at(-1)
    })
    await setImmediate()
  } while (last)
}

/** A message that has left its page cannot be read again, but today's filter can judge what is stored of it. */
export async function filterOldMessages(
  { store, pool, now }: Engine,
  sourceKey: number,
  { filter = {} }: Source,
): Promise<void> {
  const items = store.itemsOf(sourceKey)
  let batch = items.offPage(0, BATCH_SIZE)
  while (batch.length > 0) {
    const verdicts = await pool.run('filter', { filter, texts: batch.map(({ values }) => [values.title, values.text]) })
    store.transaction(() => {
      for (const [at, item] of batch.entries()) {
        const hiddenReason = verdicts[at] ? filterReason(verdicts[at]) : null
        if (hiddenReason !== item.hiddenReason) items.update(item, { ...item, hiddenReason }, now())
      }
    })
    batch = items.offPage(batch.at(-1)?.seq ?? 0, BATCH_SIZE)
  }
}
