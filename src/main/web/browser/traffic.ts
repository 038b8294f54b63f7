import type { Page, Request } from 'playwright-core'

const AWAITED_TYPES = new Set(['document', 'script', 'stylesheet', 'xhr', 'fetch'])
const ASKED_BEFORE_POLLING = 2
/** A body that no script reads is never reported as finished. */
const UNREAD_BODY_MS = 500
const ABOUT_NOW_MS = 60_000

/** An address without the time or the random number that is there only to get past caches. */
export const withoutCacheBuster = (url: string): string =>
  url.replace(/(?<=[?=])(?:0\.\d{8,}|\d{13})(?=&|$)/g, (value) =>
    value.includes('.') || Math.abs(Number(value) - Date.now()) < ABOUT_NOW_MS ? '' : value,
  )

/**
 * Tells whether a page is waiting for something. It goes by the page's own reports, which come in order with its
 * answers to our questions. What was under way before the last action, or is asked for again and again, is polling.
 */
export class Traffic {
  readonly #page: Page
  readonly #awaitedUntilMs = new Map<Request, number>()
  readonly #timesAsked = new Map<string, number>()

  constructor(page: Page) {
    this.#page = page
    page.on('request', this.#begin).on('response', this.#answer)
    page.on('requestfinished', this.#end).on('requestfailed', this.#end)
  }

  get isBusy(): boolean {
    return [...this.#awaitedUntilMs.values()].some((untilMs) => untilMs > performance.now())
  }

  beginAction(): void {
    this.#awaitedUntilMs.clear()
    this.#timesAsked.clear()
  }

  stop(): void {
    this.#page.off('request', this.#begin).off('response', this.#answer)
    this.#page.off('requestfinished', this.#end).off('requestfailed', this.#end)
  }

  readonly #begin = (request: Request): void => {
    if (!AWAITED_TYPES.has(request.resourceType())) return
    // What the last document asked for may never be reported as ended.
    if (request.isNavigationRequest() && request.frame() === this.#page.mainFrame()) this.beginAction()
    const key = `${withoutCacheBuster(request.url())} ${request.postData()}`
    const times = this.#timesAsked.get(key) ?? 0
    this.#timesAsked.set(key, times + 1)
    if (times < ASKED_BEFORE_POLLING) this.#awaitedUntilMs.set(request, Infinity)
  }

  readonly #answer = (response: { request(): Request }): void => {
    const request = response.request()
    if (this.#awaitedUntilMs.has(request)) this.#awaitedUntilMs.set(request, performance.now() + UNREAD_BODY_MS)
  }

  readonly #end = (request: Request): void => void this.#awaitedUntilMs.delete(request)
}
