import { randomUUID } from 'node:crypto'
import type { Browser, CDPSession, Page } from 'playwright-core'
import { ProblemError } from '../../../shared/problem'
import { untilAborted } from '../abort'
import { CLOSED } from '../failures'
import { HELPER_SCRIPT } from './helper-script'
import { type Launching, launch } from './launch'
import { Places } from './places'
import { CRASHED } from './problems'
import type { PausedRequest } from './relay'

/** A page in a context of its own, so with its own cookies, storage and cache. */
export interface BrowserTab {
  page: Page
  cdp: CDPSession
  frameId: string
  /** Aborts when the tab crashes or closes. */
  gone: AbortSignal
  /** Answers its requests while it is in use. */
  onRequest?: (request: PausedRequest) => void
}

export interface Lease {
  tab: BrowserTab
  /** Never rejects. */
  release(mayBeReused: boolean): Promise<void>
}

export interface Borrower {
  /** Those with the same key take turns, and use each other's tabs. */
  key: string
  userAgent: string
  /** It stays open for a person or a login. */
  isHeld: boolean
}

/** For sources whose next page is still on its way. */
const SPARE_TABS = 4
const IDLE_MS = 30_000
const CHORE_MS = 60_000
const BLANKING_MS = 5000
const VIEWPORT = { width: 1280, height: 900 }
/** A spare tab waits on an empty page of its last origin. Going to `about:blank` and back would start two processes. */
const BLANK_PATH = `/${randomUUID()}`
const BLANK_PAGE = { responseCode: 200, responseHeaders: [{ name: 'content-type', value: 'text/html' }], body: '' }

async function openIn(browser: Browser, userAgent: string): Promise<BrowserTab> {
  const context = await browser.newContext({
    userAgent,
    viewport: VIEWPORT,
    // Never the machine's, so that a page prints the same dates wherever it is scanned.
    timezoneId: 'UTC',
    locale: 'en-US',
    acceptDownloads: false,
    serviceWorkers: 'block',
    reducedMotion: 'reduce',
  })
  await context.addInitScript(HELPER_SCRIPT)
  const page = await context.newPage()
  context.on('page', (popUp) => popUp.close().catch(() => {}))
  const ending = new AbortController()
  const end = () => ending.abort(new ProblemError(CRASHED))
  page.once('crash', end).once('close', end)
  const cdp = await context.newCDPSession(page)
  const { frameTree } = await cdp.send('Page.getFrameTree')
  const tab: BrowserTab = { page, cdp, frameId: frameTree.frame.id, gone: ending.signal }
  cdp.on('Fetch.requestPaused', (paused) => {
    if (paused.request.url.endsWith(BLANK_PATH))
      cdp.send('Fetch.fulfillRequest', { requestId: paused.requestId, ...BLANK_PAGE }).catch(() => {})
    else if (tab.onRequest) tab.onRequest(paused)
    else cdp.send('Fetch.failRequest', { requestId: paused.requestId, errorReason: 'Aborted' }).catch(() => {})
  })
  await cdp.send('Fetch.enable')
  return tab
}

/** The browser and its tabs. It starts when one is wanted, and stops when none has been for a while. */
export class Tabs {
  readonly #launching: Launching
  readonly #places: Places
  readonly #spare = new Map<BrowserTab, string>()
  readonly #stopping = new Set<Promise<void>>()
  #browser: Promise<Browser> | undefined
  #leaseCount = 0
  #idleTimer: NodeJS.Timeout | undefined
  #isClosed = false

  constructor(launching: Launching) {
    this.#launching = launching
    this.#places = new Places(launching.tabs)
  }

  async lease({ key, userAgent, isHeld }: Borrower, signal: AbortSignal): Promise<Lease> {
    let leave = () => {}
    this.#leaseCount++
    clearTimeout(this.#idleTimer)
    const end = () => {
      leave()
      if (--this.#leaseCount === 0 && !this.#isClosed)
        this.#idleTimer = setTimeout(() => this.#stop(), this.#launching.idleMs ?? IDLE_MS).unref()
    }
    try {
      leave = await (isHeld ? this.#places.toHold(signal) : this.#places.toRender(key, signal))
      const tab = (!isHeld && this.#takeSpare(key)) || (await this.#open(userAgent))
      return { tab, release: (mayBeReused) => this.#takeBack(tab, mayBeReused ? key : null).finally(end) }
    } catch (error) {
      end()
      throw error
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    clearTimeout(this.#idleTimer)
    this.#stop()
    await Promise.all(this.#stopping)
  }

  #takeSpare(key: string): BrowserTab | undefined {
    const [tab] = [...this.#spare].find(([each, owner]) => owner === key && !each.gone.aborted) ?? []
    if (tab) this.#spare.delete(tab)
    return tab
  }

  async #open(userAgent: string): Promise<BrowserTab> {
    if (this.#isClosed) throw new ProblemError(CLOSED)
    const [oldest] = this.#spare.keys()
    if (oldest && this.#spare.size > this.#places.freeCount + SPARE_TABS) void this.#discard(oldest)
    const starting = this.#browser ?? this.#start()
    const browser = await starting
    try {
      return await untilAborted(openIn(browser, userAgent), AbortSignal.timeout(CHORE_MS))
    } catch {
      if (this.#browser === starting) this.#stop()
      throw new ProblemError(CRASHED)
    }
  }

  #start(): Promise<Browser> {
    const starting = launch(this.#launching)
    const forget = () => void (this.#browser === starting && this.#stop())
    starting.then((browser) => browser.once('disconnected', forget), forget)
    this.#browser = starting
    return starting
  }

  #stop(): void {
    const stopping = Promise.resolve(this.#browser)
      .then((browser) => browser?.close())
      .catch(() => {})
      .finally(() => this.#stopping.delete(stopping))
    this.#stopping.add(stopping)
    this.#browser = undefined
    this.#spare.clear()
  }

  async #takeBack(tab: BrowserTab, key: string | null): Promise<void> {
    tab.onRequest = undefined
    if (key === null) return this.#discard(tab)
    try {
      // Or the last page's scripts would run on.
      await tab.page.goto(new URL(BLANK_PATH, tab.page.url()).href, { timeout: BLANKING_MS })
      this.#spare.set(tab, key)
    } catch {
      await this.#discard(tab)
    }
  }

  /** Closing its context ends even a page that is caught in a loop. */
  async #discard(tab: BrowserTab): Promise<void> {
    this.#spare.delete(tab)
    await untilAborted(tab.page.context().close(), AbortSignal.timeout(CHORE_MS)).catch(() => {})
  }
}
