import { basicAuthOf, resourceOf, webAddress } from './address'
import type { Purpose } from './body'
import { cookieHeader, Jar } from './cookies'
import { commonHeaders, conditionalHeaders, pageHeaders, sourceHeaders } from './headers'
import { expandProxy } from './proxy'
import { expandSecretsInAddress, Scrubber, withStartsSecrets } from './secrets'
import type { Answer, Hop } from './transport'
import type { Access, Download, Validators, WebRequest } from './types'

/** A request as a rendered page made it, with the browser's cookies among its headers. */
export type Sent = Pick<Hop, 'method' | 'body' | 'headers'>

export type TripRequest = Omit<WebRequest, 'purpose'> & { purpose: Purpose; sent?: Sent }

/** One request across its hops: what each may be told, and what may be told of each. */
export class Trip {
  readonly access: Access
  readonly purpose: Purpose
  readonly jar: Jar
  readonly start: URL
  readonly proxy: string | false | null
  readonly sent: Sent | undefined
  /** The start, as the caller wrote it. */
  readonly #written: URL
  readonly #validators: Validators | undefined
  readonly #scrubber: Scrubber
  readonly #commonHeaders: Record<string, string>
  readonly #sourceHeaders: Record<string, string>
  readonly #basicAuthByOrigin = new Map<string, string>()

  /** Throws before any request if the address, a header or a secret is wrong. */
  constructor(request: TripRequest, version: string) {
    const { access } = request
    this.access = access
    this.purpose = request.purpose
    this.jar = new Jar(request.cookies)
    this.proxy = access.proxy && expandProxy(access.proxy, access.secrets)
    this.sent = request.sent && { ...request.sent, headers: pageHeaders(request.sent.headers) }
    this.#validators = request.validators
    this.#scrubber = new Scrubber(access.secrets)
    this.#commonHeaders = commonHeaders(request.purpose, access, version)
    this.#sourceHeaders = sourceHeaders(access)
    for (const login of access.logins ?? []) this.#noteLogin(this.#expanded(webAddress(login)))
    this.#written = webAddress(request.url)
    this.start = request.expandsSecrets ? this.#expanded(this.#written) : withStartsSecrets(this.#written, access)
    this.#noteLogin(this.start)
  }

  /** The address to ask for next. A redirect may carry a secret along, but not out of the start origins. */
  redirectedTo(target: URL): URL {
    this.#noteLogin(target)
    return this.#isStartOrigin(target) ? target : new URL(this.shown(target))
  }

  /** A proxy that was chosen for the web at large could not reach an intranet, and must not see its secrets. */
  proxyTo(url: URL): string | false | null {
    const { defaultProxy = null, privateHosts } = this.access
    return this.proxy ?? (privateHosts.includes(url.host) ? null : defaultProxy)
  }

  headersFor(url: URL): Record<string, string> {
    const { cookie: ownCookies, ...own } = this.#isStartOrigin(url) ? this.#sourceHeaders : {}
    const authorization = this.#basicAuthByOrigin.get(url.origin)
    const { cookie: sentCookies, ...sent } = this.sent?.headers ?? {}
    const cookie = cookieHeader(ownCookies, sentCookies ?? this.jar.headerFor(url))
    return {
      ...this.#commonHeaders,
      ...sent,
      ...(authorization && { authorization }),
      ...own,
      ...(cookie && { cookie }),
      ...this.#conditionsFor(url),
    }
  }

  isConditional(url: URL): boolean {
    return Object.keys(this.#conditionsFor(url)).length > 0
  }

  /** An address with no login and no secret in it. */
  shown(url: URL): string {
    if (url === this.start) return this.#scrubber.address(this.#written)
    return this.#scrubber.address(url, this.#written.href)
  }

  downloadOf(url: URL, answer: Answer): Download {
    const { status, mediaType, charset, nature, body, length, headers } = answer
    const validators = { etag: headers.etag ?? null, lastModified: headers['last-modified'] ?? null }
    return {
      url: this.shown(url),
      status,
      mediaType,
      charset,
      contentLanguage: headers['content-language'] ?? null,
      nature,
      body: nature === 'text' ? this.#scrubber.body(body) : body,
      length,
      validators: this.#isStart(url) ? validators : { ...validators, url: this.shown(url) },
      elapsedMs: Math.round(answer.elapsedMs),
    }
  }

  /** Another address's date or tag could match by chance, and a new page would pass for an unchanged one. */
  #conditionsFor(url: URL): Record<string, string> {
    if (!this.#validators) return {}
    const isTheirs = this.#validators.url ? this.#validators.url === this.shown(url) : this.#isStart(url)
    return isTheirs ? conditionalHeaders(this.#validators) : {}
  }

  #isStart(url: URL): boolean {
    return resourceOf(url) === resourceOf(this.start)
  }

  #isStartOrigin(url: URL): boolean {
    return this.access.startOrigins.includes(url.origin)
  }

  #expanded(url: URL): URL {
    return this.#isStartOrigin(url) ? new URL(expandSecretsInAddress(url.href, this.access.secrets)) : url
  }

  #noteLogin(url: URL): void {
    const authorization = basicAuthOf(url)
    if (authorization) this.#basicAuthByOrigin.set(url.origin, authorization)
  }
}
