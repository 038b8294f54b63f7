import { typedAddress } from '../../shared/address'

/** Nothing while the text may still be the beginning of an address. */
export function addressError(typed: string): string | null {
  const isUnfinished = ['https://', 'http://'].some((scheme) => scheme.startsWith(typed.trim()))
  return isUnfinished || typedAddress(typed) ? null : 'This is not an http or https address.'
}

const withoutSpelling = (address: string) => address.replace(/^https?:\/\/(www\.)?|\/?(#(?![/!]).*)?$/g, '')

/** Whatever the scheme, `www.`, a last slash and an anchor. */
export const isSameAddress = (one: string, other: string): boolean => withoutSpelling(one) === withoutSpelling(other)

export const isSameOrigin = (one: string, other: string): boolean => URL.parse(one)?.origin === URL.parse(other)?.origin
