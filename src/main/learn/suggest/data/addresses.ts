import { decoded } from '../../../extract/address'

const MOMENT = /(?:19|20)\d\d[-/]?[01]\d[-/]?[0-3]\d|\d{10}/
const TOKEN = /^(?=.*\d)(?=.*[a-z])[\w-]{12,}$|^[\w-]{32,}$/i

/** An address with a moment in it would give the same items for ever, and one with a token or a build would soon fail. */
export function isLastingAddress(address: string): boolean {
  const { pathname, search } = new URL(address)
  const written = decoded(pathname + search)
  return !MOMENT.test(written) && !written.split(/[/?&=.]/).some((part) => TOKEN.test(part))
}
