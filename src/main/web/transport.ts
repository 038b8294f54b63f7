import { addAbortListener } from 'node:events'
import { type Dispatcher, errors, request } from 'undici'
import { codeOf, ProblemError } from '../../shared/problem'
import { untilAborted } from './abort'
import { resourceOf } from './address'
import { type Purpose, readBody } from './body'
import type { Connections } from './connections'
import { CLOSED, cutOff, noReply, timedOut } from './failures'
import { parseContentType } from './media'
import { proxyFor } from './proxy'
import type { Download } from './types'

/** One request to one address. Like its answer, it is plain data. */
export interface Hop {
  url: string
  method?: string
  body?: Uint8Array
  headers: Record<string, string>
  purpose: Purpose
  allowsPrivate: boolean
  proxy: string | false | null
  timeoutMs: number
  /** What earlier hops have used of the timeout. */
  spentMs: number
}

export interface Answer extends Pick<Download, 'status' | 'mediaType' | 'charset' | 'nature' | 'body' | 'length'> {
  /** The first value of each, by lower-case name. */
  headers: Record<string, string | undefined>
  setCookies: string[]
  elapsedMs: number
}

/** setTimeout fires at once past this. */
const MAX_TIMER_MS = 2 ** 31 - 1

/** A server may drop a kept-alive socket just as it is used again. A bare reset does not say how old its socket was. */
function maybeStaleSocket(error: unknown): boolean {
  if (error instanceof errors.SocketError) return (error.socket?.bytesRead ?? 0) > 0
  return ['ECONNRESET', 'EPIPE'].includes(codeOf(error))
}

async function respond(hop: Hop, connections: Connections, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
  const url = new URL(hop.url)
  const proxy = proxyFor(url, hop.proxy)
  const dispatcher = await connections.to(url, hop.allowsPrivate, proxy)
  const options = { dispatcher, method: hop.method, body: hop.body, signal, headersTimeout: 0, bodyTimeout: 0 }
  const attempt = () => request(resourceOf(url), { ...options, headers: { ...hop.headers } })
  try {
    return await attempt().catch((error) => (maybeStaleSocket(error) ? attempt() : Promise.reject(error)))
  } catch (error) {
    throw error instanceof ProblemError ? error : new ProblemError(noReply(url, error, proxy !== null))
  }
}

async function read(hop: Hop, response: Dispatcher.ResponseData): Promise<Omit<Answer, 'elapsedMs'>> {
  const all = (name: string) => [response.headers[name] ?? []].flat()
  const headers = Object.fromEntries(Object.keys(response.headers).map((name) => [name, all(name)[0]]))
  const status = response.statusCode
  // Of two content types, browsers take the last.
  const { mediaType, charset } = parseContentType(all('content-type').at(-1))
  const length = headers['content-length'] ? Number(headers['content-length']) : null
  const bodiless = { status, headers, setCookies: all('set-cookie'), mediaType, charset, length }
  const nothing = { nature: 'text', body: new Uint8Array() } as const
  try {
    if (status >= 300 && status < 400) return { ...bodiless, ...nothing }
    const declared = { mediaType, length, contentEncoding: all('content-encoding').join() }
    return { ...bodiless, ...(await readBody(response.body, declared, hop.purpose)) }
  } catch (error) {
    // An error status says more than whatever went wrong with its page.
    if (status >= 400) return { ...bodiless, ...nothing }
    throw error instanceof ProblemError ? error : new ProblemError(cutOff(new URL(hop.url), error))
  } finally {
    response.body.on('error', () => {}).destroy()
  }
}

/** Makes one request and reads its reply. Throws a `ProblemError`, or the reason of `signal`. */
export async function send(hop: Hop, connections: Connections, signal: AbortSignal): Promise<Answer> {
  const startMs = performance.now()
  signal.throwIfAborted()
  // Not AbortSignal.any, which costs ten times as much and leaves a trace on a long scan's signal for each request.
  const ending = new AbortController()
  const stop = ending.signal
  const listener = addAbortListener(signal, () => ending.abort(signal.reason))
  const expire = () => ending.abort(new ProblemError(timedOut(new URL(hop.url), hop.timeoutMs)))
  const timer = setTimeout(expire, Math.min(Math.max(hop.timeoutMs - hop.spentMs, 0), MAX_TIMER_MS))
  try {
    // undici heeds a signal only once it has a socket.
    const answer = await read(hop, await untilAborted(respond(hop, connections, stop), stop))
    signal.throwIfAborted()
    return { ...answer, elapsedMs: performance.now() - startMs }
  } catch (error) {
    stop.throwIfAborted()
    throw connections.isClosed ? new ProblemError(CLOSED) : error
  } finally {
    clearTimeout(timer)
    listener[Symbol.dispose]()
  }
}
