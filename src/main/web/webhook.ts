import { request } from 'undici'
import { type Problem, ProblemError } from '../../shared/problem'
import { untilAborted } from './abort'
import { basicAuthOf, resourceOf } from './address'
import type { Connections } from './connections'
import { statusText } from './failures'
import { proxyFor } from './proxy'
import { reaching } from './receiver'
import type { Post } from './types'

function refusal({ host }: URL, status: number): Problem {
  const fix =
    status < 400
      ? 'Redirects are not followed. Give the address that it redirects to.'
      : status >= 500 || status === 408 || status === 429
        ? 'The fault is the receiver’s, and may pass.'
        : 'Check the webhook’s address: it may have been revoked.'
  return { code: 'http-status', message: `${host} answered ${statusText(status)}.`, fix, status }
}

/** A webhook's path often is its secret, so a problem names only the host. */
export function postJson(
  { url: address, headers, json }: Post,
  { connections, version }: { connections: Connections; version: string },
  outer: AbortSignal,
): Promise<void> {
  const url = new URL(address)
  return reaching(url, outer, async (signal) => {
    const dispatcher = await connections.to(url, true, proxyFor(url, null))
    const sent = request(resourceOf(url), {
      method: 'POST',
      headers: {
        ...headers,
        authorization: basicAuthOf(url),
        'content-type': 'application/json',
        'user-agent': `Feedwright/${version}`,
      },
      body: JSON.stringify(json),
      dispatcher,
      signal,
    })
    // undici heeds a signal only once it has a socket.
    const { statusCode, body } = await untilAborted(sent, signal)
    body.on('error', () => {}).destroy()
    if (statusCode >= 300) throw new ProblemError(refusal(url, statusCode))
  })
}
