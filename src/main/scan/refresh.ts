import { setImmediate } from 'node:timers/promises'
import type { Source } from '../../shared/source/types'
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
