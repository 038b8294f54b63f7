import { addAbortListener, setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Cookie, ElementHandle } from 'playwright-core'
import { isWebAddress } from '../../../shared/address'
import { LIMITS } from '../../../shared/limits'
import { ProblemError } from '../../../shared/problem'
import { untilAborted } from '../abort'
import { mergeCookies } from '../cookies'
import { CLOSED } from '../failures'
import type { Services } from '../follow'
import { isHtml } from '../media'
import type { Download, StoredCookie, WebRequest } from '../types'
import { cookieChanges, lendCookies } from './cookies'
import { type Arrival, type CodeCache, Courier } from './courier'
import { HELPER } from './helper-script'
import type { Helper, Markup, Serialising } from './in-page/helper'
import { GREW_TOO_LARGE, hung } from './problems'
import { addressFor, Relay } from './relay'
import type { BrowserTab } from './tabs'
import { Traffic } from './traffic'

/** A request whose document has been downloaded, and is yet to be rendered. */
export interface Landing extends Arrival {
  request: WebRequest
}

type Answered<Name extends keyof Helper> = Awaited<ReturnType<Helper[Name]>>

/** On a busy machine even a sound page is slow to answer. */
const LEAST_ANSWER_MS = 10_000
const RETRY_MS = 50

const callOf = (name: string, values: unknown[]) =>
  `${HELPER}.${name}(${values.map((value) => JSON.stringify(value) ?? 'undefined')})`

/** A tab while one request has it. Nothing that is asked of it can hang. */
export class LivePage {
  readonly courier: Courier
  readonly relay: Relay
  readonly traffic: Traffic
  readonly timeoutMs: number
  readonly #landing: Landing
  readonly #ending = new AbortController()
  readonly #listeners: Disposable[]
  #lent: Cookie[] = []

  constructor(
    readonly tab: BrowserTab,
    landing: Landing,
    shared: { services: Services; code: CodeCache },
    signal: AbortSignal,
  ) {
    const { access } = landing.request
    setMaxListeners(0, this.signal)
    this.#landing = landing
    this.#listeners = [signal, tab.gone].map((each) => addAbortListener(each, () => this.#ending.abort(each.reason)))
    this.timeoutMs = Math.min(access.timeoutMs ?? LIMITS.requestMs, LIMITS.scriptMs)
    this.courier = new Courier(access, shared.services, shared.code, this.signal)
    this.relay = new Relay(tab, this.courier, landing)
    this.traffic = new Traffic(tab.page)
  }

  /** Aborts when the page can no longer be used, with the reason. */
  get signal(): AbortSignal {
    return this.#ending.signal
  }

  get url(): string {
    return this.tab.page.url()
  }

  async load(): Promise<void> {
    const { request, trip, stop } = this.#landing
    const { page } = this.tab
    this.#lent = await this.inTime(lendCookies(page.context(), mergeCookies(request.cookies, trip.jar.changes)))
    await this.inTime(page.goto(addressFor(stop.url), { waitUntil: 'commit', timeout: 0 }))
  }

  /** Gives the page up if `work` does not end. The browser holds questions back while the next document is on its way. */
  async inTime<T>(work: Promise<T>): Promise<T> {
    const limitMs = Math.max(this.timeoutMs, LEAST_ANSWER_MS)
    const timer = setInterval(
      () => this.relay.isNavigating || this.#ending.abort(new ProblemError(hung(limitMs))),
      limitMs,
    )
    try {
      return await untilAborted(work, this.signal)
    } finally {
      clearInterval(timer)
    }
  }

  async pause(ms: number): Promise<void> {
    await untilAborted(sleep(ms, undefined, { signal: this.signal }), this.signal)
  }

  /** Calls the helper in the page. A question that meets a change of document is put to the new one. */
  async ask<Name extends keyof Helper>(name: Name, ...values: Parameters<Helper[Name]>): Promise<Answered<Name>> {
    const question = { expression: callOf(name, values), awaitPromise: true, returnByValue: true }
    const asking = async () => {
      for (;;) {
        const reply = await this.tab.cdp.send('Runtime.evaluate', question).catch(() => null)
        if (reply && !reply.exceptionDetails) return reply.result.value
        await this.pause(RETRY_MS)
      }
    }
    return this.inTime(asking())
  }

  /** The first usable match. The page's own engine reads the selector, as Playwright's takes more than CSS. */
  async element(selector: string): Promise<ElementHandle | null> {
    const handle = await this.inTime(this.tab.page.evaluateHandle(callOf('element', [selector])))
    return handle.asElement()
  }

  /** From here on, only what the next action causes is waited for and counted. */
  async beginAction(): Promise<void> {
    await this.ask('beginAction')
    this.relay.beginAction()
    this.traffic.beginAction()
  }

  serialising(url?: string): Serialising {
    return { mostChars: LIMITS.pageBytes, url }
  }

  async snapshot(): Promise<Download> {
    return this.downloadOf(await this.ask('markup', this.serialising()))
  }

  downloadOf({ html, url }: Markup): Download {
    const { trip, stop } = this.relay.document
    if (!isHtml(stop.answer)) return trip.downloadOf(stop.url, stop.answer)
    // The byte order mark outranks the page's own <meta> and the source's `encoding`, which spoke of other bytes.
    const bytes = Buffer.from(`\ufeff${html}`)
    if (html === null || bytes.length > LIMITS.pageBytes) throw new ProblemError(GREW_TOO_LARGE)
    const address = URL.parse(url)
    const hasMoved = address && isWebAddress(address) && address.href !== addressFor(stop.url)
    const { scrubber } = this.courier
    const download = trip.downloadOf(hasMoved ? address : stop.url, { ...stop.answer, body: new Uint8Array() })
    return {
      ...download,
      url: scrubber.text(download.url),
      mediaType: 'text/html',
      charset: 'utf-8',
      body: scrubber.body(bytes),
      length: null,
      validators: { etag: null, lastModified: null },
      dataUrls: [...this.relay.dataUrls],
    }
  }

  /** Those set or expired since the request began. */
  async cookies(): Promise<StoredCookie[]> {
    const now = await this.inTime(this.tab.page.context().cookies())
    const hosts = [...this.relay.hosts, ...this.courier.access.startOrigins.map((origin) => new URL(origin).hostname)]
    return [...this.#landing.trip.jar.changes, ...cookieChanges(this.#lent, now, hosts)]
  }

  /** Stops its requests, and leaves the tab to its next user. */
  end(): void {
    this.#ending.abort(new ProblemError(CLOSED))
    this.traffic.stop()
    for (const listener of this.#listeners) listener[Symbol.dispose]()
  }
}
