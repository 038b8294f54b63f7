import { setImmediate as nextTurn } from 'node:timers/promises'
import type { ScanProgress } from '../../shared/api'
import { type Problem, problemOf } from '../../shared/problem'
import { untilAborted } from '../web/abort'
import { siteOf } from '../web/site'
import type { Engine } from './engine'
import { plan } from './plan'
import { type ScanOptions, type ScanResult, scanSource } from './scan-source'
import { type Slot, Slots } from './slots'
import { sourceOf } from './sources/catalogue'

type Wish = Pick<ScanOptions, 'refresh' | 'onlyIfDue' | 'onLeaseWait'>

interface Run {
  wish: Wish
  progress: ScanProgress
  stop: AbortController
  slot: Slot
  result: Promise<ScanResult | null>
}

// Due times are stored and polled, so a restart, a sleep or another process's Save needs no special case.
const POLL_MS = 2000
// Sources that are new or long overdue come in crowds, after an import or a sleep: 1,500 take five minutes to start.
const OVERDUE_MS = 60_000
const OVERDUE_PER_POLL = 10
const PAUSE_AFTER_FAILURE_MS = 60_000
// Each has its source file parsed, and the API answers between batches.
const SKIPS_PER_BATCH = 20

/** Runs scans, a bounded number at a time and each source once. */
export class Scanner {
  private readonly slots: Slots
  private readonly runs = new Map<number, Run>()
  private timer: NodeJS.Timeout | undefined
  /** Sources that were stopped, and whose next turn is not stored yet. */
  private readonly skipped = new Set<number>()
  private pausedUntilMs = 0
  /** Why the last scan to end could not store its result. No source's state can tell that. */
  failure: Problem | null = null

  constructor(
    private readonly engine: Engine,
    private readonly onResult: (result: ScanResult) => void = () => {},
  ) {
    this.slots = new Slots(engine.pool)
  }

  progress(): ScanProgress[] {
    return [...this.runs.values()].map(({ progress }) => progress)
  }

  /** Whether a scan is under way, or about to start. */
  get isBusy(): boolean {
    const { store, now } = this.engine
    return this.runs.size > 0 || (!this.isPaused && store.schedule.due(now()).length > 0)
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
      if (!wish.onlyIfDue) known.slot.hurry()
    } else if (known && wish.refresh)
      return known.result.then(() => (known.stop.signal.aborted ? null : this.scan({ key, id }, wish)))
    if (known) return known.result

    const progress: ScanProgress = { id, stage: 'waiting', pagesRead: 0, pagesLeft: 0, added: 0 }
    const start = this.engine.store.schedule.startOf(key)
    const slot = this.slots.join(URL.canParse(start) ? siteOf(start) : start, () => this.needsBrowser(key))
    if (!wish.onlyIfDue) slot.hurry()
    const run: Run = { wish, progress, stop: new AbortController(), slot, result: Promise.resolve(null) }
    this.runs.set(key, run)
    run.result = this.work(key, run)
    return run.result
  }

  private needsBrowser(key: number): boolean {
    const source = sourceOf(this.engine.store.sources.byKey(key))
    return (
      !!source &&
      (!!(source.request?.browser || source.login?.script) || source.configurators.some(({ script }) => script))
    )
  }

  private async work(key: number, run: Run): Promise<ScanResult | null> {
    const { progress, stop, slot } = run
    let result: ScanResult | null = null
    try {
      await untilAborted(slot.turn, stop.signal)
      progress.stage = 'running'
      if (!(run.wish.onlyIfDue && this.isPaused)) {
        result = await scanSource({ ...this.engine, pool: slot.pool }, key, {
          ...run.wish,
          signal: stop.signal,
          onProgress: ({ pagesRead, pagesLeft, addedCount }) =>
            Object.assign(progress, { pagesRead, pagesLeft, added: addedCount }),
        })
        if (result) this.failure = null
      }
    } catch (error) {
      // The result could not even be stored, as on a full disk, so the source is still due: do not hammer its site.
      if (!stop.signal.aborted) {
        this.pausedUntilMs = this.engine.now() + PAUSE_AFTER_FAILURE_MS
        this.failure = problemOf(error)
        result = {
          id: progress.id,
          state: 'broken',
          problems: [this.failure],
          added: 0,
          pagesRead: progress.pagesRead,
        }
      }
    }
    this.runs.delete(key)
    slot.leave()
    if (result) this.onResult(result)
    return result
  }

  /** Scans each source when it is due, until `close`. */
  startSchedule(): void {
    this.timer = setInterval(() => this.scanDue(), POLL_MS)
    this.scanDue()
  }

  scanDue(): void {
    const { store, now } = this.engine
    if (this.isPaused || now() < this.pausedUntilMs) return
    let room = OVERDUE_PER_POLL
    for (const source of store.schedule.due(now())) {
      if (this.runs.has(source.key) || this.skipped.has(source.key)) continue
      const isOnTime = source.lateMs !== null && source.lateMs < OVERDUE_MS
      if (isOnTime || room-- > 0) void this.scan(source, { onlyIfDue: true })
    }
  }

  /** Ends every scan and lets each source skip its turn, or the schedule would start it again at once. */
  async skipAll(): Promise<void> {
    const { store, now } = this.engine
    for (const { stop } of this.runs.values()) stop.abort()
    for (const key of this.runs.keys()) this.skipped.add(key)
    for (const { key } of store.schedule.due(now())) this.skipped.add(key)
    try {
      while (this.skipped.size > 0) {
        store.transaction(() => {
          for (const key of [...this.skipped].slice(0, SKIPS_PER_BATCH)) {
            plan(store, key, sourceOf(store.sources.byKey(key)), now())
            this.skipped.delete(key)
          }
        })
        await nextTurn()
      }
    } finally {
      // After a failed write, the rest must not stay out of the schedule.
      this.skipped.clear()
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer)
    this.skipped.clear()
    for (const { stop } of this.runs.values()) stop.abort()
    await Promise.all([...this.runs.values()].map(({ result }) => result))
  }
}
