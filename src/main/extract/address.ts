import { withoutWww } from '../../shared/address'

const TRACKING_NAMES = `utm_.* pk_(campaign|kwd|source|medium|content|cid) mtm_.* at_(medium|campaign|custom\\d) _hs(enc|mi)
  __hs.* fbclid gclid gclsrc dclid gbraid wbraid msclkid yclid ysclid twclid ttclid igshid srsltid mc_cid mc_eid mkt_tok
  _ga _gl _openstat xtor wt[_.]mc(_id)? cmpid ref_src spm ns_(campaign|mchannel|source)`
const TRACKING = new RegExp(`^(?:${TRACKING_NAMES.split(/\s+/).join('|')})$`, 'i')
const SESSION = /^(?:phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken|oscsid|zenid)$/i
// These also name stories and parliamentary sittings, so only a value that looks like a token counts.
const MAYBE_SESSION = /^(?:s|sid|sess|sessid|session|session_?id)$/i
// Twenty-four hexadecimal digits are a database's id for a record.
const TOKEN = /^(?![\da-f]{24}$)(?=.*\d)(?=.*[a-z])[a-z\d]{24,}$/i
const UUID_SESSION = /^session_?id=[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i

const isRoute = (hash: string): boolean => /^#[/!]/.test(hash)

export function decoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    try {
      return decodeURI(run).replace(/%[\da-f]{2}/gi, (kept) => kept.toUpperCase())
    } catch {
      return run.toUpperCase()
    }
  })
}

/** The address less tracking and session parameters. The rest stays as the site spelled it. */
export const cleanAddress = (address: string, ignoreParams?: string[]): string => cleanUrl(address, ignoreParams).href

function cleanUrl(address: string, ignoreParams: string[] = []): URL {
  const url = new URL(address)
  // Each assignment below parses the address again, and most addresses have nothing to lose.
  if (!/[?;#@(]/.test(url.href)) return url
  const isNeeded = (pair: string) => {
    const [name = '', value = ''] = decoded(pair).split('=')
    const isIgnored = ignoreParams.some((each) => each.toLowerCase() === name.toLowerCase())
    return (
      pair &&
      !isIgnored &&
      !TRACKING.test(name) &&
      !SESSION.test(name) &&
      !UUID_SESSION.test(pair) &&
      !(MAYBE_SESSION.test(name) && TOKEN.test(value))
    )
  }
  url.search = url.search.slice(1).split('&').filter(isNeeded).join('&')
  url.pathname = url.pathname.replace(/;(?:jsessionid|phpsessid)=[^/;]*|\/\(S\(\w{24}\)\)/i, '')
  if (url.hash.includes('=') && !isNeeded(url.hash.slice(1))) url.hash = ''
  url.username = ''
  url.password = ''
  return url
}

/** Equal for two addresses of one page. A fragment counts only if it is a route. */
export function addressKey(address: string, ignoreParams?: string[]): string {
  const { host, pathname, search, hash } = cleanUrl(address, ignoreParams)
  const query = search ? `?${search.slice(1).split('&').map(decoded).sort().join('&')}` : ''
  return `${withoutWww(host)}${decoded(pathname).replace(/\/+$/, '')}${query}${isRoute(hash) ? decoded(hash) : ''}`
}

/** A fragment that is not a route, such as `#post-7`. */
export function anchorOf(address: string): string {
  const { hash } = new URL(address)
  return isRoute(hash) ? '' : hash
}

/** A number or a slug names one story for good; `/latest`, `/news/more` and `/live/2026` do not. */
export function looksPermanent(address: string): boolean {
  const { pathname, search, hash } = new URL(address)
  return /\d|(?:[^/\-_]+[-_]){2}|[^\0-\x7f]{4}/.test(decoded(pathname.replace(/\/20\d\d\/?$/, '') + search + hash))
}

export const isSiteRoot = (address: string): boolean => /^[^/?#]+(?:\/index\.\w+)?$/.test(addressKey(address))
