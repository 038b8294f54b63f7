import { isIPv6 } from 'node:net'
import { isWebAddress } from '../../shared/address'
import { wrongInput } from '../../shared/problem'
import { isLoopback } from '../web/guard'

const MAKE_TOKEN = 'Put one in FEEDWRIGHT_TOKEN, such as what “openssl rand -hex 32” prints.'
/** What a header can carry, and too long to be guessed. */
const SOUND_TOKEN = /^[!-~]{16,}$/

/** Who can reach a server, and what lets them in. */
export interface Exposure {
  host: string
  /** Where people reach it, if that is by a name or through a proxy. */
  publicOrigin?: string
  /** The operator's own, beside the one that is made at each launch. */
  token?: string
}

export const hostInUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host)

function isBeyondMachine(address: string): boolean {
  const url = URL.parse(address)
  return !url || !isLoopback(url)
}

function originOf(address: string): string {
  const url = URL.parse(address)
  if (url && isWebAddress(url) && url.href === `${url.origin}/`) return url.origin
  throw wrongInput(
    'wrong-url',
    '--url takes a scheme and a host, with no path or login.',
    'Give Feedwright a host name of its own, as in --url https://feeds.example.org.',
  )
}

/** A token that is made at launch is printed, and so ends up in logs: only this machine may be asked to trust that. */
export function readExposure(host: string, url: string | undefined, givenToken: string | undefined): Exposure {
  const token = givenToken?.trim() || undefined
  const publicOrigin = url === undefined ? undefined : originOf(url)
  if (token && !SOUND_TOKEN.test(token))
    throw wrongInput('weak-token', 'A token needs 16 or more ASCII characters, and no spaces.', MAKE_TOKEN)
  const isExposed = [`http://${hostInUrl(host)}`, publicOrigin].some((each) => each && isBeyondMachine(each))
  if (token || !isExposed) return { host, publicOrigin, token }
  throw wrongInput(
    'no-token',
    `Other machines could reach the workbench at ${publicOrigin ?? (host || 'every address')}, so it needs a token of your own.`,
    MAKE_TOKEN,
  )
}
