import { Cookie, canonicalDomain, domainMatch } from 'tough-cookie'
import { LIMITS } from '../../../shared/limits'
import { ProblemError } from '../../../shared/problem'
import { mergeCookies } from '../cookies'
import { siteOf } from '../site'
import type { StoredCookie } from '../types'
import type { PastedCookie } from './forms'

/** Marks a cookie that came with no domain or path, so that those had to be guessed. */
const GUESSED = 'Guessed'
const LONGEST_LIFE_MS = 400 * 24 * 60 * 60 * 1000

export const wrongCookies = (message: string, fix: string) =>
  new ProblemError({ code: 'wrong-cookies', message, fix }, 'wrong-input')

export const tooManyCookies = () =>
  wrongCookies(`The cookies are over ${LIMITS.pastedCookieBytes / 2 ** 20} MB.`, 'Export only those of this site.')

/** Cookies know no ports. */
const siteOfHost = (host: string) =>
  URL.canParse(`http://${host}`) ? siteOf(`http://${host.replace(/:\d+$/, '')}`) : ''

function storedOf(
  { name, value, domain = '', path, expiresMs, isSecure, isHttpOnly }: PastedCookie,
  isGuessed = false,
) {
  if (/[\p{Cc};]/u.test(name + value) || name.includes('='))
    throw wrongCookies(
      'A cookie holds a character that no cookie can.',
      'Copy the cookies again, and paste them unchanged.',
    )
  if (value.includes('…'))
    throw wrongCookies(
      `The value of “${name}” has been shortened with “…”.`,
      'Use “Copy as cURL”, which gives it whole.',
    )
  // Headers are written one byte a character.
  const [key, bytes] = [name, value].map((text) => Buffer.from(text).toString('latin1'))
  return new Cookie({
    key,
    value: bytes,
    domain: canonicalDomain(domain.replace(/:\d+$/, '')) ?? null,
    hostOnly: !domain.startsWith('.'),
    path: path?.startsWith('/') ? path : '/',
    expires: expiresMs === undefined ? 'Infinity' : new Date(Math.min(expiresMs, Date.now() + LONGEST_LIFE_MS)),
    secure: !!isSecure,
    httpOnly: !!isHttpOnly,
    extensions: isGuessed ? [GUESSED] : null,
  }).toJSON()
}

/** Those of some pasted cookies that belong to the sites of `addresses`. With no domain, they go to `copiedFrom`'s site. */
export function ownCookies(pasted: PastedCookie[], addresses: URL[], copiedFrom = addresses[0]): StoredCookie[] {
  const sites = new Set(addresses.map(({ hostname }) => siteOfHost(hostname)))
  const home = siteOfHost(copiedFrom?.hostname ?? '')
  const homes = [copiedFrom ?? [], addresses].flat().filter(({ hostname }) => siteOfHost(hostname) === home)
  const own = pasted.flatMap((cookie) => {
    if (cookie.domain) return sites.has(siteOfHost(cookie.domain.replace(/^\./, ''))) ? [storedOf(cookie)] : []
    if (!sites.has(home)) return []
    return homes.map((url) => storedOf({ ...cookie, domain: url.hostname, isSecure: url.protocol === 'https:' }, true))
  })
  if (own.length === 0) {
    throw wrongCookies(
      `None of the cookies belongs to ${[...sites].join(' or ')}.`,
      'Copy them while a page of that site is open in your browser.',
    )
  }
  const alive = mergeCookies([], own)
  if (alive.length === 0)
    throw wrongCookies('The cookies have all expired.', 'Log in with your browser, and copy them again.')
  return alive
}

/** A site that sets a cookie anew may give it another scope than was guessed, and must not then be sent both. */
export function withoutSuperseded(kept: StoredCookie[], changes: StoredCookie[]): StoredCookie[] {
  const isSuperseded = ({ key, domain, extensions }: StoredCookie) =>
    Array.isArray(extensions) &&
    extensions.includes(GUESSED) &&
    changes.some(
      (change) =>
        change.key === key &&
        (change.hostOnly ? change.domain === domain : domainMatch(String(domain), String(change.domain))),
    )
  return kept.filter((cookie) => !isSuperseded(cookie))
}
