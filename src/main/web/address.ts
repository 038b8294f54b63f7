import { unescape as percentDecode } from 'node:querystring'
import { isWebAddress } from '../../shared/address'
import { ProblemError } from '../../shared/problem'

/** Works on text that is no valid address too, since that is what a problem has to quote. */
export const withoutLogin = (address: string): string => address.replace(/^([^/?#]*\/\/)?[^/]*@/, '$1')

export function webAddress(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href)
  if (url?.hostname.includes('${')) {
    throw new ProblemError({
      code: 'not-a-web-address',
      message: 'A secret cannot stand in the host of an address.',
      fix: 'Write the host out, and keep secrets to the path, the query and the headers.',
    })
  }
  if (url && isWebAddress(url)) return url
  const quoted = `"${withoutLogin(address)}"`
  throw new ProblemError({
    code: 'not-a-web-address',
    message: base ? `The page redirects to ${quoted}, which is not a web address.` : `${quoted} is not a web address.`,
    fix: 'Use an address that begins with http:// or https://.',
  })
}

export function loginOf({ username, password }: URL): { username: string; password: string } | null {
  return username || password ? { username: percentDecode(username), password: percentDecode(password) } : null
}

/** The `user:password@` of an address, as the value of an authorization header. */
export function basicAuthOf(url: URL): string | undefined {
  const login = loginOf(url)
  return login ? `Basic ${Buffer.from(`${login.username}:${login.password}`).toString('base64')}` : undefined
}

/** What a server sees of an address: no login and no fragment. */
export const resourceOf = (url: URL): string => url.origin + url.pathname + url.search
