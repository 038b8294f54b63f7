import { getProxyForUrl } from 'proxy-from-env'
import { isWebAddress } from '../../shared/address'
import { ProblemError } from '../../shared/problem'
import { isLoopback } from './guard'
import { expandSecrets, expandSecretsInAddress } from './secrets'

const HTTPS_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY']

/** Secrets in the login are encoded; one that stands for the host, or for the whole address, is not. */
export function expandProxy(proxy: string, secrets: Record<string, string>): string {
  const hostStart = proxy.lastIndexOf('@') + 1
  return expandSecretsInAddress(proxy.slice(0, hostStart), secrets) + expandSecrets(proxy.slice(hostStart), secrets)
}

function proxyOfEnvironment(url: URL): string {
  if (isLoopback(url)) return ''
  const proxy = getProxyForUrl(url.href)
  // The library lends a bare `host:port` the target's scheme; those who write one mean plain HTTP, as curl does.
  const bare = proxy.replace(/^https:\/\//, '')
  return HTTPS_VARIABLES.some((name) => process.env[name] === bare) ? bare : proxy
}

/** Null unless it names an HTTP or SOCKS5 proxy. */
export function proxyAddressOf(address: string): URL | null {
  const proxy = URL.parse(address.includes('://') ? address.replace(/^socks5?h?:/i, 'socks5:') : `http://${address}`)
  return proxy?.hostname && (isWebAddress(proxy) || proxy.protocol === 'socks5:') ? proxy : null
}

/** The proxy that a request to `url` goes through, or null to go direct. */
export function proxyFor(url: URL, setting: string | false | null): URL | null {
  const address = setting ?? proxyOfEnvironment(url)
  if (!address) return null
  const proxy = proxyAddressOf(address)
  if (proxy) return proxy
  throw new ProblemError({
    code: 'proxy',
    message: `The proxy that ${setting ? 'this source' : 'the environment'} names is not an HTTP or SOCKS5 address.`,
    fix: 'Write it as http://host:port, https://host:port or socks5://host:port.',
  })
}
