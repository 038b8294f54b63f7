import { isWebAddress } from '../../shared/address'

// The bounds keep a sheet with millions of escapes from overflowing the matcher's stack.
const STRING = String.raw`"(?:[^"\\\n]+|\\.){0,99999}"?|'(?:[^'\\\n]+|\\.){0,99999}'?`
// No token can fail once it has begun, which keeps the scan linear on a broken sheet.
const TOKEN = new RegExp(
  String.raw`/\*.*?(?:\*/|$)|\\.|(${STRING})|(?<![\w-])url\(\s*(?![\s"'])((?:[^)\\]+|\\.){0,99999})\)?|` +
    String.raw`@import|@namespace|(?<![\w-])(?:url|(?:-webkit-)?image-set)\(|[();{}]`,
  'gis',
)
const ESCAPE = /\\(?:([\da-f]{1,6})\s?|\n|(.))/gis

const unescaped = (css: string): string =>
  css.replace(ESCAPE, (_escape, hex?: string, character = '') =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : character,
  )

/** Where a preview loads a picture, a style or a font from; null for an address that it must not load. */
export function assetAddress(href: string, baseUrl: string, assetPrefix: string): string | null {
  const trimmed = href.trim()
  if (/^data:/i.test(trimmed)) return trimmed
  const url = trimmed ? URL.parse(trimmed, baseUrl) : null
  if (!url || !isWebAddress(url)) return null
  // The fragment picks a part of an SVG sprite, so it stays where the browser sees it.
  const fragment = url.hash.replaceAll('\\', '%5C')
  url.hash = ''
  return assetPrefix + encodeURIComponent(url.href) + fragment
}

/** Points every `url()`, `image-set()` and `@import` at the asset proxy. */
export function rewriteCss(css: string, cssUrl: string, assetPrefix: string): string {
  /** The open functions, innermost last. */
  const open: string[] = []
  let atRule = ''

  function proxied(raw: string): string | undefined {
    const href = unescaped(raw).trim()
    if (atRule === '@namespace' || /^(?:#|data:)/i.test(href)) return undefined
    return `"${assetAddress(href, cssUrl, assetPrefix) ?? 'about:invalid'}"`
  }

  return css.replace(TOKEN, (token, quoted?: string, bare?: string) => {
    if (bare !== undefined) {
      const address = proxied(bare)
      return address ? `url(${address})` : token
    }
    if (quoted !== undefined) {
      const isAddress = open.length > 0 ? open.at(-1) !== '(' : atRule === '@import'
      return (isAddress && proxied(quoted.slice(1).replace(/["']$/, ''))) || token
    }
    if (token.startsWith('@')) atRule = token.toLowerCase()
    else if (token === ')') open.pop()
    else if (/^[\w-]*\($/.test(token)) open.push(token)
    else if (/^[;{}]$/.test(token)) [atRule, open.length] = ['', 0]
    return token
  })
}
