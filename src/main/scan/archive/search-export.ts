import type { SearchQuery } from '../../../shared/archive'
import type { FeedFormat, Item } from '../../../shared/item'
import { digest } from '../../extract/digest'
import { underColumns } from '../../publish/columns'
import { type FeedHead, writeFeed } from '../../publish/feed'
import type { Store } from '../../store/store'

const BATCH_SIZE = 100

/** A few at a time, so that a long result takes little memory and holds no statement open. */
function* itemsOf(store: Store, seqs: number[], { standing = 'shown' }: SearchQuery): Generator<Item> {
  for (let at = 0; at < seqs.length; at += BATCH_SIZE) {
    const batch = seqs.slice(at, at + BATCH_SIZE)
    yield* store.feeds.evenIfHidden(store.finder.among({ kind: 'standing', standings: [standing] }, batch))
  }
}

/** A query's items as a feed, a chunk for each. */
export function writeResult(
  store: Store,
  query: SearchQuery,
  seqs: number[],
  format: FeedFormat,
  nowMs: number,
): Iterable<string> {
  const head: FeedHead = {
    id: `urn:feedwright:search:${digest(query)}`,
    title: `Feedwright: ${query.text.trim() || 'the archive'}`,
    siteUrl: null,
    selfUrl: null,
    language: null,
    updatedMs: nowMs,
  }
  const columns = store.vocabulary.columns()
  return writeFeed(format, head, () => underColumns(columns, itemsOf(store, seqs, query)))
}
