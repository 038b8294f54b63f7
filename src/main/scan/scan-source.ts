import { problemOf } from '../../shared/problem'
import { sourceOrThrow } from '../../shared/source/read'
import type { Source } from '../../shared/source/types'
import type { StoredSource } from '../store/sources'
import { hostKindsOf, storedAccessOf } from './access'
import { noteHealth } from './archive/alerts/breakage'
import { judgeWaiting } from './archive/curation/judging'
import { takeIn } from './archive/intake'
import type { Engine } from './engine'
import { type Health, judgeWalk, type Walked } from './health'
import { addWordingKeys } from './identity/moves'
import { writeFirstRules } from './import/site'
import { logScan } from './journal'
import { withLogin } from './login'
import { planAfter } from './plan'
import { queueArticles } from './refresh'
import { withSelfRepair } from './repair/self-repair'
import type { Pass } from './repair/watched-pass'
import type { Tally } from './tally'
import { SourceChanged, whileAt } from './visitor'
import { Walk } from './walk'

export interface ScanOptions {
  /** Read stored items again, with today's rules. */
  refresh?: boolean
  /** Do nothing if it is no longer due, as when another process has just scanned it. */
  onlyIfDue?: boolean
  signal?: AbortSignal
  onProgress?(tally: Tally): void
  onLeaseWait?(): void
}

export interface ScanResult extends Health {
  id: string
  added: number
  pagesRead: number
}

/** A scan that is stopped still analyses so many items. With more, they all enter the feed with the next scan. */
const ITEMS_AFTER_STOP = 2000

async function walkSource(engine: Engine, stored: StoredSource, source: Source, options: ScanOptions) {
  const { store, web } = engine
  // A start host that did not resolve when it was added gets its kind now.
  const hostKinds = await hostKindsOf(web, source, stored.hostKinds)
  whileAt(store, stored, () => {
    if (JSON.stringify(hostKinds) !== JSON.stringify(stored.hostKinds))
      store.sources.setHostKinds(stored.key, hostKinds)
    addWordingKeys(store.itemsOf(stored.key), source)
  })
  // First, so that what a changed filter gives back is not taken for news when it is read again.
  await judgeWaiting(engine, { source: stored.key, goesOn: () => !options.signal?.aborted })
  if (options.refresh) await queueArticles(engine, stored.key, source)

  const access = storedAccessOf(store, stored.id, source, hostKinds)
  const walk = new Walk(engine, {
    stored,
    source,
    access,
    isConditional: !options.refresh,
    isFirstScan: stored.scanCount === 0,
    // A site that lets one page through at a time would otherwise give its start page for ever.
    leftOversFirst: stored.scanCount % 2 === 1 && stored.problems.some(({ code }) => code === 'throttled'),
    // After a Save there are no problems, and the new rules or cookie are tried at once.
    sparesWalls: options.onlyIfDue && stored.problems.length > 0,
    signal: options.signal,
    onPage(_, tally) {
      options.onProgress?.(tally)
      return true
    },
  })
  await walk.run()
  // A message that has left its page cannot be read again, but today's filter can judge what is stored of it.
  if (options.refresh) store.transaction(() => store.filters.queueForFile(stored.key))
  const walked: Walked = {
    stored,
    source,
    access,
    tally: walk.tally,
    beginsAnew: options.refresh,
    signal: options.signal,
  }
  return { ...walked, isListed: (key: string) => walk.ledger.isListed(key) }
}

/** Analyses what has been found, as it must be before a feed shows it. False if the scan was stopped with much left. */
async function takeInFound(engine: Engine, source: number, signal?: AbortSignal): Promise<boolean> {
  const goesOn = (count: number) => !signal?.aborted || count < ITEMS_AFTER_STOP
  const judge = () => judgeWaiting(engine, { source, goesOn })
  // Judged again, as a filter may be added meanwhile.
  return (await judge()) && (await takeIn(engine, { source, goesOn })) && judge()
}

/** Lets what has been found into the feed, and counts it. */
function letIn({ store, now }: Engine, key: number): number {
  store.pagesOf(key).trails.settle()
  return store.itemsOf(key).arrive(now())
}

/** Scans one source under its lease. Null if it is no longer due, or was saved or removed meanwhile. */
export async function scanSource(engine: Engine, key: number, options: ScanOptions = {}): Promise<ScanResult | null> {
  const { store, now } = engine
  const lease = await store.lease(key, options.signal, options.onLeaseWait)
  try {
    const stored = store.sources.byKey(key)
    if (!stored || stored.isRemoved || (options.onlyIfDue && (stored.isPaused || stored.nextScanMs > now())))
      return null
    const hadItems = store.breakages.hasItems(key)
    let { revision } = stored
    let source: Source | undefined
    let tally: Tally | undefined
    let outcome: Health & { pagesRead: number }
    try {
      if (stored.awaitsRules) await writeFirstRules(engine, stored, options.signal)
      const current = store.sources.byKey(key) ?? stored
      revision = current.revision
      source = sourceOrThrow(current.text)
      const member = withLogin(engine, current.id, source, options.onlyIfDue ? 'schedule' : 'by-hand')
      const pass: Pass = async (inUse, rules) => {
        revision = inUse.revision
        const walked = await walkSource(member, inUse, rules, options)
        tally = walked.tally
        return { health: await judgeWalk(member, walked), tally, isListed: walked.isListed }
      }
      outcome = await withSelfRepair(member, current, source, pass, options)
    } catch (error) {
      if (options.signal?.aborted || error instanceof SourceChanged) {
        if (await takeInFound(engine, key, options.signal)) store.transaction(() => letIn(engine, key))
        if (error instanceof SourceChanged) return null
        throw error
      }
      outcome = { state: 'broken', problems: [problemOf(error)], pagesRead: 0 }
    }
    const isTakenIn = await takeInFound(engine, key, options.signal).catch((error) => {
      outcome = { ...outcome, state: 'broken', problems: [problemOf(error)] }
      return false
    })
    if (!isTakenIn) options.signal?.throwIfAborted()
    return store.transaction(() => {
      const added = isTakenIn ? letIn(engine, key) : 0
      if (!store.sources.isAt(key, revision)) return null
      store.sources.countScan(key, now())
      store.sources.setHealth(key, outcome.state, outcome.problems)
      planAfter(store, key, source, { ...outcome, added, news: tally?.news, pagesLeft: tally?.pagesLeft }, now())
      logScan(engine, key, { ...outcome, added })
      noteHealth(engine, key, outcome, hadItems)
      return { id: stored.id, added, ...outcome }
    })
  } finally {
    lease.release()
  }
}
