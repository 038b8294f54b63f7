import PQueue from 'p-queue'
import type { ScanProgress } from '../../shared/api'
import { problemOf } from '../../shared/problem'
import type { Engine } from './engine'
import { type ScanOptions, type ScanResult, scanSource } from './scan-source'
import { nextScanMs } from './schedule'
import { sourceOf } from './sources/catalogue'

type Wish = Pick<ScanOptions, 'refresh' | 'onlyIfDue' | 'onLeaseWait'>

interface Run {
  wish: Wish
  progress: ScanProgress
  stop: AbortController
  result: Promise<ScanResult | null>
}

// Most of a scan is waiting for its site's pace, so many can run at once.
const SOURCES_AT_ONCE = 16
// Due times are stored and polled, so a restart, a sleep or another process's Save needs no special case.
const POLL_MS = 2000
const PAUSE_AFTER_FAILURE_MS = 60_000

/** Runs scans, a bounded number at a time and each source once. */
export class Scanner {
  private readonly queue = new PQueue({ concurrency: SOURCES_AT_ONCE })
  private readonly runs = new Map<number, Run>()
  private timer: NodeJS.Timeout | undefined
  private pausedUntilMs = 0

  constructor(
    private readonly engine: Engine,
    private readonly onResult: (result: ScanResult) => void = () => {},
  ) {}

  progress(): ScanProgress[] {
    return [...this.runs.values()].map(({ progress }) => progress)
  }

  /** Whether the whole schedule is paused. That is stored, and each source's own pause is kept apart from it. */
  get isPaused(): boolean {
    return this.engine.store.settings.get('isSchedulePaused') ?? false
  }

  /** Scans under way run to their end, and the operator can still ask for one. */
  setPaused(isPaused: boolean): void {
    this.engine.store.settings.set('isSchedulePaused', isPaused)
  }

  /** Resolves when the scan has ended; to null if it was stopped or had nothing to do. Never rejects. */
  scan({ key, id }: { key: number; id: string }, wish: Wish = {}): Promise<ScanResult | null> {
    const known = this.runs.get(key)
    if (known?.progress.stage === 'waiting') {
      // The operator's wish goes ahead of the schedule's.
      known.wish = {
        ...known.wish,
        refresh: known.wish.refresh || wish.refresh,
        onlyIfDue: known.wish.onlyIfDue && wish.onlyIfDue,
      }
      if (!wish.onlyIfDue) this.queue.setPriority(String(key), 1)
    } else if (known && wish.refresh)
      return known.result.then(() => (known.stop.signal.aborted ? null : this.scan({ key, id }, wish)))
    if (known) return known.result

    const progress: ScanProgress = { id, stage: 'waiting', pagesRead: 0, pagesLeft: 0, added: 0 }
    const work = () => this.work(key)
    const run: Run = { wish, progress, stop: new AbortController(), result: Promise.resolve(null) }
    this.runs.set(key, run)
    run.result = this.queue.add(work, { id: String(key), priority: wish.onlyIfDue ? 0 : 1 })
    return run.result
  }

  private async work(key: number): Promise<ScanResult | null> {
    const run = this.runs.get(key)
    if (!run) return null
    const { wish, progress, stop } = run
    progress.stage = 'running'
    let result: ScanResult | null = null
    try {
      stop.signal.throwIfAborted()
      result = await scanSource(this.engine, key, {
        ...wish,
        signal: stop.signal,
        onProgress: ({ pagesRead, pagesLeft, addedCount }) =>
          Object.assign(progress, { pagesRead, pagesLeft, added: addedCount }),
      })
    } catch (error) {
      // The result could not even be stored, as on a full disk, so the source is still due: do not hammer its site.
      if (!stop.signal.aborted) {
        this.pausedUntilMs = this.engine.now() + PAUSE_AFTER_FAILURE_MS
        result = {
          id: progress.id,
          state: 'broken',
          problems: [problemOf(error)],
          added: 0,
          pagesRead: progress.pagesRead,
        }
      }
    }
    this.runs.delete(key)
    if (result) this.onResult(result)
    return result
  }

  /** Scans each source when it is due, until `close`. */
  startSchedule(): void {
    this.timer = setInterval(() => this.scanDue(), POLL_MS)
    this.scanDue()
  }

  scanDue(): void {
    const nowMs = this.engine.now()
    const due = this.isPaused || nowMs < this.pausedUntilMs ? [] : this.engine.store.sources.dueBy(nowMs)
    for (const source of due) if (!this.runs.has(source.key)) void this.scan(source, { onlyIfDue: true })
  }

  /** Ends every scan and lets each source skip its turn, or the schedule would start it again at once. */
  skipAll(): void {
    const { store, now } = this.engine
    for (const [key, { stop }] of this.runs) {
      stop.abort()
      store.sources.setNextScan(key, nextScanMs(sourceOf(store.sources.byKey(key)) ?? {}, now()))
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer)
    for (const { stop } of this.runs.values()) stop.abort()
    await this.queue.onIdle()
  }
}
