import { LIMITS } from '../../../shared/limits'
import { type Problem, ProblemError, problemOf } from '../../../shared/problem'
import { resourceOf, webAddress } from '../address'
import type { Purpose } from '../body'
import { tooManyRedirects } from '../failures'
import { statusProblem } from '../follow'
import { locationOf } from '../redirect'
import { siteOf } from '../site'
import type { Answer } from '../transport'
import type { Arrival, Courier } from './courier'
import { documentFulfilment, type Fulfilment, fulfilmentOf } from './fulfilment'
import { ASKS_TOO_MUCH } from './problems'
import type { BrowserTab } from './tabs'

/** What is used of the browser's `Fetch.requestPaused`. */
export interface PausedRequest {
  requestId: string
  frameId: string
  resourceType: string
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] }
}

/** Images, fonts, media, beacons, prefetches and event streams are not among them. */
const PURPOSES: Record<string, Purpose> = {
  Document: 'data',
  XHR: 'data',
  Fetch: 'data',
  Preflight: 'data',
  Script: 'code',
  Stylesheet: 'code',
}

function purposeOf({ resourceType, request: { headers } }: PausedRequest): Purpose | undefined {
  if (headers.Accept === 'text/event-stream') return undefined
  // A worker's script has no type of its own.
  const isWorker = resourceType === 'Other' && headers.Accept === '*/*'
  return isWorker ? 'code' : PURPOSES[resourceType]
}

/** A browser would stay on its page, and save the file if there is one. */
const isNoDocument = ({ status, nature, headers }: Answer) =>
  status === 204 || status === 205 || nature !== 'text' || /^\s*attachment/i.test(headers['content-disposition'] ?? '')

/** Our own, which befall a page's counters and trackers on every visit. */
const isRefusal = ({ code }: Problem) => ['robots', 'private-address', 'secret-abroad'].includes(code)

/** Answers every request of one tab, which has no network of its own. */
export class Relay {
  /** What the tab shows. */
  document: Arrival
  /** The hosts whose pages it has shown. */
  readonly hosts = new Set<string>()
  /** The addresses on its own site that gave it JSON. */
  readonly dataUrls = new Set<string>()
  /** Since the last action: why the page cannot be read, and what has failed of the things that it asked its site for. */
  failure: Problem | undefined
  trouble: Problem | undefined
  readonly #tab: BrowserTab
  readonly #courier: Courier
  /** The last page of another site that it has moved on from. */
  #leftAbroad: URL | undefined
  #isLanding = true
  #navigatingCount = 0
  #spent = { requests: 0, bytes: 0, navigations: 0 }

  /** The first document has been downloaded already. */
  constructor(tab: BrowserTab, courier: Courier, landing: Arrival) {
    this.#tab = tab
    this.#courier = courier
    this.document = landing
    tab.onRequest = (paused) => void this.#answer(paused)
  }

  get isNavigating(): boolean {
    return this.#navigatingCount > 0
  }

  /** Trouble that is not a refusal of our own. */
  get outage(): Problem | undefined {
    return this.trouble && !isRefusal(this.trouble) ? this.trouble : undefined
  }

  beginAction(): void {
    this.#spent = { requests: 0, bytes: 0, navigations: 0 }
    this.failure = undefined
    this.trouble = undefined
  }

  async #answer(paused: PausedRequest): Promise<void> {
    const { requestId, resourceType, frameId } = paused
    const { cdp } = this.#tab
    const isNavigation = resourceType === 'Document' && frameId === this.#tab.frameId
    if (isNavigation) this.#navigatingCount++
    const fulfilment = await (isNavigation ? this.#navigate(paused) : this.#supply(paused)).catch((error) => {
      if (isNavigation) this.failure ??= problemOf(error)
      return null
    })
    // An aborted navigation leaves the page as it is, where any other failure would show the browser's own.
    const errorReason = isNavigation ? 'Aborted' : 'BlockedByClient'
    const answering = fulfilment
      ? cdp.send('Fetch.fulfillRequest', { requestId, ...fulfilment })
      : cdp.send('Fetch.failRequest', { requestId, errorReason })
    // The page may have given the request up.
    await answering.catch(() => {})
    if (isNavigation) this.#navigatingCount--
  }

  async #navigate(paused: PausedRequest): Promise<Fulfilment | null> {
    if (this.#isLanding) {
      this.#isLanding = false
      const { answer, url } = this.document.stop
      this.hosts.add(url.hostname)
      // Its cookies have been lent already.
      return documentFulfilment({ ...answer, setCookies: [] }, this.#courier.access.encoding)
    }
    const url = webAddress(paused.request.url)
    if (++this.#spent.navigations > LIMITS.redirects + 1)
      throw new ProblemError(tooManyRedirects(this.document.trip.shown(url)))
    this.hosts.add(url.hostname)
    const arrival = await this.#forward(paused, url, 'page')
    const { answer } = arrival.stop
    const redirect = this.#redirectOf(arrival)
    if (redirect) return redirect
    if (answer.status >= 300) this.failure ??= statusProblem(arrival.stop)
    else if (isNoDocument(answer)) return fulfilmentOf({ ...answer, status: 204, headers: {}, body: new Uint8Array() })
    if (!this.#courier.isHome(this.document.stop.url)) this.#leftAbroad = this.document.stop.url
    this.document = arrival
    return documentFulfilment(answer, this.#courier.access.encoding)
  }

  async #supply(paused: PausedRequest): Promise<Fulfilment | null> {
    const { resourceType, request } = paused
    const [url, purpose] = [webAddress(request.url), purposeOf(paused)]
    const isOwn = siteOf(url) === siteOf(this.document.stop.url)
    // Another site's frame is no part of the document, and would run in a process that is not listened to.
    if (!purpose || (resourceType === 'Document' && !isOwn)) return null
    const matters = resourceType !== 'Stylesheet' && resourceType !== 'Document'
    try {
      const arrival = await this.#forward(paused, url, purpose)
      const { stop } = arrival
      if (matters && isOwn && (stop.answer.status >= 500 || stop.heldUntilMs !== null))
        this.#note(url, statusProblem(stop))
      if (isOwn && request.method === 'GET' && stop.answer.status === 200 && /json$/.test(stop.answer.mediaType))
        this.dataUrls.add(arrival.trip.shown(url))
      return this.#redirectOf(arrival) ?? fulfilmentOf(stop.answer)
    } catch (error) {
      const problem = problemOf(error)
      if (matters && (isOwn || problem.code === 'secret-abroad')) this.#note(url, problem)
      return null
    }
  }

  #note(url: URL, problem: Problem): void {
    if (this.outage) return
    const shown = this.document.trip.shown(new URL(url.pathname, url.origin))
    const message = this.#courier.scrubber.text(`The page asked for ${shown} in vain. ${problem.message}`)
    this.trouble = { ...problem, message }
  }

  async #forward({ request }: PausedRequest, url: URL, purpose: Purpose): Promise<Arrival> {
    this.#spent.requests++
    this.#throwIfOverspent()
    const headers = Object.fromEntries(
      Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
    )
    const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'))
    const arrival = await this.#courier.deliver({
      url,
      purpose,
      from: this.#askerOf(headers),
      method: request.method,
      headers,
      body: parts && Buffer.concat(parts),
    })
    this.#spent.bytes += arrival.stop.answer.body.length
    this.#throwIfOverspent()
    return arrival
  }

  /** A page's scripts run on while the next one arrives, and their requests must not pass for that one's. */
  #askerOf({ origin, referer }: Record<string, string>): URL {
    const { url } = this.document.stop
    const isOwn = URL.parse(origin ?? referer ?? this.#tab.page.url())?.origin === url.origin
    return isOwn ? url : (this.#leftAbroad ?? url)
  }

  #throwIfOverspent(): void {
    const { requests, bytes } = this.#spent
    if (requests <= LIMITS.requestsPerRendering && bytes <= LIMITS.bytesPerRendering) return
    this.failure ??= ASKS_TOO_MUCH
    throw new ProblemError(ASKS_TOO_MUCH)
  }

  /** The browser follows it with a request of its own, which comes here like any other. */
  #redirectOf({ trip, stop: { answer, url } }: Arrival): Fulfilment | null {
    const target = locationOf(answer, url)
    return target && fulfilmentOf(answer, { location: addressFor(trip.redirectedTo(target)) })
  }
}

/** An address as the browser is given it: with no login. */
export const addressFor = (url: URL): string => resourceOf(url) + url.hash
