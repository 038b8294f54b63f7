import PQueue from 'p-queue'
import { untilAborted } from '../../web/abort'
import { ASSETS_PER_SITE, isStatic, type Turn } from '../../web/pacing'
import { CANCELLED, type Peer } from './peer'

interface Held {
  sinceMs: number
  release(): void
  timer?: NodeJS.Timeout
}

interface Files {
  queue: PQueue
  spare: Set<Held>
}

/** A page asks for dozens of scripts and style sheets. They need no gap, so one turn serves several in a row. */
const SPARE_MS = 100
const LONGEST_HELD_MS = 1000

/** Gets each request its turn from the coordinator's pacer. */
export class BorrowedPacer {
  private readonly filesBySite = new Map<string, Files>()
  /** No turn from before a site asked for a pause is used again. */
  private lastHoldMs = -Infinity

  constructor(private readonly coordinator: Peer) {}

  async run<T>(turn: Turn, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (isStatic(turn)) return this.runStatic(turn, signal, work)
    const { release } = await this.take(turn, signal)
    return work().finally(release)
  }

  hold(site: string, waitMs: number): Promise<number> {
    this.lastHoldMs = Infinity
    return this.coordinator.ask('hold', { site, waitMs }).finally(() => {
      this.lastHoldMs = performance.now()
    })
  }

  /** Its turns end with the line to the coordinator. */
  close(): void {}

  private async take(turn: Turn, signal: AbortSignal): Promise<Held> {
    signal.throwIfAborted()
    const over = new AbortController()
    const release = () => over.abort(CANCELLED)
    const granted = new Promise<void>((start, refuse) => {
      this.coordinator.ask('turn', turn, over.signal, start).catch(refuse)
    })
    await untilAborted(granted, signal).catch((error) => {
      release()
      throw error
    })
    return { sinceMs: performance.now(), release }
  }

  private runStatic<T>(turn: Turn, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const files = this.filesBySite.get(turn.site) ?? {
      queue: new PQueue({ concurrency: ASSETS_PER_SITE }),
      spare: new Set<Held>(),
    }
    const { queue, spare } = files
    this.filesBySite.set(turn.site, files)
    const forgetIfIdle = () => spare.size + queue.pending + queue.size === 0 && this.filesBySite.delete(turn.site)
    const runInTurn = async () => {
      const held = this.spareOf(files) ?? (await this.take(turn, signal))
      try {
        return await work()
      } finally {
        spare.add(held)
        held.timer = setTimeout(() => {
          spare.delete(held)
          held.release()
          forgetIfIdle()
        }, SPARE_MS)
      }
    }
    return queue.add(runInTurn, { signal }).finally(() => setImmediate(forgetIfIdle))
  }

  private spareOf({ spare }: Files): Held | undefined {
    const oldestMs = Math.max(this.lastHoldMs, performance.now() - LONGEST_HELD_MS)
    for (const held of spare) {
      spare.delete(held)
      clearTimeout(held.timer)
      if (held.sinceMs > oldestMs) return held
      held.release()
    }
    return undefined
  }
}
