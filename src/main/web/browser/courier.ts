import { LRUCache } from 'lru-cache'
import { ProblemError } from '../../../shared/problem'
import type { Purpose } from '../body'
import { hop, type Services, type Stop } from '../follow'
import { Scrubber } from '../secrets'
import { siteOf } from '../site'
import { type Sent, Trip } from '../trip'
import type { Access } from '../types'
import { secretAbroad } from './problems'
import { withoutCacheBuster } from './traffic'

/** A request that a rendered page makes. */
export interface Errand extends Sent {
  url: URL
  purpose: Purpose
  /** The address of the page that asks. */
  from: URL
}

/** An answer, with the trip that knows how to show its address. */
export interface Arrival {
  trip: Trip
  stop: Stop
}

const KEPT_CODE_BYTES = 32 * 1024 * 1024
/** Another site's script may block the page while it fails to come. */
const FOREIGN_CODE_MS = 10_000

export type CodeCache = LRUCache<string, Arrival>

/** The browser's own cache lies behind the point where requests are answered, and so stays empty. */
export const createCodeCache = (): CodeCache =>
  new LRUCache({ maxSize: KEPT_CODE_BYTES, sizeCalculation: ({ stop }) => stop.answer.body.length + 1000 })

function mayBeKept({ answer: { status, headers, setCookies } }: Stop): boolean {
  const control = headers['cache-control'] ?? ''
  if (status !== 200 || setCookies.length > 0 || /no-store|no-cache|max-age=0/i.test(control)) return false
  return /max-age/i.test(control) || !!headers.etag || !!headers['last-modified']
}

/** Makes a rendered page's requests as its source would, a hop at a time. */
export class Courier {
  readonly #services: Services
  readonly #code: CodeCache
  readonly #signal: AbortSignal
  readonly #underWay = new Map<string, Promise<Arrival>>()
  #access: Access
  #scrubber: Scrubber
  #waitingCount = 0
  #waitingSinceMs = 0
  #waitedMs = 0

  constructor(access: Access, services: Services, code: CodeCache, signal: AbortSignal) {
    this.#access = access
    this.#scrubber = new Scrubber(access.secrets)
    this.#services = services
    this.#code = code
    this.#signal = signal
  }

  get access(): Access {
    return this.#access
  }

  /** Knows the secrets that have been added too. */
  get scrubber(): Scrubber {
    return this.#scrubber
  }

  /** How long there has been a request waiting for its turn, which is no slowness of the page. */
  get pacedMs(): number {
    return this.#waitedMs + (this.#waitingCount > 0 ? performance.now() - this.#waitingSinceMs : 0)
  }

  addSecrets(secrets: Access['secrets']): void {
    this.#access = { ...this.#access, secrets: { ...this.#access.secrets, ...secrets } }
    this.#scrubber = new Scrubber(this.#access.secrets)
  }

  /** Whether an address is on a site that the source starts at. */
  isHome(url: URL): boolean {
    return this.#access.startOrigins.some((origin) => siteOf(origin) === siteOf(url))
  }

  async deliver(errand: Errand): Promise<Arrival> {
    const { url, method, purpose, headers } = errand
    if (method !== 'GET' || purpose === 'page') return this.#send(errand)
    const { tabKey } = this.#access
    const codeKey = purpose === 'code' && tabKey ? `${tabKey} ${url} ${headers.origin}` : null
    const kept = codeKey && this.#code.get(codeKey)
    if (kept) return kept
    // A page that polls faster than its site is paced would otherwise fill the queue.
    const key = JSON.stringify([withoutCacheBuster(url.href), headers])
    const sending = this.#underWay.get(key) ?? this.#send(errand).finally(() => this.#underWay.delete(key))
    this.#underWay.set(key, sending)
    const arrival = await sending
    if (codeKey && mayBeKept(arrival.stop)) this.#code.set(codeKey, arrival)
    return arrival
  }

  async #send(errand: Errand): Promise<Arrival> {
    const { url, purpose } = errand
    const sent = this.isHome(url) ? errand : this.#fitToLeave(errand)
    const request = { url: url.href, access: this.#accessFor(errand), cookies: [], purpose, sent }
    const trip = new Trip(request, this.#services.version)
    const endWait = this.#beginWait()
    const send: Services['send'] = (outgoing, signal) => {
      endWait()
      return this.#services.send(outgoing, signal)
    }
    const stop = await hop(trip.start, null, trip, { ...this.#services, send }, this.#signal).finally(endWait)
    return { trip, stop }
  }

  #accessFor({ url, from, purpose, method }: Errand): Access {
    const access = this.#access
    if (purpose === 'code' && siteOf(url) !== siteOf(from) && !this.isHome(url))
      return { ...access, timeoutMs: access.timeoutMs ?? FOREIGN_CODE_MS }
    // Another site's page may lead back to the source's, but must not act or read there in the source's name.
    const isTrusted = this.isHome(from) || (purpose === 'page' && method === 'GET')
    return isTrusted
      ? access
      : { ...access, headers: {}, logins: [], privateHosts: access.privateHosts.filter((host) => host === from.host) }
  }

  /** Throws if the page would hand a secret to another site. */
  #fitToLeave({ url, method, body, headers: { referer, ...headers } }: Errand): Sent {
    const holdsSecret = (text: string) => this.#scrubber.text(text) !== text
    const parts = [url.href, ...Object.values(headers), body ? Buffer.from(body).toString('latin1') : '']
    if (parts.some(holdsSecret)) throw new ProblemError(secretAbroad(url.origin))
    const origin = referer && URL.parse(referer)?.origin
    return { method, body, headers: origin ? { ...headers, referer: `${origin}/` } : headers }
  }

  #beginWait(): () => void {
    if (this.#waitingCount++ === 0) this.#waitingSinceMs = performance.now()
    let isOver = false
    return () => {
      if (!isOver && --this.#waitingCount === 0) this.#waitedMs += performance.now() - this.#waitingSinceMs
      isOver = true
    }
  }
}
