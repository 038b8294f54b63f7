import type { Download } from './types'

export type Media = Pick<Download, 'mediaType' | 'nature'>

export const SNIFFED_BYTES = 512

const NATURES: [RegExp, Download['nature']][] = [
  [/^image\//, 'picture'],
  [/^(audio|video|font)\/|\/rtf$/, 'document'],
  [/^text\/|[/+](xml|json|javascript)$/, 'text'],
  [/^application\/(x-)?(pdf|msword|postscript|epub|ogg|zip|gzip|tar|bzip2?|xz|rar|7z)\b/, 'document'],
  [/^application\/vnd\.(ms-|openxmlformats|oasis|rar)/, 'document'],
]

/** How files begin, with their bytes read as Latin-1. */
const SIGNATURES: [RegExp, string][] = [
  [/^\s*%PDF-/, 'application/pdf'],
  [/^\{\\rtf/, 'application/rtf'],
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8[79]a/, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
  [/^\0.{3}ftypavif/s, 'image/avif'],
  [/^\0.{3}ftyp/s, 'video/mp4'],
  [/^ID3.\0/s, 'audio/mpeg'],
  [/^OggS\0/, 'audio/ogg'],
]
const UTF_16_MARK = /^(\xff\xfe|\xfe\xff)/

export function parseContentType(header = ''): Pick<Download, 'mediaType' | 'charset'> {
  return {
    mediaType: /^\s*([\w.+-]+\/[\w.+-]+)/.exec(header)?.[1]?.toLowerCase() ?? '',
    charset: /charset\s*=\s*["']?([\w.:-]+)/i.exec(header)?.[1] ?? null,
  }
}

/** Undefined where the type is missing or says nothing, like `application/octet-stream`. */
export function declaredMedia(mediaType: string): Media | undefined {
  const nature = NATURES.find(([pattern]) => pattern.test(mediaType))?.[1]
  return nature && { mediaType, nature }
}

/** Control bytes that no text holds: all but white space, and the escape of the ISO-2022 encodings. */
const isBinaryByte = (byte: number): boolean => byte < 0x09 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b)

export function sniffedMedia(mediaType: string, firstBytes: Buffer): Media {
  const head = firstBytes.subarray(0, SNIFFED_BYTES)
  const text = head.toString('latin1')
  const known = declaredMedia(SIGNATURES.find(([pattern]) => pattern.test(text))?.[1] ?? '')
  if (known) return known
  if (UTF_16_MARK.test(text) || !head.some(isBinaryByte)) return { mediaType, nature: 'text' }
  return { mediaType: mediaType || 'application/octet-stream', nature: 'document' }
}

const OTHER_THAN_HTML =
  /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[{"\]]|(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF|urlset|sitemapindex)\b)/

/** Whether a browser has anything to render. Feeds and JSON are often served as HTML, and pages with no type. */
export function isHtml({ mediaType, nature, body }: Media & Pick<Download, 'body'>): boolean {
  if (nature !== 'text') return false
  const head = Buffer.from(body.subarray(0, SNIFFED_BYTES)).toString('latin1')
  if (/^(text\/html|application\/xhtml\+xml)$/.test(mediaType)) return !OTHER_THAN_HTML.test(head)
  return !declaredMedia(mediaType) && /<(?:!doctype html|html|head|body|script)\b/i.test(head)
}
