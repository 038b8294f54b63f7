import { LRUCache } from 'lru-cache'
import robotsParser from 'robots-parser'
import { ProblemError } from '../../shared/problem'
import { untilAborted } from './abort'
import { PRODUCT } from './headers'
import type { WebState } from './types'

const FRESH_MS = 24 * 60 * 60_000
/** While a site cannot give a new copy, the old one serves this long between tries. */
const STALE_RETRY_MS = 10 * 60_000
const MAX_PARSED_CHARS = 8 * 1024 * 1024

export const ROBOTS_OPT_OUT = "If you have the owner's leave to read it, opt out with `request: { robots: false }`."

export interface RobotsRules {
  text: string
  allows(url: URL): boolean
  crawlDelayMs: number
}

/** One spelling for a rule and a path alike: the library compares them as text. */
const normalised = (path: string): string =>
  path
    .replace(/%([\da-f]{2})/gi, (escaped, hex: string) => {
      const character = String.fromCharCode(Number.parseInt(hex, 16))
      return /[\w.~-]/.test(character) ? character : escaped
    })
    .replace(/['|^`{}[\]\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)

export function parseRobots(origin: string, text: string): RobotsRules {
  const robots = robotsParser(`${origin}/robots.txt`, normalised(text))
  return {
    text,
    allows: ({ pathname, search }) =>
      pathname === '/robots.txt' || robots.isAllowed(origin + normalised(pathname + search), PRODUCT) !== false,
    crawlDelayMs: Math.max(robots.getCrawlDelay(PRODUCT) ?? 0, 0) * 1000,
  }
}

/** Gives the Crawl-delay for an allowed address, and throws `robots` for any other. */
export function admit(url: URL, rules: RobotsRules): number {
  if (rules.allows(url)) return rules.crawlDelayMs
  throw new ProblemError({
    code: 'robots',
    message: `The robots.txt of ${url.host} does not allow this page.`,
    fix: ROBOTS_OPT_OUT,
  })
}

/** How one source would get a robots.txt. Those with the same `route` share a download, and so its failure. */
export interface RobotsLoader {
  route: string
  load(): Promise<string>
}

export class Robots {
  readonly #state: WebState
  readonly #now: () => number
  readonly #parsed = new LRUCache<string, { rules: RobotsRules; untilMs: number }>({ maxSize: MAX_PARSED_CHARS })
  readonly #loading = new Map<string, Promise<RobotsRules>>()

  constructor(state: WebState, now: () => number) {
    this.#state = state
    this.#now = now
  }

  rulesOf(origin: string, loader: RobotsLoader, signal: AbortSignal): RobotsRules | Promise<RobotsRules> {
    const parsed = this.#parsed.get(origin)
    return parsed && parsed.untilMs > this.#now() ? parsed.rules : untilAborted(this.#loadOnce(origin, loader), signal)
  }

  #loadOnce(origin: string, loader: RobotsLoader): Promise<RobotsRules> {
    const key = `${origin} ${loader.route}`
    const loading = this.#loading.get(key) ?? this.#load(origin, loader).finally(() => this.#loading.delete(key))
    this.#loading.set(key, loading)
    return loading
  }

  async #load(origin: string, loader: RobotsLoader): Promise<RobotsRules> {
    const kept = this.#state.robotsOf(origin)
    if (kept && kept.fetchedMs + FRESH_MS > this.#now()) return this.#use(origin, kept.text, kept.fetchedMs + FRESH_MS)
    try {
      const file = { text: await loader.load(), fetchedMs: this.#now() }
      this.#state.keepRobots(origin, file)
      return this.#use(origin, file.text, file.fetchedMs + FRESH_MS)
    } catch (error) {
      if (!kept) throw error
      return this.#use(origin, kept.text, this.#now() + STALE_RETRY_MS)
    }
  }

  #use(origin: string, text: string, untilMs: number): RobotsRules {
    const rules = parseRobots(origin, text)
    // The constant stands for the entry itself, so that empty files are bounded too.
    this.#parsed.set(origin, { rules, untilMs }, { size: text.length + 1024 })
    return rules
  }
}
