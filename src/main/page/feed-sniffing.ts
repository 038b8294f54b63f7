/** Room for the warnings that a script may print before its feed. */
const SNIFFED_CHARS = 16_384
const ROOT =
  /<!--.*?-->|<(?:(?<html>!doctype\s+html|html|head|body)|(?:[\w.-]+:)?(?<name>rss|feed|rdf|urlset|sitemapindex|opml))(?=[\s/>])/gis
const PROLOG = /\s+|<!--.*?-->|<[?!][^>]*>|\]\s*>/gs
const PROOF = /^<[^>]*(?:version\s*=|xmlns[^>]*(?:atom|sitemap))/i
const RSS_NAMESPACE = /purl\.org\/rss\/1\.0|my\.netscape\.com\/rdf/
const DECLARATION_BYTES = 1024
const SERVER_DEFAULTS = /^(?:utf-?8|iso-8859-1|us-ascii)?$/i
// A declaration that can be read as single bytes is not in UTF-16, whatever it says.
const DECLARED = /<\?xml\s[^>]*?encoding\s*=\s*["'](?!utf-16)([\w.:-]+)/i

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

/** The encoding that such a document declares. It outranks the labels that servers put on everything, and no other. */
export function feedLabelOf(bytes: Buffer, charset: string | null): string | undefined {
  const declared = DECLARED.exec(bytes.toString('latin1', 0, DECLARATION_BYTES))?.[1]
  const counts =
    declared && SERVER_DEFAULTS.test(charset ?? '') && isFeedXml(bytes.toString('latin1', 0, SNIFFED_CHARS))
  return counts ? declared : undefined
}
