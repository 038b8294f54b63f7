/** Reads an address as people type it. With no scheme it is https, or http for a machine's number or a port. */
export function webAddress(typed: string): URL | null {
  const text = typed.trim()
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(\/|$))/i.test(text)
  const scheme = /^(localhost|[\d.]+|[^/]+:\d+)(\/|$)/.test(text) ? 'http://' : 'https://'
  // Chromium would take words with spaces between them for a host's name.
  const url = /^[^/]*\s/.test(text) ? null : URL.parse(hasScheme ? text : scheme + text)
  return url && /^https?:$/.test(url.protocol) ? url : null
}

/** Nothing while the text may still be the beginning of an address. */
export function addressError(typed: string): string | null {
  const isUnfinished = ['https://', 'http://'].some((scheme) => scheme.startsWith(typed.trim()))
  return isUnfinished || webAddress(typed) ? null : 'This is not an http or https address.'
}

const withoutSpelling = (address: string) => address.replace(/^https?:\/\/(www\.)?|\/?(#(?![/!]).*)?$/g, '')

/** Whatever the scheme, `www.`, a last slash and an anchor. */
export const isSameAddress = (one: string, other: string): boolean => withoutSpelling(one) === withoutSpelling(other)

export const isSameOrigin = (one: string, other: string): boolean => URL.parse(one)?.origin === URL.parse(other)?.origin
