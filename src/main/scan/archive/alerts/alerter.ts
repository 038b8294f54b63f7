import { setMaxListeners } from 'node:events'
import { receiverOf } from '../../../../shared/archive'
import { LIMITS } from '../../../../shared/limits'
import { type Problem, problemOf } from '../../../../shared/problem'
import type { Engine } from '../../engine'
import { untilNextPollMs } from '../../polling'
import { composeBreakage } from './breakage'
import { composeMatches, followArrivals } from './follow'
import { type Notifier, showNotices } from './notices'
import { deliverTo, type Gathering, receiversDue } from './outbox'

/** `receiver` names a channel without its secret, and is null for a failure of our own. */
type OnFailure = (problem: Problem, receiver: string | null) => void

interface Options extends Gathering {
  /** Without it, desktop alerts wait for a window. */
  notify?: Notifier
  onFailure: OnFailure
}

/** Held by the scan command, so that a server waits for its end as for its own scans. */
export const SCAN_LOCK = 'scan-command'
const PAUSE_AFTER_FAILURE_MS = 30_000

async function compose(engine: Engine, signal: AbortSignal, gathering?: Gathering): Promise<void> {
  composeBreakage(engine, gathering)
  await followArrivals(engine, signal)
  await composeMatches(engine, gathering)
}

/** Starts on each receiver that is due, side by side. None of the promises rejects. */
function deliverDue(engine: Engine, signal: AbortSignal, onFailure: OnFailure): Promise<void>[] {
  setMaxListeners(0, signal)
  return receiversDue(engine).map(async (channel) => {
    try {
      const problem = await deliverTo(engine, channel, signal)
      if (problem) onFailure(problem, receiverOf(channel))
    } catch (error) {
      if (!signal.aborted) onFailure(problemOf(error), null)
    }
  })
}

/** For a command that is about to exit: tries everything that waits once, in a bounded time. */
export async function deliverNow(engine: Engine, onFailure: OnFailure): Promise<void> {
  await compose(engine, AbortSignal.timeout(LIMITS.deliveryMs))
  engine.store.outbox.makeAllDue()
  await Promise.all(deliverDue(engine, AbortSignal.timeout(3 * LIMITS.deliveryMs), onFailure))
}

/** Sends a server's alerts. All that it goes by is stored, so a restart or another process's scan needs no special case. */
export class Alerter {
  private readonly stop = new AbortController()
  private readonly underWay = new Set<Promise<void>>()
  private timer: NodeJS.Timeout | undefined

  constructor(
    private readonly engine: Engine,
    private readonly options: Options,
  ) {}

  get hasNotifier(): boolean {
    return this.options.notify !== undefined
  }

  start(): void {
    this.track(this.round(true))
  }

  /** Does not wait for the backoff. */
  retry(): void {
    this.engine.store.outbox.makeAllDue()
    this.deliver()
  }

  async close(): Promise<void> {
    this.stop.abort()
    clearTimeout(this.timer)
    await Promise.all(this.underWay)
  }

  private async round(isFirst = false): Promise<void> {
    const { notify, onFailure } = this.options
    const { signal } = this.stop
    let pauseMs: number | undefined
    const steps = [
      () => compose(this.engine, signal, { isScanning: () => this.isScanning() }),
      () => (isFirst ? this.retry() : this.deliver()),
      () => notify && showNotices(this.engine, notify),
    ]
    for (const step of steps) {
      try {
        if (!signal.aborted) await step()
      } catch (error) {
        pauseMs = PAUSE_AFTER_FAILURE_MS
        onFailure(problemOf(error), null)
      }
    }
    if (!signal.aborted) this.timer = setTimeout(() => this.track(this.round()), pauseMs ?? untilNextPollMs())
  }

  private isScanning(): boolean {
    const lock = this.engine.store.tryLock(SCAN_LOCK)
    lock?.release()
    return !lock || this.options.isScanning()
  }

  /** A receiver that is being served is locked, so a slow one is passed over. */
  private deliver(): void {
    for (const sending of deliverDue(this.engine, this.stop.signal, this.options.onFailure)) this.track(sending)
  }

  private track(work: Promise<void>): void {
    this.underWay.add(work)
    void work.then(() => this.underWay.delete(work))
  }
}
