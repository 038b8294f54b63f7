import { isUtf8 } from 'node:buffer'
import { labelToName } from '@exodus/bytes/encoding.js'

/** Room for the warnings that a script may print before its feed. */
const SNIFFED_CHARS = 16_384
const ROOT =
  /<!--.*?-->|<(?:(?<html>!doctype\s+html|html|head|body)|(?:[\w.-]+:)?(?<name>rss|feed|rdf|urlset|sitemapindex|opml))(?=[\s/>])/gis
const PROLOG = /\s+|<!--.*?-->|<[?!][^>]*>|\]\s*>/gs
const PROOF = /^<[^>]*(?:version\s*=|xmlns[^>]*(?:atom|sitemap))/i
const RSS_NAMESPACE = /purl\.org\/rss\/1\.0|my\.netscape\.com\/rdf/
const MARKED = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff|\0?<\0)/
const DECLARED = /<\?xml\s[^>]*?encoding\s*=\s*["']\s*([\w.:-]+)/i

function rootOf(source: string): { at: number; name: string } | undefined {
  const head = source.slice(0, SNIFFED_CHARS)
  if (/^\s*[{[]/.test(head)) return undefined
  for (const { index: at, groups: { html, name } = {} } of head.matchAll(ROOT)) {
    if (html) return undefined
    if (!name || (/rdf/i.test(name) && !RSS_NAMESPACE.test(head))) continue
    const before = head.slice(Math.max(head.lastIndexOf('<?xml', at), 0), at)
    const isRoot = !before.replace(PROLOG, '') || PROOF.test(head.slice(at))
    return isRoot ? { at, name: name.toLowerCase() } : undefined
  }
  return undefined
}

/** Where the root element of a feed or a sitemap begins. Servers send them under any type. */
export function feedRootAt(source: string): number | undefined {
  const root = rootOf(source)
  return root?.name === 'opml' ? undefined : root?.at
}

/** Whether it is a feed, a sitemap or a list of feeds in XML. */
export const isFeedXml = (source: string): boolean => !!rootOf(source)

/**
 * The encoding of such a document; null where its first bytes settle it. Its declaration counts wherever it stands, and a
 * `<meta>` in an entry does not. Where it and the server disagree, the bytes show whether the one that says UTF-8 is right.
 */
export function feedEncodingOf(bytes: Buffer, charset: string | null): string | null {
  const head = bytes.toString('latin1', 0, SNIFFED_CHARS)
  if (MARKED.test(head)) return null
  const declared = DECLARED.exec(head)?.[1]
  // A declaration that can be read as single bytes is not in UTF-16, whatever it says.
  const names = [charset, declared].flatMap(
    (label) => (label && labelToName(label)?.replace(/UTF-16../, 'UTF-8')) || [],
  )
  const legacy = names.findLast((name) => name !== 'UTF-8')
  // With no declaration, XML itself says UTF-8.
  const isUtf8Named = names.includes('UTF-8') || !declared
  return legacy && !(isUtf8Named && isUtf8(bytes)) ? legacy : 'UTF-8'
}
