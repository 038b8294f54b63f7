import PQueue from 'p-queue'

const TABS = 4
const TABS_PER_KEY = 2
const HELD_TABS = 8
/** A new tab costs several pages, so a source whose turn has come keeps it this long while it has pages waiting. */
const TURN_MS = 15_000

interface Line {
  queue: PQueue
  turnEndsMs: number
}

/** Waits for a place in a queue, and gives the way to leave it. */
const placeIn = (queue: PQueue, signal: AbortSignal, priority = 0): Promise<() => void> =>
  new Promise((admit, refuse) =>
    queue.add(() => new Promise<void>((leave) => admit(leave)), { signal, priority }).catch(refuse),
  )

/** Says who may use a tab next. Each method gives the way to leave the place. */
export class Places {
  readonly #common: PQueue
  readonly #held = new PQueue({ concurrency: HELD_TABS })
  /** A source with a thousand pages has only so many of them in the common queue. */
  readonly #lines = new Map<string, Line>()

  constructor(tabs = TABS) {
    this.#common = new PQueue({ concurrency: tabs })
  }

  get freeCount(): number {
    return this.#common.concurrency - this.#common.pending
  }

  /** A tab that waits for a person or a login must not keep pages from being rendered. */
  toHold(signal: AbortSignal): Promise<() => void> {
    return placeIn(this.#held, signal)
  }

  async toRender(key: string, signal: AbortSignal): Promise<() => void> {
    const line = this.#lineOf(key)
    // An abort takes both places away by itself.
    const leaveLine = await placeIn(line.queue, signal)
    const isInTurn = performance.now() < line.turnEndsMs
    const leaveCommon = await placeIn(this.#common, signal, Number(isInTurn))
    if (!isInTurn) line.turnEndsMs = performance.now() + TURN_MS
    return () => {
      leaveLine()
      // Once the next in its line has asked for the place.
      setImmediate(leaveCommon)
    }
  }

  #lineOf(key: string): Line {
    const known = this.#lines.get(key)
    if (known) return known
    const line = { queue: new PQueue({ concurrency: TABS_PER_KEY }), turnEndsMs: 0 }
    line.queue.once('idle', () => this.#lines.delete(key))
    this.#lines.set(key, line)
    return line
  }
}
