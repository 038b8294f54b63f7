import type { FeedFormat } from '../../shared/item'
import { type FeedQuery, StoredFeed } from '../publish/stored-feed'
import { findSource } from '../scan/sources/catalogue'
import type { FeedScope } from '../store/feeds'
import { feedOriginOf, type Globals, withEngine } from './data'
import { wrongCall } from './files'
import { report, write } from './output'

export function run(
  id: string | undefined,
  options: Globals & FeedQuery & { tag?: string; format: FeedFormat },
): Promise<void> {
  const { tag, limit, after, format } = options
  if (id !== undefined && tag !== undefined)
    throw wrongCall('A feed is of a source or of a tag.', 'Leave out the id or --tag.')
  return withEngine(options, async ({ store }) => {
    const merged: FeedScope = tag === undefined ? { all: true } : { tag: tag.normalize('NFC') }
    const scope = id === undefined ? merged : { source: findSource(store, id, true).key }
    if (tag !== undefined && store.feeds.members(scope).length === 0)
      throw wrongCall(`No source has the tag “${tag}”.`, '“feedwright list” shows the tags.')
    const { chunks, nextAfter } = new StoredFeed(store, scope, { limit, after }).write(format, feedOriginOf(store))
    await write(chunks)
    if (nextAfter && limit === undefined) report('There are older items too. Add “--limit all” for every one.')
  })
}
