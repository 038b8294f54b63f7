import { EventEmitter, once } from 'node:events'
import { ProblemError } from '../../../shared/problem'
import { CANCELLED, Lost } from './peer'
import { type Lane, MOST_LOSSES } from './protocol'

export interface Errand<Place> {
  /** Rejects with `Lost` if it has to be done again. */
  runAt(place: Place, signal: AbortSignal): Promise<void>
  fail(error: unknown): void
}

/** A scan starts its next pages once it has stored the last. */
const LINGER_MS = 10
/** After this, a long scan goes to the back of the queue. */
const TURN_MS = 15_000

const KEEPS_LOSING = new ProblemError({
  code: 'worker-lost',
  message: `The worker that read this page was lost ${MOST_LOSSES} times in a row.`,
  fix: 'The next scan tries again. The workers’ logs tell whether they lost Redis or died, as of a page too large for their memory.',
})

/**
 * One BullMQ job: the pages that one scan wants now, and those that it comes to want while a worker has the job. So a
 * source keeps its tab and its connections from page to page.
 */
export class Ticket<Place> {
  /** Where it is being served. */
  place: Place | undefined
  private readonly errands = new Map<Errand<Place>, AbortController | null>()
  private readonly changes = new EventEmitter()
  private serving: AbortController | undefined
  private takesInVain = 0
  private connection: unknown
  private closesMs = Infinity

  constructor(
    readonly number: number,
    readonly lane: Lane,
    /** It names an address on the coordinator's own machine. */
    readonly isLocal: boolean,
  ) {}

  get size(): number {
    return this.errands.size
  }

  get isOpen(): boolean {
    return performance.now() < this.closesMs
  }

  add(errand: Errand<Place>): void {
    this.errands.set(errand, null)
    this.changes.emit('change')
  }

  remove(errand: Errand<Place>): void {
    this.errands.get(errand)?.abort(CANCELLED)
    this.errands.delete(errand)
    this.changes.emit('change')
  }

  /** Workers that were lost along with the coordinator's own connection say nothing of the pages. */
  noteConnection(connection: unknown): void {
    if (connection !== this.connection) this.takesInVain = 0
    this.connection = connection
  }

  failAll(error: unknown): void {
    for (const errand of [...this.errands.keys()]) errand.fail(error)
  }

  /** Runs errands until none is left or the place is lost. */
  async serve(place: Place, signal: AbortSignal): Promise<void> {
    if (this.takesInVain++ >= MOST_LOSSES) return this.failAll(KEEPS_LOSING)
    const serving = new AbortController()
    const stop = () => this.serving === serving && this.interrupt()
    signal.addEventListener('abort', stop)
    Object.assign(this, { serving, place, closesMs: performance.now() + TURN_MS })
    while (!serving.signal.aborted) {
      for (const [errand, run] of this.errands) if (!run) this.start(errand, place, stop)
      const lingering = this.size === 0 ? setTimeout(stop, LINGER_MS) : undefined
      await once(this.changes, 'change')
      clearTimeout(lingering)
    }
  }

  private start(errand: Errand<Place>, place: Place, onLost: () => void): void {
    const run = new AbortController()
    this.errands.set(errand, run)
    const countProgress = () => {
      this.takesInVain = 0
    }
    errand.runAt(place, run.signal).then(countProgress, (error) => {
      if (run.signal.aborted) return
      if (error instanceof Lost) onLost()
      else errand.fail(error)
    })
  }

  private interrupt(): void {
    this.serving?.abort()
    this.serving = this.place = undefined
    for (const [errand, run] of this.errands) {
      run?.abort(CANCELLED)
      this.errands.set(errand, null)
    }
    this.changes.emit('change')
  }
}
