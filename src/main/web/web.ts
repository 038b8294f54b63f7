import { setMaxListeners } from 'node:events'
import { isWebAddress } from '../../shared/address'
import { ProblemError, problemOf } from '../../shared/problem'
import { withoutLogin } from './address'
import type { Renderer } from './browser/renderer'
import { Connections, trustWith } from './connections'
import { CLOSED, PageFailure, screenshotOf } from './failures'
import { follow, replyOf, type Services } from './follow'
import { Guard, type Resolve, systemResolve } from './guard'
import { sendMail } from './mail'
import { type Manners, ownManners } from './manners'
import { isHtml } from './media'
import { Scrubber } from './secrets'
import { send } from './transport'
import { Trip } from './trip'
import type { Reply, Terms, Web, WebRequest, WebState } from './types'
import { postJson } from './webhook'

export interface WebOptions extends Partial<Terms> {
  version: string
  resolve?: Resolve
  /** The operator's choice of browser, asked for whenever one is started. */
  browserPath?: () => string | null | undefined
  /** How long the browser is kept after its last page. */
  browserIdleMs?: number
  /** How many pages are rendered at once. */
  tabs?: number
  /** For FEEDWRIGHT_LOOPBACK_ONLY, NODE_EXTRA_CA_CERTS and finding a browser. The proxy variables are the process's own. */
  env?: NodeJS.ProcessEnv
  now?: () => number
}

/** An error as the caller may see it: with the page's address, and with no secret. */
function failureOf(error: unknown, { url, access }: WebRequest, trip: Trip | undefined): PageFailure {
  const { code, message, fix, status } = problemOf(error)
  const scrubber = new Scrubber(access.secrets)
  const shown = trip?.shown(trip.start) ?? scrubber.text(withoutLogin(url))
  const problem = { code, message: scrubber.text(message), fix, url: shown, ...(status && { status }) }
  return new PageFailure(problem, screenshotOf(error))
}

export function createWeb(options: WebOptions & ({ state: WebState } | { manners: Manners })): Web {
  const { version, leastGapMs, extraCa = [], resolve = systemResolve, env = process.env } = options
  const now = options.now ?? (() => Date.now())
  const isLoopbackOnly = options.isLoopbackOnly || env.FEEDWRIGHT_LOOPBACK_ONLY === '1'
  const guard = new Guard(resolve, isLoopbackOnly)
  const secureContext = trustWith(extraCa, env.NODE_EXTRA_CA_CERTS)
  const connections = new Connections(guard, secureContext)
  const manners = 'state' in options ? ownManners(options.state, now) : options.manners
  const services: Services = {
    ...manners,
    guard,
    send: (hop, signal) => send(hop, connections, signal),
    version,
    leastGapMs,
    now,
  }
  let renderer: Promise<Renderer> | undefined

  function loadRenderer(): Promise<Renderer> {
    if (connections.isClosed) throw new ProblemError(CLOSED)
    const launching = { env, chosenPath: options.browserPath, idleMs: options.browserIdleMs, tabs: options.tabs }
    renderer ??= import('./browser/renderer').then(({ Renderer }) => new Renderer(services, launching))
    return renderer
  }

  return {
    manners,
    terms: { leastGapMs, extraCa, isLoopbackOnly },
    async fetch(request, signal = new AbortController().signal): Promise<Reply> {
      // Each request under way listens to it, and stops when it ends.
      setMaxListeners(0, signal)
      const isRendered = request.purpose === 'page' && (request.access.browser || !!request.script)
      let trip: Trip | undefined
      try {
        // A page's shell stays the same while what it shows changes.
        trip = new Trip(isRendered ? { ...request, validators: undefined } : request, version)
        const stop = await follow(trip, services, signal)
        if (!isRendered || stop.answer.status >= 300 || !isHtml(stop.answer)) return replyOf(stop, trip)
        return await (await loadRenderer()).render({ request, trip, stop }, signal)
      } catch (error) {
        signal.throwIfAborted()
        const { problem, screenshot } = failureOf(error, request, trip)
        return { outcome: 'failed', problem, cookies: trip?.jar.changes ?? [], ...(screenshot && { screenshot }) }
      }
    },
    async openTab(request, signal = new AbortController().signal) {
      setMaxListeners(0, signal)
      let trip: Trip | undefined
      try {
        trip = new Trip({ ...request, validators: undefined }, version)
        const stop = await follow(trip, services, signal)
        return await (await loadRenderer()).openTab({ request, trip, stop }, signal)
      } catch (error) {
        signal.throwIfAborted()
        throw failureOf(error, request, trip)
      }
    },
    post: (post, signal) => postJson(post, { connections, version }, signal),
    mail: (account, mail, signal) => sendMail(account, mail, { guard, secureContext }, signal),
    async kindOfHost(address) {
      const url = URL.parse(address)
      return url && isWebAddress(url) ? guard.kindOfHost(url) : 'unknown'
    },
    async close() {
      manners.pacer.close()
      await Promise.all([connections.close(), renderer?.then((loaded) => loaded.close())])
    },
  }
}
