import type { FeedFormat } from '../../shared/item'
import { type FeedQuery, StoredFeed } from '../publish/stored-feed'
import { followArrivals } from '../scan/archive/alerts/follow'
import { findSearch } from '../scan/archive/alerts/saved-searches'
import { judgeWaiting } from '../scan/archive/curation/judging'
import { findSource } from '../scan/sources/catalogue'
import type { SourceScope } from '../store/feeds'
import { feedOriginOf, type Globals, withEngine } from './data'
import { wrongCall } from './files'
import { report, write } from './output'

const ITEMS_JUDGED_FIRST = 5000

export function run(
  id: string | undefined,
  options: Globals & FeedQuery & { tag?: string; search?: string; format: FeedFormat },
): Promise<void> {
  const { tag, search, limit, after, format } = options
  if ([id, tag, search].filter((each) => each !== undefined).length > 1)
    throw wrongCall('A feed is of a source, of a tag or of a saved search.', 'Give one of the id, --tag and --search.')
  return withEngine(options, async (engine) => {
    const { store } = engine
    const merged: SourceScope = tag === undefined ? { all: true } : { tag: tag.normalize('NFC') }
    const ofSources = id === undefined ? merged : { source: findSource(store, id, true).key }
    const scope = search === undefined ? ofSources : { search: findSearch(store, search).key }
    if (search !== undefined) await followArrivals(engine)
    if (tag !== undefined && store.feeds.members(merged).length === 0)
      throw wrongCall(`No source has the tag “${tag}”.`, '“feedwright list” shows the tags.')
    // With no server, a changed source file's filter or a killed scan may have left the latest items unjudged.
    const source = 'source' in scope ? scope.source : undefined
    await judgeWaiting(engine, { source, goesOn: (count) => count < ITEMS_JUDGED_FIRST })
    const { chunks, nextAfter } = new StoredFeed(store, scope, { limit, after }).write(format, feedOriginOf(store))
    await write(chunks)
    if (nextAfter && limit === undefined) report('There are older items too. Add “--limit all” for every one.')
  })
}
