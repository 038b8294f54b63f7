import { setMaxListeners } from 'node:events'
import { isWebAddress } from '../../shared/address'
import { problemOf } from '../../shared/problem'
import { withoutLogin } from './address'
import { Connections, trustWith } from './connections'
import { follow, type Services } from './follow'
import { Guard, type Resolve, systemResolve } from './guard'
import { sendMail } from './mail'
import { Pacer } from './pacing'
import { Robots } from './robots'
import { Scrubber } from './secrets'
import { send } from './transport'
import { Trip } from './trip'
import type { Reply, Web, WebRequest, WebState } from './types'
import { postJson } from './webhook'

export interface WebOptions {
  state: WebState
  version: string
  /** Replaces the default gap between requests to one site, and no source may go below it. */
  leastGapMs?: number
  /** PEM texts of authorities to trust besides Node's. */
  extraCa?: string[]
  resolve?: Resolve
  /** For FEEDWRIGHT_LOOPBACK_ONLY and NODE_EXTRA_CA_CERTS. The proxy variables are always the process's own. */
  env?: NodeJS.ProcessEnv
  now?: () => number
}

async function fetchReply(request: WebRequest, services: Services, signal: AbortSignal): Promise<Reply> {
  let trip: Trip | undefined
  try {
    trip = new Trip(request, services.version)
    return await follow(trip, services, signal)
  } catch (error) {
    signal.throwIfAborted()
    const { code, message, fix } = problemOf(error)
    const scrubber = new Scrubber(request.access.secrets)
    const url = trip?.shown(trip.start) ?? scrubber.text(withoutLogin(request.url))
    const problem = { code, message: scrubber.text(message), fix, url }
    return { outcome: 'failed', problem, cookies: trip?.jar.changes ?? [] }
  }
}

export function createWeb(options: WebOptions): Web {
  const { state, version, leastGapMs, extraCa = [], resolve = systemResolve, env = process.env } = options
  const now = options.now ?? (() => Date.now())
  const guard = new Guard(resolve, env.FEEDWRIGHT_LOOPBACK_ONLY === '1')
  const secureContext = trustWith(extraCa, env.NODE_EXTRA_CA_CERTS)
  const connections = new Connections(guard, secureContext)
  const pacer = new Pacer(state, now)
  const services: Services = {
    guard,
    pacer,
    robots: new Robots(state, now),
    send: (hop, signal) => send(hop, connections, signal),
    version,
    leastGapMs,
    now,
  }
  return {
    fetch(request, signal = new AbortController().signal) {
      // Each request under way listens to it, and stops when it ends.
      setMaxListeners(0, signal)
      return fetchReply(request, services, signal)
    },
    post: (post, signal) => postJson(post, { connections, version }, signal),
    mail: (account, mail, signal) => sendMail(account, mail, { guard, secureContext }, signal),
    async kindOfHost(address) {
      const url = URL.parse(address)
      return url && isWebAddress(url) ? guard.kindOfHost(url) : 'unknown'
    },
    async close() {
      pacer.close()
      await connections.close()
    },
  }
}
