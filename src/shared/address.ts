import { ProblemError } from './problem'

export const isWebAddress = ({ protocol }: { protocol: string }): boolean =>
  protocol === 'http:' || protocol === 'https:'

export const withoutWww = (host: string): string => host.replace(/^www\./, '')

/** A fragment that is a route, as `#/` and `#!` are, stays. */
export const withoutAnchor = (address: string): string => address.replace(/^([^#]*)#(?![/!]).*/s, '$1')

/** Reads an address as people type it. With no scheme it is https, or http for a machine's number or a port. */
export function typedAddress(typed: string): URL | null {
  const text = typed.trim()
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(text)
  const scheme = /^(localhost|[\d.]+|[^/]+:\d+)(\/|$)/.test(text) ? 'http://' : 'https://'
  // Chromium would take words with spaces between them for a host's name.
  const url = /^[^/]*\s/.test(text) ? null : URL.parse(hasScheme ? text : scheme + text)
  return url && isWebAddress(url) ? url : null
}

export function typedAddressOrThrow(typed: string): string {
  const url = typedAddress(typed)
  if (url) return withoutAnchor(url.href)
  const fix = 'Type one that begins with http:// or https://.'
  throw new ProblemError({ code: 'not-a-web-address', message: `“${typed}” is not a web address.`, fix }, 'wrong-input')
}
