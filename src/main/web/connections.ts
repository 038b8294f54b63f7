import { existsSync, readFileSync } from 'node:fs'
import { Socket } from 'node:net'
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls'
import { LRUCache } from 'lru-cache'
import { Agent, buildConnector, type Dispatcher, errors, Pool, ProxyAgent, Socks5ProxyAgent } from 'undici'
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
  // Not one abort signal for them all: Node 20 never takes a socket's listener off it, and so keeps every socket.
  readonly #sockets = new Set<Socket>()
  #isClosed = false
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
    this.#publicOnly = new Agent({ maxHeaderSize: MAX_HEADER_BYTES, connect: this.#connector(false) })
    this.#privateToo = new Agent({ maxHeaderSize: MAX_HEADER_BYTES, connect: this.#connector(true) })
  }

  get isClosed(): boolean {
    return this.#isClosed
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
    this.#isClosed = true
    const destroyed = agents.map((agent) => agent.destroy())
    // Reaches the sockets that are still connecting, which an agent does not know yet.
    for (const socket of this.#sockets) socket.destroy(new errors.ClientDestroyedError())
    await Promise.all(destroyed)
  }

  #agentThrough(proxy: URL): Dispatcher {
    const requestTls = { secureContext: this.#secureContext }
    const uri = `${proxy.protocol}//${proxy.host}`
    if (proxy.protocol === 'socks5:') {
      // Not written in place, since undici's types leave out the `requestTls` that its code reads.
      const options = { ...loginOf(proxy), connect: this.#connector(true), requestTls }
      return new Socks5ProxyAgent(uri, options)
    }
    const factory = (origin: string | URL, options: Pool.Options) =>
      new Pool(
        origin,
        typeof options.connect === 'function' ? { ...options, connect: this.#noting(options.connect) } : options,
      )
    return new ProxyAgent({
      uri,
      factory,
      clientFactory: factory,
      token: basicAuthOf(proxy),
      // Many proxies allow CONNECT to port 443 alone.
      proxyTunnel: false,
      proxyTls: this.#socketOptions(true),
      requestTls,
      maxHeaderSize: MAX_HEADER_BYTES,
    })
  }

  #connector(allowsPrivate: boolean): buildConnector.connector {
    return this.#noting(buildConnector(this.#socketOptions(allowsPrivate)))
  }

  #noting(connect: buildConnector.connector): buildConnector.connector {
    return (options, callback) => {
      // undici's connector returns its socket, though its type does not say so.
      const socket: unknown = connect(options, callback)
      if (socket instanceof Socket) this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)))
    }
  }

  #socketOptions(allowsPrivate: boolean) {
    return {
      lookup: this.#guard.lookup(allowsPrivate),
      secureContext: this.#secureContext,
      timeout: LIMITS.requestMs,
      autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS,
    }
  }
}
