import { validateHeaderName, validateHeaderValue } from 'node:http'
import { messageOf, ProblemError } from '../../shared/problem'
import { ACCEPT_ENCODING, type Purpose } from './body'
import { expandSecrets } from './secrets'
import type { Access, Validators } from './types'

type Headers = Record<string, string>

/** The name that robots.txt knows us by, whatever User-Agent a source sends. */
export const PRODUCT = 'Feedwright'

const ACCEPT: Record<Purpose, string> = {
  page: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  data: '*/*',
  code: '*/*',
  asset: '*/*',
  robots: 'text/plain,*/*;q=0.8',
}

/** These describe the connection, which is ours to run. They come along when headers are pasted from a browser. */
const CONNECTION_HEADERS =
  /^(accept-encoding|connection|content-length|expect|keep-alive|proxy-connection|te|transfer-encoding|upgrade)$/i

function checkedValue(name: string, text: string): string {
  // Headers are written one byte a character, so other scripts go as their UTF-8 bytes.
  const value = Buffer.from(text.trim()).toString('latin1')
  try {
    validateHeaderName(name)
    validateHeaderValue(name, value)
    return value
  } catch (error) {
    throw new ProblemError({
      code: 'bad-header',
      message: `The header ${JSON.stringify(name)} cannot be sent: ${/[\r\n]/.test(value) ? 'its value has a line break' : messageOf(error)}.`,
      fix: 'Under `request.headers`, give a name without spaces and a value on one line. Check its secrets too.',
    })
  }
}

export const userAgentOf = ({ userAgent }: Access, version: string): string =>
  userAgent ?? `${PRODUCT}/${version} (makes feeds from web pages)`

/** What every origin gets. */
export const commonHeaders = (purpose: Purpose, access: Access, version: string): Headers => ({
  'user-agent': checkedValue('User-Agent', userAgentOf(access, version)),
  accept: ACCEPT[purpose],
  'accept-encoding': ACCEPT_ENCODING,
})

/** What only the start origins get. Throws `secret-missing` or `bad-header`. */
export const sourceHeaders = ({ headers, secrets }: Access): Headers =>
  Object.fromEntries(
    Object.entries(headers)
      .filter(([name]) => !CONNECTION_HEADERS.test(name))
      .map(([name, value]) => [name.toLowerCase(), checkedValue(name, expandSecrets(value, secrets))]),
  )

/** What a rendered page sends of its own accord. The browser's client hints would contradict our User-Agent. */
export const pageHeaders = (headers: Headers): Headers =>
  Object.fromEntries(
    Object.entries(headers)
      .filter(([name]) => !CONNECTION_HEADERS.test(name) && !/^(sec-ch-|user-agent$)/i.test(name))
      .map(([name, value]) => [name.toLowerCase(), checkedValue(name, value)]),
  )

export const conditionalHeaders = ({ etag, lastModified }: Validators): Headers => ({
  ...(etag && { 'if-none-match': etag }),
  ...(lastModified && { 'if-modified-since': lastModified }),
})
