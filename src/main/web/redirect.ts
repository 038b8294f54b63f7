import { decodeBuffer } from 'encoding-sniffer'
import { Parser } from 'htmlparser2'
import { isWebAddress } from '../../shared/address'
import { resourceOf, webAddress } from './address'
import type { Answer } from './transport'

const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
const PROMPT_REFRESH_SECONDS = 5
const SEARCHED_BYTES = 64 * 1024
const REFRESH = /^\s*(\d+|(?=\.))[\d.]*(?:\s*[;,]\s*|\s+)(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is
const INERT_TAGS = ['noscript', 'template', 'noframes', 'iframe']

/** Header values arrive as one character a byte. Encoding the bytes keeps them, whatever text they spell. */
const withBytesEncoded = (header: string): string =>
  header.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`)

/** Where an HTTP redirect leads. Throws `not-a-web-address`. */
export function locationOf({ status, headers }: Answer, from: URL): URL | null {
  if (!REDIRECT_STATUSES.includes(status) || headers.location === undefined) return null
  const target = webAddress(withBytesEncoded(headers.location), from)
  if (!headers.location.includes('#')) target.hash = from.hash
  return target
}

function promptTarget(refresh: string, base: URL): URL | null {
  const [, seconds, doubleQuoted, singleQuoted, bare] = REFRESH.exec(refresh) ?? []
  const address = (doubleQuoted ?? singleQuoted ?? bare)?.trim()
  return address && Number(seconds) <= PROMPT_REFRESH_SECONDS ? URL.parse(address, base.href) : null
}

function metaTarget({ body, mediaType, charset }: Answer, from: URL): URL | null {
  const start = Buffer.from(body.buffer, body.byteOffset, Math.min(body.length, SEARCHED_BYTES))
  const mayBeHtml = /html|octet-stream|^$/.test(mediaType)
  if (!mayBeHtml || !/http-equiv\s*=\s*["']?refresh/i.test(start.toString('latin1'))) return null

  let base: URL | null = null
  let target: URL | null = null
  let inertDepth = 0
  new Parser({
    onopentag(name, { href, content = '', 'http-equiv': httpEquiv }) {
      if (INERT_TAGS.includes(name)) inertDepth++
      if (inertDepth > 0) return
      if (name === 'base' && href) base ??= URL.parse(href, from.href)
      if (name === 'meta' && httpEquiv?.toLowerCase() === 'refresh') target ??= promptTarget(content, base ?? from)
    },
    onclosetag(name) {
      if (INERT_TAGS.includes(name)) inertDepth--
    },
  }).end(decodeBuffer(start, { transportLayerEncodingLabel: charset ?? undefined, defaultEncoding: 'utf-8' }))
  return target
}

/** Where a page sends its reader at once, by a Refresh header or a meta tag. One that reloads itself is just a page. */
export function refreshOf(answer: Answer, from: URL): URL | null {
  if (answer.status >= 300 || answer.nature !== 'text') return null
  const target = promptTarget(withBytesEncoded(answer.headers.refresh ?? ''), from) ?? metaTarget(answer, from)
  return target && isWebAddress(target) && resourceOf(target) !== resourceOf(from) ? target : null
}
