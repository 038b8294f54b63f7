import type { ListingMemory, Pages, PendingPage } from '../../store/pages'
import type { Validators } from '../../web/types'

// Some servers answer "not modified" for ever.
const UNCONDITIONAL_EVERY = 10

/** What to ask a listing or a page of messages with. Nothing, if it is to be asked outright. */
export const memoryToAskWith = (pages: Pages, page: PendingPage): ListingMemory | undefined =>
  pages.listingMemory(page, UNCONDITIONAL_EVERY - 1)

/** A page that gave nothing is asked for in full again, so that its problem is seen for as long as it lasts. */
export function remember(
  pages: Pages,
  page: PendingPage,
  finalKey: string,
  validators: Validators | undefined,
  gave: Omit<ListingMemory, 'validators'>,
): void {
  const isWorthAsking = validators && (validators.etag || validators.lastModified) && gave.found > 0
  if (finalKey !== page.key) pages.keepListing({ ...page, key: finalKey }, null)
  pages.keepListing(page, isWorthAsking ? { validators, ...gave } : null)
}
