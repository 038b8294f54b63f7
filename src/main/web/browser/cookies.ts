import type { BrowserContext, Cookie as BrowserCookie } from 'playwright-core'
import { getDomain } from 'tldts'
import { Cookie } from 'tough-cookie'
import type { StoredCookie } from '../types'

type NewCookie = Parameters<BrowserContext['addCookies']>[0][number]

const SAME_SITE = ['Strict', 'Lax', 'None'] as const

// The jar holds a header's bytes, one to a character, and the browser their text.
const textOf = (bytes: string) => Buffer.from(bytes, 'latin1').toString()
const bytesOf = (text: string) => Buffer.from(text).toString('latin1')

function forBrowser(stored: StoredCookie): NewCookie[] {
  const cookie = Cookie.fromJSON(stored)
  if (!cookie?.domain || cookie.TTL() <= 0) return []
  const { key, value, domain, hostOnly, path, secure, httpOnly } = cookie
  const expiresMs = cookie.expiryTime() ?? Infinity
  const sameSite = SAME_SITE.find((each) => each.toLowerCase() === cookie.sameSite)
  return [
    {
      name: textOf(key),
      value: textOf(value),
      domain: hostOnly ? domain : `.${domain}`,
      path: path ?? '/',
      expires: Number.isFinite(expiresMs) ? Math.floor(expiresMs / 1000) : -1,
      secure,
      httpOnly,
      // The browser would refuse the whole cookie.
      sameSite: sameSite === 'None' && !secure ? undefined : sameSite,
    },
  ]
}

const forJar = ({ name, value, domain, path, expires, secure, httpOnly, sameSite }: BrowserCookie): StoredCookie =>
  new Cookie({
    key: bytesOf(name),
    value: bytesOf(value),
    domain: domain.replace(/^\./, ''),
    hostOnly: !domain.startsWith('.'),
    path,
    expires: expires < 0 ? 'Infinity' : new Date(expires * 1000),
    secure,
    httpOnly,
    sameSite: sameSite.toLowerCase(),
  }).toJSON()

const placeOf = ({ domain, path, name }: BrowserCookie) => JSON.stringify([domain, path, name])
const ownerOf = (host: string) => getDomain(host, { allowPrivateDomains: true }) ?? host

/** Gives a context just these cookies, and returns them as it holds them. */
export async function lendCookies(context: BrowserContext, stored: StoredCookie[]): Promise<BrowserCookie[]> {
  await context.clearCookies()
  const cookies = stored.flatMap(forBrowser)
  if (cookies.length === 0) return []
  // One that the browser refuses must not keep the others out.
  await context.addCookies(cookies).catch(() => Promise.allSettled(cookies.map((each) => context.addCookies([each]))))
  return context.cookies()
}

/** What has been set or has expired on the sites of `hosts`. Trackers' cookies would crowd a login out of the jar. */
export function cookieChanges(lent: BrowserCookie[], now: BrowserCookie[], hosts: string[]): StoredCookie[] {
  const owners = new Set(hosts.map(ownerOf))
  const before = new Set(lent.map((cookie) => JSON.stringify(cookie)))
  const kept = new Set(now.map(placeOf))
  const expired = lent.filter((cookie) => !kept.has(placeOf(cookie))).map((cookie) => ({ ...cookie, expires: 0 }))
  return [...expired, ...now.filter((cookie) => !before.has(JSON.stringify(cookie)))]
    .filter(({ domain }) => owners.has(ownerOf(domain.replace(/^\./, ''))))
    .map(forJar)
}
