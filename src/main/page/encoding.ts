import { isAscii, isUtf8, transcode } from 'node:buffer'
import { TextDecoder } from '@exodus/bytes/encoding.js'
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer'

const SNIFFED_BYTES = 65_536
const SNIFFED_AT_A_TIME = 256

/** The encoding that a browser would choose. The operator's word beats the server's, and that the page's own. */
export function encodingOf(bytes: Buffer, operators: string | undefined, servers: string | null): string {
  const sniffer = new Sniffer({
    userEncoding: operators,
    transportLayerEncodingLabel: servers ?? undefined,
    maxBytes: SNIFFED_BYTES,
    defaultEncoding: 'utf-8',
  })
  // Left to itself it reads on to the limit, though nothing further down can overrule a meta tag.
  for (let at = 0; at < Math.min(bytes.length, SNIFFED_BYTES); at += SNIFFED_AT_A_TIME) {
    sniffer.write(bytes.subarray(at, at + SNIFFED_AT_A_TIME))
    if (sniffer.resultType <= ResultType.META_TAG) break
  }
  return sniffer.encoding
}

export function decode(bytes: Buffer, encoding: string): string {
  if (encoding !== 'UTF-8' || isAscii(bytes) || !isUtf8(bytes)) return new TextDecoder(encoding).decode(bytes)
  // Three times as fast as V8's own decoder, but only for sound UTF-8.
  const text = transcode(bytes, 'utf8', 'utf16le').toString('utf16le')
  return text.startsWith('\ufeff') ? text.slice(1) : text
}
