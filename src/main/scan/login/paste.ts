import { LIMITS } from '../../../shared/limits'
import { addressesOf, type Source } from '../../../shared/source/types'
import type { Store } from '../../store/store'
import { ownCookies, tooManyCookies, wrongCookies } from '../../web/pasted/cookies'
import { readPasted } from '../../web/pasted/forms'
import { Keyring, tryLoginAgain } from './keyring'

/** Puts the cookies in a text in the place of a source's own. Gives how many names were kept, and how many were not. */
export function pasteCookies(store: Store, id: string, source: Source, text: string): { kept: number; left: number } {
  if (text.length > LIMITS.pastedCookieBytes) throw tooManyCookies()
  const { cookies, url = '' } = readPasted(text)
  if (cookies.length === 0) {
    throw wrongCookies(
      /^\s*[[{]/.test(text) ? 'The JSON is damaged, or holds no cookie.' : 'No cookie was found in the text.',
      'Give a Cookie header, a logged-in page’s “Copy as cURL”, a cookies.txt file, a cookie extension’s JSON or the rows of the browser’s cookie table.',
    )
  }
  const addresses = addressesOf(source).map((address) => new URL(address))
  const own = ownCookies(cookies, addresses, URL.parse(url) ?? undefined)
  new Keyring(store, id, source).replace(own)
  tryLoginAgain(store, id, source)
  const kept = Math.min(own.length, cookies.length)
  return { kept, left: cookies.length - kept }
}

export function clearCookies(store: Store, id: string, source: Source): void {
  new Keyring(store, id, source).replace([])
}
