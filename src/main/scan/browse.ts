import type { TraceStep } from '../../shared/api'
import type { Item } from '../../shared/item'
import type { Source } from '../../shared/source/types'
import type { FeedHead } from '../publish/feed'
import { Store } from '../store/store'
import { accessOfDraft, cookiesOfDraft } from './access'
import { filtersOfBrowse } from './archive/curation/browse-filters'
import { withLanguages } from './archive/languages'
import type { Engine } from './engine'
import { type Health, healthOf } from './health'
import { withLogin } from './login'
import { headingOf } from './sources/catalogue'
import { Walk } from './walk'

export interface BrowseOptions {
  id: string
  source: Source
  limit: number
  signal?: AbortSignal
  /** Leaves the operator's filters out. */
  isUnfiltered?: boolean
  /** An item that was told before takes its earlier place. */
  onItem?(item: Item): void
  onRetract?(id: string): void
  onTrace?(trace: TraceStep[]): void
}

export interface BrowseResult extends Health {
  head: FeedHead
  items: Item[]
  trace: TraceStep[]
  hasMore: boolean
}

/** A scan into a database in memory: the very same walk, with nothing stored. */
export async function browse(engine: Engine, options: BrowseOptions): Promise<BrowseResult> {
  const { id, source, limit, signal, onItem, onRetract, onTrace } = options
  const access = await accessOfDraft(engine, id, source)
  const cookies = cookiesOfDraft(engine, id, source)
  const dateOrder = engine.store.sources.byId(id)?.dateOrder ?? null
  const heading = headingOf(id, source)
  const passing = options.isUnfiltered ? undefined : filtersOfBrowse(engine, id)
  const store = Store.inMemory()
  const items = new Map<string, Item>()
  let isCutShort = false
  try {
    const key = store.sources.create(id)
    store.sources.addRevision(key, '', heading, engine.now())
    const walk = new Walk(
      { ...withLogin(engine, id, source, 'by-hand'), store },
      {
        stored: { key, revision: 1, cookies, dateOrder },
        source,
        access,
        isConditional: false,
        wantsItemsSoon: true,
        signal,
        async onPage({ seqs, retractedIds }, tally, page) {
          for (const retracted of retractedIds) if (items.delete(retracted)) onRetract?.(retracted)
          const found = await withLanguages(engine, source, store.feeds.bySeq(seqs))
          for (const item of (await passing?.(found, tally, page)) ?? found) {
            if (items.size >= limit && !items.has(item.id)) isCutShort = true
            else {
              items.set(item.id, item)
              onItem?.(item)
            }
          }
          onTrace?.(tally.trace)
          return items.size < limit
        },
      },
    )
    await walk.run()
    const { tally } = walk
    const hasMore = isCutShort || tally.pagesLeft > 0
    if (items.size >= limit) tally.pagesLeft = 0
    const head = {
      id: `urn:feedwright:browse:${encodeURIComponent(id)}`,
      title: heading.title,
      siteUrl: heading.start,
      selfUrl: null,
      language: heading.language,
      updatedMs: engine.now(),
    }
    return { ...healthOf(source, tally), head, items: [...items.values()], trace: tally.trace, hasMore }
  } finally {
    store.close()
  }
}
