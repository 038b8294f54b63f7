import { setMaxListeners } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls'
import { LRUCache } from 'lru-cache'
import { Agent, buildConnector, type Dispatcher, ProxyAgent, Socks5ProxyAgent } from 'undici'
import { LIMITS } from '../../shared/limits'
import { basicAuthOf, loginOf } from './address'
import type { Guard } from './guard'

const MAX_PROXIES = 100
/** Node's 16 KB is less than some sites' cookies and security policies take. */
const MAX_HEADER_BYTES = 256 * 1024
/** Node gives each of a host's addresses but the last 250 ms, too little for a far site. */
const ADDRESS_ATTEMPT_MS = 2000

/** Naming any authority replaces Node's own, so those are named again. */
export function trustWith(extraCa: string[], nodeExtraCaFile: string | undefined): SecureContext | undefined {
  if (extraCa.length === 0) return undefined
  const nodeExtra = nodeExtraCaFile && existsSync(nodeExtraCaFile) ? [readFileSync(nodeExtraCaFile, 'utf8')] : []
  return createSecureContext({ ca: [...rootCertificates, ...nodeExtra, ...extraCa] })
}

/** The pools of open sockets. */
export class Connections {
  readonly #guard: Guard
  readonly #secureContext: SecureContext | undefined
  readonly #closing = new AbortController()
  // Two pools, so that a socket opened to a private address never serves a source that may not go there.
  readonly #publicOnly: Agent
  readonly #privateToo: Agent
  readonly #proxied = new LRUCache<string, Dispatcher>({
    max: MAX_PROXIES,
    dispose: (agent) => agent.close(() => {}),
  })

  constructor(guard: Guard, secureContext: SecureContext | undefined) {
    this.#guard = guard
    this.#secureContext = secureContext
    setMaxListeners(0, this.#closing.signal)
    this.#publicOnly = new Agent({ maxHeaderSize: MAX_HEADER_BYTES, connect: this.#socketOptions(false) })
    this.#privateToo = new Agent({ maxHeaderSize: MAX_HEADER_BYTES, connect: this.#socketOptions(true) })
  }

  get isClosed(): boolean {
    return this.#closing.signal.aborted
  }

  /** The only way to a socket, and it leads through the guard. */
  async to(url: URL, allowsPrivate: boolean, proxy: URL | null): Promise<Dispatcher> {
    this.#guard.checkWritten(url, allowsPrivate)
    if (!proxy) return allowsPrivate ? this.#privateToo : this.#publicOnly
    // A socks5: address keeps its host as typed; as http: it is normalised like any other.
    this.#guard.checkWritten(new URL(`http://${proxy.host}`), true)
    await this.#guard.checkProxied(url, allowsPrivate)
    const agent = this.#proxied.get(proxy.href) ?? this.#agentThrough(proxy)
    this.#proxied.set(proxy.href, agent)
    return agent
  }

  async close(): Promise<void> {
    const agents = [this.#publicOnly, this.#privateToo, ...this.#proxied.values()]
    const destroyed = agents.map((agent) => agent.destroy())
    // Reaches the sockets that are still connecting, which an agent does not know yet.
    this.#closing.abort()
    await Promise.all(destroyed)
  }

  #agentThrough(proxy: URL): Dispatcher {
    const requestTls = { secureContext: this.#secureContext }
    const toProxy = this.#socketOptions(true)
    const uri = `${proxy.protocol}//${proxy.host}`
    if (proxy.protocol === 'socks5:') {
      // Not written in place, since undici's types leave out the `requestTls` that its code reads.
      const options = { ...loginOf(proxy), connect: buildConnector(toProxy), requestTls }
      return new Socks5ProxyAgent(uri, options)
    }
    return new ProxyAgent({
      uri,
      token: basicAuthOf(proxy),
      // Many proxies allow CONNECT to port 443 alone.
      proxyTunnel: false,
      proxyTls: toProxy,
      requestTls,
      maxHeaderSize: MAX_HEADER_BYTES,
    })
  }

  #socketOptions(allowsPrivate: boolean) {
    return {
      lookup: this.#guard.lookup(allowsPrivate),
      secureContext: this.#secureContext,
      signal: this.#closing.signal,
      timeout: LIMITS.requestMs,
      autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS,
    }
  }
}
