import type { Item } from '../../../../shared/item'
import type { PagePlace } from '../../../store/pages'
import type { Engine } from '../../engine'
import type { Tally } from '../../tally'
import { reasonOf, siftInWorker } from './judging'

/** Gives those of a page's items that the operator's filters would let through, and puts the others in the trace. */
export function filtersOfBrowse(engine: Engine, sourceId: string) {
  const source = engine.store.sources.byId(sourceId)?.key ?? 0
  let filters = engine.store.filters.applyingTo([source])
  return async (items: Item[], tally: Tally, page?: PagePlace): Promise<Item[]> => {
    const ofSource = items.map((item) => ({ ...item, source }))
    const { catchers, runaways } = await siftInWorker(engine, filters, ofSource)
    filters = filters.filter(({ id }) => !runaways.some((runaway) => runaway.id === id))
    for (const [at, { title, link }] of items.entries()) {
      const catcher = catchers[at]
      if (!catcher || !page) continue
      tally.keep(page, -1)
      tally.drop(page, reasonOf(catcher), title ?? link ?? '')
      tally.standing(page)
    }
    return items.filter((_, at) => !catchers[at])
  }
}
