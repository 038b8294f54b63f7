import { setImmediate as nextTurn } from 'node:timers/promises'
import { MINUTE_MS } from '../../../../shared/duration'
import type { StoredSearch } from '../../../store/archive/saved-searches'
import type { Engine } from '../../engine'
import { judgeBatch } from '../curation/judging'
import { takeIn } from '../intake'
import { matching } from '../matching'
import { digestDueMs } from './digest'
import { enqueue, type Gathering } from './outbox'
import { currentQuery } from './referents'

const BATCH_ITEMS = 500
/** At a time, so that a redone analysis holds up no alert. */
const RESTUDIED_BATCHES = 10
/** How long matches wait for the scans under way, to make one message with theirs. */
const GATHER_MS = MINUTE_MS

/** Moves a search's cursor over a batch of arrivals. Returns the source of an item that must be analysed first. */
function followBatch({ store, now }: Engine, key: number): number | undefined {
  const search = store.savedSearches.byKey(key)
  if (!search) return undefined
  const found = store.searchMatches.arrivalsAfter(search.followedArrival, BATCH_ITEMS)
  const unstudied = found.find(({ isStudied }) => !isStudied)
  const ready = unstudied ? found.slice(0, found.indexOf(unstudied)) : found
  const seqs = ready.map(({ seq }) => seq)
  const waitingMs = search.channels.length > 0 ? now() : null
  store.searchMatches.add(key, matching(store, currentQuery(store, search), seqs), waitingMs)
  const isAtEnd = !unstudied && found.length < BATCH_ITEMS
  const reached = isAtEnd ? store.settings.get('lastArrival') : ready.at(-1)?.arrival
  if (reached !== undefined) store.savedSearches.moveCursor(key, reached)
  return unstudied?.source
}

/** An old item that has come to match takes its place in the feed with no alert, and one that has ceased to leaves. */
function matchRestudied({ store }: Engine): void {
  const seqs = store.searchMatches.restudied(BATCH_ITEMS)
  for (const search of store.savedSearches.all()) {
    const passed = store.searchMatches.arrivedBy(seqs, search.followedArrival)
    const matches = matching(store, currentQuery(store, search), passed)
    store.searchMatches.keepOnly(search.key, matches, passed)
    store.searchMatches.add(search.key, matches, null)
  }
  store.searchMatches.forgetRestudied(seqs)
}

/** Matches every saved search against the items that have arrived since it was last followed. */
export async function followArrivals(engine: Engine, signal?: AbortSignal): Promise<void> {
  const { store } = engine
  const goesOn = () => !signal?.aborted
  const lastArrival = store.settings.get('lastArrival') ?? 0
  const next = () => store.savedSearches.furthestBehind(lastArrival)
  for (let key = next(); key !== undefined && goesOn(); key = next()) {
    const behind = key
    const source = store.transaction(() => followBatch(engine, behind))
    if (source !== undefined) await takeIn(engine, { source, goesOn })
    await nextTurn()
  }
  for (let round = 0; round < RESTUDIED_BATCHES && goesOn() && store.searchMatches.restudied(1).length > 0; round++) {
    store.transaction(() => matchRestudied(engine))
    await nextTurn()
  }
}

function dueMs({ digest, digestSinceMs }: StoredSearch, waitingMs: number, expectsMore: () => boolean): number {
  if (digest !== null) return digestDueMs(digest, digestSinceMs, waitingMs)
  return expectsMore() ? waitingMs + GATHER_MS : 0
}

/** Makes a delivery for each channel of each search whose matches have waited long enough. */
export async function composeMatches(engine: Engine, gathering?: Gathering): Promise<void> {
  const { store, now } = engine
  // A scan may have ended since the searches were followed.
  const isBehind = () => store.savedSearches.furthestBehind(store.settings.get('lastArrival') ?? 0) !== undefined
  const expectsMore = () => !!gathering && (gathering.isScanning() || isBehind())
  const due = () =>
    store.searchMatches.waiting().flatMap(({ search: key, sinceMs }) => {
      const search = store.savedSearches.byKey(key)
      return search && now() >= dueMs(search, sinceMs, expectsMore) ? search : []
    })
  if (due().length === 0) return
  // A filter that has just been added judges the latest items first.
  await judgeBatch(engine)
  store.transaction(() => {
    for (const { key: id, name, channels } of due()) {
      const items = store.searchMatches.takeWaiting(id)
      enqueue(store, channels, { kind: 'matches', search: { id, name }, items }, now())
    }
  })
}
