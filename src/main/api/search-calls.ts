import { z } from 'zod'
import type { SearchApi } from '../../shared/archive'
import { FEED_FORMATS } from '../../shared/item'
import { timezoneFault } from '../../shared/source/setting-checks'
import { checkQuery } from '../scan/archive/matching'
import { BY_ID, type Calls, call, SEARCH_QUERY } from './call'
import type { Services } from './services'

const SEARCH = z.object({ query: SEARCH_QUERY, order: z.enum(['best', 'newest']) })
const TIME_ZONE = z.string().refine((zone) => !timezoneFault(zone), 'There is no such time zone.')

export function searchCalls({ searcher, downloads }: Services): Calls<keyof SearchApi> {
  return {
    search: call(SEARCH.extend({ after: z.string().optional() }), (input, _, signal) =>
      searcher.read('search', input, signal),
    ),
    summariseSearch: call(z.object({ query: SEARCH_QUERY, timeZone: TIME_ZONE }), (input, _, signal) =>
      searcher.read('summarise', input, signal),
    ),
    getArchivedItem: call(BY_ID.extend({ text: z.string().optional() }), (input, _, signal) =>
      searcher.read('item', input, signal),
    ),
    exportSearch: call(SEARCH.extend({ format: z.enum(FEED_FORMATS) }), (input) => {
      checkQuery(input.query)
      return { path: downloads.offer(input) }
    }),
  }
}
