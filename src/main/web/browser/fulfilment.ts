import { getEncoding } from 'encoding-sniffer'
import { isHtml } from '../media'
import type { Answer } from '../transport'

/** A reply as the browser's Fetch domain takes it. */
export interface Fulfilment {
  responseCode: number
  responsePhrase: string
  binaryResponseHeaders: string
  body: string
}

type Headers = Answer['headers']

const SNIFFED_BYTES = 65_536
/** The body is unpacked already, and the browser is to open no connection of its own. */
const WITHHELD =
  /^(content-(encoding|length)|transfer-encoding|connection|set-cookie|alt-svc|nel|report-to|reporting-endpoints|link)$/

export function fulfilmentOf(
  answer: Pick<Answer, 'status' | 'headers' | 'setCookies' | 'body'>,
  replaced: Headers = {},
): Fulfilment {
  const lines = [
    ...Object.entries({ ...answer.headers, ...replaced })
      .filter(([name, value]) => value !== undefined && !WITHHELD.test(name))
      .map(([name, value]) => `${name}: ${value}`),
    ...answer.setCookies.map((cookie) => `set-cookie: ${cookie}`),
  ]
  return {
    responseCode: answer.status,
    // The browser refuses a status that it knows no phrase for.
    responsePhrase: answer.status === 200 ? 'OK' : 'Status',
    binaryResponseHeaders: Buffer.from(lines.join('\0'), 'latin1').toString('base64'),
    body: Buffer.from(answer.body).toString('base64'),
  }
}

/** The browser is told the encoding that the page would be read in without it. What is not HTML is not shown. */
export function documentFulfilment(answer: Answer, encoding: string | undefined): Fulfilment {
  const body = isHtml(answer) ? answer.body : new TextEncoder().encode('<!DOCTYPE html>')
  const charset = getEncoding(body, {
    userEncoding: encoding,
    transportLayerEncodingLabel: answer.charset ?? undefined,
    maxBytes: SNIFFED_BYTES,
    defaultEncoding: 'utf-8',
  })
  const type = answer.mediaType === 'application/xhtml+xml' ? answer.mediaType : 'text/html'
  // The browser would stay where it is for a reply with no content.
  const status = answer.status === 204 || answer.status === 205 ? 200 : answer.status
  const headers = { 'content-type': `${type}; charset=${charset}`, 'content-disposition': undefined }
  return fulfilmentOf({ ...answer, status, body }, headers)
}
