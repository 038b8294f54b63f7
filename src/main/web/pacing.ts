import { addAbortListener } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import PQueue from 'p-queue'
import { DEFAULTS } from '../../shared/limits'
import { ProblemError } from '../../shared/problem'
import type { Purpose } from './body'
import { CLOSED, throttled } from './failures'
import type { WebState } from './types'

export const ASSETS_PER_SITE = 6
/** A page may keep a request open to be told of news, and must not keep the site's other requests out with it. */
const LONGEST_DATA_TURN_MS = 3000
const MAX_REMEMBERED_SITES = 10_000
const MAX_CRAWL_WAIT_MS = 60_000
const LEAST_HOLD_MS = 1000
const DEFAULT_HOLD_MS = 5 * 60_000
const MAX_HOLD_MS = 24 * 60 * 60_000

export interface Turn {
  site: string
  purpose: Purpose
  /** The least time since the site's last request. */
  gapMs: number
  /** The least time since its last page: reading robots.txt does not start that clock. */
  crawlDelayMs: number
  /** True where a redirect stays on its site, and for what a rendered page asks for. */
  continuesVisit: boolean
}

interface LastStarts {
  anyMs: number
  pageMs: number
}

interface Lane {
  slots: PQueue
  /** Those who hold a slot wait out their gaps here, one by one. */
  turnstile: PQueue
}

/** How long a reply asks us to stay away, or null if it does not. */
export function requestedWaitMs(status: number, retryAfter: string | undefined, nowMs: number): number | null {
  if (status !== 429 && !(status === 503 && retryAfter)) return null
  const text = retryAfter?.trim() ?? ''
  const waitMs = /^-?[\d.]+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - nowMs
  return Number.isNaN(waitMs) ? DEFAULT_HOLD_MS : Math.min(Math.max(Math.ceil(waitMs), LEAST_HOLD_MS), MAX_HOLD_MS)
}

/** Under a Crawl-delay too long to wait for, a page and its redirects count as one, or it could never be reached. */
const finishesSlowVisit = (turn: Turn): boolean => turn.continuesVisit && turn.crawlDelayMs > MAX_CRAWL_WAIT_MS

/** Static files have a lane of their own, with no gaps. */
export const isStatic = ({ purpose }: Turn): boolean => purpose === 'asset' || purpose === 'code'

/** Lets each site's requests start in order, a few at a time and spaced apart. */
export class Pacer {
  readonly #state: WebState
  readonly #now: () => number
  /** Only sites with work in hand have a lane. */
  readonly #lanes = new Map<string, Lane>()
  readonly #waiting = new Map<AbortController, Turn>()
  readonly #lastStarts = new LRUCache<string, LastStarts>({ max: MAX_REMEMBERED_SITES })
  #isClosed = false

  constructor(state: WebState, now: () => number) {
    this.#state = state
    this.#now = now
  }

  /**
   * Runs `work` when its turn comes. Throws `throttled` as soon as the site is held. `start` sets off a request that
   * is made elsewhere, and the next gap counts from its end, since a busy machine may be slow to begin.
   */
  async run<T>(turn: Turn, signal: AbortSignal, work: () => Promise<T>, start?: () => Promise<unknown>): Promise<T> {
    signal.throwIfAborted()
    this.#throwIfRefused(turn)
    const { slots, turnstile } = this.#laneOf(turn)
    const place = new AbortController()
    const leaving = { signal: place.signal }
    const listener = addAbortListener(signal, () => place.abort(signal.reason))
    this.#waiting.set(place, turn)
    try {
      // The queue keeps its finished jobs and their results for a while, so a page must not be one of those.
      const release = await new Promise<() => void>((admit, refuse) => {
        const occupy = async () => {
          await turnstile.add(() => this.#passTurnstile(turn, place, start), leaving)
          await new Promise<void>((done) => admit(done))
        }
        slots.add(occupy, leaving).catch(refuse)
      })
      const timer = turn.purpose === 'data' ? setTimeout(release, LONGEST_DATA_TURN_MS) : undefined
      return await work().finally(() => {
        clearTimeout(timer)
        release()
      })
    } finally {
      this.#waiting.delete(place)
      listener[Symbol.dispose]()
    }
  }

  /** Keeps everyone away from a site, those already in line too. Gives the time when that ends. */
  hold(site: string, waitMs: number): number {
    const untilMs = Math.max(Math.ceil(this.#now() + waitMs), this.#state.heldUntilMs(site) ?? 0)
    this.#state.hold(site, untilMs)
    this.#dismiss([...this.#waiting].filter(([, turn]) => turn.site === site))
    return untilMs
  }

  close(): void {
    this.#isClosed = true
    this.#dismiss([...this.#waiting])
  }

  #laneOf(turn: Turn): Lane {
    const key = isStatic(turn) ? `assets of ${turn.site}` : turn.site
    const known = this.#lanes.get(key)
    if (known) return known
    const slots = new PQueue({ concurrency: isStatic(turn) ? ASSETS_PER_SITE : DEFAULTS.requestsPerSite })
    const lane = { slots, turnstile: new PQueue({ concurrency: 1 }) }
    slots.once('idle', () => this.#lanes.delete(key))
    this.#lanes.set(key, lane)
    return lane
  }

  async #passTurnstile(turn: Turn, place: AbortController, start?: () => Promise<unknown>): Promise<void> {
    const last = this.#lastStarts.get(turn.site) ?? { anyMs: -Infinity, pageMs: -Infinity }
    if (!isStatic(turn)) await this.#waitOutGap(turn, last, place.signal)
    // Before the next in line is let in, since a hold that it causes is not for this request.
    this.#waiting.delete(place)
    const noteStart = () => {
      const nowMs = this.#now()
      const starts = { anyMs: nowMs, pageMs: turn.purpose === 'robots' ? last.pageMs : nowMs }
      if (!isStatic(turn)) this.#lastStarts.set(turn.site, starts)
    }
    noteStart()
    if (start) await start().then(noteStart)
  }

  async #waitOutGap(turn: Turn, last: LastStarts, signal: AbortSignal): Promise<void> {
    // Never more than the gap itself, even if the clock was set back.
    const leftOf = (gapMs: number, sinceMs: number) => Math.min(gapMs, sinceMs + gapMs - this.#now())
    const crawlWaitMs = finishesSlowVisit(turn) ? 0 : leftOf(Math.min(turn.crawlDelayMs, MAX_HOLD_MS), last.pageMs)
    if (crawlWaitMs > MAX_CRAWL_WAIT_MS) this.hold(turn.site, crawlWaitMs)
    const waitMs = Math.min(Math.max(crawlWaitMs, leftOf(turn.gapMs, last.anyMs)), MAX_HOLD_MS)
    if (waitMs > 0) await sleep(waitMs, undefined, { signal })
    // Another process may have been told to wait meanwhile.
    this.#throwIfRefused(turn)
  }

  #refusalOf(turn: Turn): ProblemError | null {
    if (this.#isClosed) return new ProblemError(CLOSED)
    const untilMs = this.#state.heldUntilMs(turn.site) ?? 0
    if (untilMs <= this.#now() || finishesSlowVisit(turn)) return null
    return new ProblemError(throttled(`${turn.site} has asked for a pause`, untilMs))
  }

  #throwIfRefused(turn: Turn): void {
    const refusal = this.#refusalOf(turn)
    if (refusal) throw refusal
  }

  #dismiss(waiting: [AbortController, Turn][]): void {
    for (const [place, turn] of waiting) {
      const refusal = this.#refusalOf(turn)
      if (refusal) place.abort(refusal)
    }
  }
}
