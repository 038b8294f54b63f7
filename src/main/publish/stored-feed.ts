import type { FeedAddresses } from '../../shared/api'
import { FEED_FORMATS, type FeedFormat, type Item } from '../../shared/item'
import { DEFAULTS } from '../../shared/limits'
import { ProblemError } from '../../shared/problem'
import { digest } from '../extract/digest'
import type { FeedMember, FeedScope } from '../store/feeds'
import type { Store } from '../store/store'
import { underColumns } from './columns'
import { type FeedHead, writeFeed } from './feed'
import { writeOpml } from './opml'

export interface FeedQuery {
  /** Without it: the last 200 items, and all that each source's last scan added. */
  limit?: number
  /** The id of an item; the feed goes on with those that arrived before it. */
  after?: string
}

/** The arrival numbers of a feed's items, and the id after which the rest go on. */
interface Selection {
  arrivals: number[]
  nextAfter: string | undefined
}

export function feedAddresses(store: Store, origin: string, scope: FeedScope): FeedAddresses {
  const key = store.feeds.keyOf(scope)
  return Object.fromEntries(FEED_FORMATS.map((format) => [format, `${origin}/feeds/${key}/${format}`])) as FeedAddresses
}

/** The stored items of a source, a tag, a saved search or everything, as they stand now. */
export class StoredFeed {
  /** Of a saved search: the sources of the items that it shows. */
  private readonly members: FeedMember[]
  private readonly search
  /** A source's own feed keeps its own names. */
  private readonly columns
  private selection: Selection | undefined

  constructor(
    private readonly store: Store,
    private readonly scope: FeedScope,
    private readonly query: FeedQuery,
  ) {
    this.search = 'search' in scope ? store.savedSearches.byKey(scope.search) : undefined
    this.members =
      'search' in scope
        ? store.searchMatches.sourcesOf(this.select().arrivals).flatMap((source) => store.feeds.members({ source }))
        : store.feeds.members(scope)
    this.columns = 'source' in scope ? [] : store.vocabulary.columns()
  }

  /** False for a source that has been purged, or a search that has been removed. */
  get exists(): boolean {
    if ('search' in this.scope) return this.search !== undefined
    return !('source' in this.scope) || this.members.length > 0
  }

  /** Changes whenever the feed does, and costs no item to work out. */
  get version(): string {
    const ofSearch = this.search ? [this.search.name, this.select()] : []
    return digest(this.query, this.columns, this.members, ...ofSearch)
  }

  /** A merged feed shows a text once. A source's own keeps all its items. */
  private shown(arrivals: number[]): number[] {
    return 'source' in this.scope ? arrivals : this.store.feeds.withoutRepeats(this.members, arrivals)
  }

  private latest(count: number, before?: number): number[] {
    if ('search' in this.scope) return this.store.searchMatches.latest(this.scope.search, count, before)
    let found: number[] = []
    for (let step = count, from = before; found.length < count; step *= 2) {
      const arrivals = this.store.feeds.latest(this.members, step, from)
      found = found.concat(this.shown(arrivals))
      if (arrivals.length < step) break
      from = arrivals.at(-1)
    }
    return found.slice(0, count)
  }

  private ofLastScans(before: number): number[] {
    if ('search' in this.scope) return this.store.searchMatches.ofLastScans(this.scope.search, before)
    return this.shown(this.store.feeds.ofLastScans(this.members, before))
  }

  /** Once, so that the version and the body are of the same items. */
  private select(): Selection {
    this.selection ??= this.selectAnew()
    return this.selection
  }

  private selectAnew(): Selection {
    const { feeds } = this.store
    const { limit, after } = this.query
    const before = after === undefined ? undefined : feeds.arrivalOf(after)
    if (after !== undefined && before === undefined) {
      const problem = {
        code: 'no-such-item',
        message: `No item in a feed has the id ${after}.`,
        fix: 'Give the id of the last item that you have.',
      }
      throw new ProblemError(problem, 'wrong-input')
    }
    const count = limit ?? DEFAULTS.feedItems
    const found = this.latest(count + 1, before)
    const latest = found.slice(0, count)
    const oldest = latest.at(-1)
    if (oldest === undefined || found.length <= count) return { arrivals: latest, nextAfter: undefined }
    const arrivals = limit === undefined && after === undefined ? latest.concat(this.ofLastScans(oldest)) : latest
    // Other sources' items lie between those of a last scan, so a merged feed goes on from before the first gap.
    const last = (!this.search && this.members.length === 1 && arrivals.at(-1)) || oldest
    return { arrivals, nextAfter: this.latest(1, last).length > 0 ? feeds.idOfArrival(last) : undefined }
  }

  items(): Item[] {
    return [...this.store.feeds.items(this.select().arrivals)]
  }

  write(format: FeedFormat, origin: string): { chunks: Iterable<string>; nextAfter: string | undefined } {
    const { store, scope, query, members } = this
    const { arrivals, nextAfter } = this.select()
    const addressAfter = (after: string | undefined) => {
      const url = new URL(feedAddresses(store, origin, scope)[format])
      if (query.limit !== undefined) url.searchParams.set('limit', String(query.limit))
      if (after !== undefined) url.searchParams.set('after', after)
      return url.href
    }
    const only = 'source' in scope ? members[0] : undefined
    const head: FeedHead = {
      id: `urn:feedwright:feed:${digest(store.feeds.keyOf(scope))}`,
      title: only?.title ?? `Feedwright: ${'tag' in scope ? scope.tag : (this.search?.name ?? 'all sources')}`,
      siteUrl: only?.start ?? null,
      selfUrl: addressAfter(query.after),
      nextUrl: nextAfter && addressAfter(nextAfter),
      language: only?.language ?? null,
      updatedMs: members.reduce((latest, { changedMs }) => Math.max(latest, changedMs), 0),
    }
    const items = () => underColumns(this.columns, store.feeds.items(arrivals))
    return { chunks: writeFeed(format, head, items), nextAfter }
  }
}

/** A subscription list of every source's feed. */
export function opmlOfSources(store: Store, origin: string): string {
  return store.transaction(() =>
    writeOpml(
      store.sources.summaries().flatMap(({ id, title, start, tags }) => {
        const key = store.sources.byId(id)?.key
        return key === undefined
          ? []
          : { title, siteUrl: start, tags, feedUrl: feedAddresses(store, origin, { source: key }).rss }
      }),
    ),
  )
}
