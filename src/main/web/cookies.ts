import { Cookie, CookieJar, MemoryCookieStore } from 'tough-cookie'
import type { StoredCookie } from './types'

const MAX_COOKIES = 300
const MAX_COOKIE_CHARS = 4096
const MAX_AGE_SECONDS = 400 * 24 * 60 * 60

const parsed = (stored: StoredCookie[]): Cookie[] => stored.flatMap((json) => Cookie.fromJSON(json) ?? [])

/** Lays a reply's cookies over the kept ones. Past the limit, those set longest ago go first. */
export function mergeCookies(kept: StoredCookie[], changes: StoredCookie[]): StoredCookie[] {
  const newest = new Map<string, Cookie>()
  for (const cookie of parsed([...kept, ...changes])) {
    const key = JSON.stringify([cookie.domain, cookie.path, cookie.key])
    newest.delete(key)
    newest.set(key, cookie)
  }
  return [...newest.values()]
    .filter((cookie) => cookie.TTL() > 0)
    .slice(-MAX_COOKIES)
    .map((cookie) => cookie.toJSON())
}

/** The operator's own cookies win, or a stale session in the jar would hide a freshly pasted one. */
export function cookieHeader(ownHeader: string | undefined, jarHeader: string): string {
  if (!ownHeader) return jarHeader
  const pairsOf = (header: string) => header.split(/\s*;\s*/).filter(Boolean)
  const nameOf = (pair: string) => pair.split('=')[0]
  const own = pairsOf(ownHeader)
  const ownNames = new Set(own.map(nameOf))
  return [...own, ...pairsOf(jarHeader).filter((pair) => !ownNames.has(nameOf(pair)))].join('; ')
}

/** The cookies of one request, from hop to hop. */
export class Jar {
  readonly changes: StoredCookie[] = []
  readonly #jar: CookieJar
  readonly #beganEmpty: boolean

  constructor(stored: StoredCookie[]) {
    const store = new MemoryCookieStore()
    for (const cookie of parsed(stored)) store.putCookie(cookie, () => {})
    this.#jar = new CookieJar(store)
    this.#beganEmpty = stored.length === 0
  }

  headerFor(url: URL): string {
    return this.#beganEmpty && this.changes.length === 0 ? '' : this.#jar.getCookieStringSync(url.href)
  }

  receive(url: URL, setCookieHeaders: string[]): void {
    for (const header of setCookieHeaders) {
      const cookie = Cookie.parse(header)
      if (!cookie || cookie.key.length + cookie.value.length > MAX_COOKIE_CHARS) continue
      if (cookie.maxAge !== null) {
        // The library counts Max-Age from the last use, so a cookie in use would never expire.
        const seconds = Math.min(Number(cookie.maxAge), MAX_AGE_SECONDS)
        cookie.expires = new Date(seconds > 0 ? Date.now() + seconds * 1000 : 0)
        cookie.maxAge = null
      }
      const accepted = this.#jar.setCookieSync(cookie, url.href, { ignoreError: true })
      if (accepted) this.changes.push(accepted.toJSON())
    }
  }
}
