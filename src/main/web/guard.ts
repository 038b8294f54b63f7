import { lookup } from 'node:dns/promises'
import { isIP, type LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import { ProblemError } from '../../shared/problem'
import { untilAborted } from './abort'

/** Gives every IP address of a name, or rejects. */
export type Resolve = (hostname: string) => Promise<string[]>

type AddressKind = 'public' | 'private' | 'forbidden'

const SHORT_LOOKUP_MS = 3000
/** Cloud metadata services that stand outside the link-local ranges. */
const METADATA_ADDRESSES = new Set([
  '100.100.100.200',
  '168.63.129.16',
  '192.0.0.192',
  'fd00:ec2::254',
  'fd00:ec2::23',
  'fd20:ce::254',
])
const IPV4_COMPATIBLE = ipaddr.parseCIDR('::/96')
const WELL_KNOWN_NAT64 = ipaddr.parseCIDR('64:ff9b::/96')

export const systemResolve: Resolve = async (hostname) =>
  (await lookup(hostname, { all: true })).map(({ address }) => address)

/** The IPv4 address that an IPv6 one is another spelling of, or a tunnel to. */
function embeddedIpv4(ip: ipaddr.IPv6): ipaddr.IPv4 | null {
  const range = ip.range()
  const bytes = ip.toByteArray()
  if (range === '6to4') return new ipaddr.IPv4(bytes.slice(2, 6))
  const endsInIpv4 = ['ipv4Mapped', 'rfc6145', 'rfc6052'].includes(range) || ip.match(IPV4_COMPATIBLE)
  return endsInIpv4 ? new ipaddr.IPv4(bytes.slice(12)) : null
}

export function kindOfAddress(address: string): AddressKind {
  const ip = ipaddr.parse(address.replace(/%.*/, ''))
  if (ip.range() === 'linkLocal' || METADATA_ADDRESSES.has(ip.toString())) return 'forbidden'
  const inner = ip instanceof ipaddr.IPv6 ? embeddedIpv4(ip) : null
  if (!inner) return ip.range() === 'unicast' ? 'public' : 'private'
  const innerKind = kindOfAddress(inner.toString())
  // A network's own NAT64 prefix may place the address elsewhere, so its last bytes prove nothing public.
  const isLocalNat64 = ip.range() === 'rfc6052' && !ip.match(WELL_KNOWN_NAT64)
  return isLocalNat64 && innerKind === 'public' ? 'private' : innerKind
}

function literalOf({ hostname }: URL): string | null {
  const bare = hostname.replace(/^\[|\]$/g, '')
  return isIP(bare) ? bare : null
}

export function isLoopback(url: URL): boolean {
  const literal = literalOf(url)
  return literal ? ipaddr.process(literal).range() === 'loopback' : url.hostname === 'localhost'
}

function checkAddresses(host: string, addresses: string[], allowsPrivate: boolean): void {
  const kinds = addresses.map(kindOfAddress)
  if (kinds.includes('forbidden')) {
    throw new ProblemError({
      code: 'private-address',
      message: `${host} is a link-local or cloud metadata address, which Feedwright never reaches.`,
      fix: "Use the site's ordinary address.",
    })
  }
  if (kinds.includes('private') && !allowsPrivate) {
    throw new ProblemError({
      code: 'private-address',
      message: `${host} is a private address, and not one that this source was set up to start at.`,
      fix: "If it is your own intranet, add an address on that host to the source's start addresses.",
    })
  }
}

/** Decides which addresses may be reached. Each check throws `private-address`. */
export class Guard {
  readonly #resolve: Resolve
  readonly #isLoopbackOnly: boolean

  constructor(resolve: Resolve, isLoopbackOnly: boolean) {
    this.#resolve = resolve
    this.#isLoopbackOnly = isLoopbackOnly
  }

  /** Checks what can be told from the address alone, with no lookup. */
  checkWritten(url: URL, allowsPrivate: boolean): void {
    if (this.#isLoopbackOnly && !isLoopback(url)) {
      throw new ProblemError({
        code: 'private-address',
        message: `${url.host} is not on this machine, and FEEDWRIGHT_LOOPBACK_ONLY is set.`,
        fix: 'Unset FEEDWRIGHT_LOOPBACK_ONLY to reach other hosts.',
      })
    }
    const literal = literalOf(url)
    if (literal) checkAddresses(url.host, [literal], allowsPrivate)
  }

  /** A proxy does its own lookup, so local DNS is the best evidence to be had, and its silence is no objection. */
  async checkProxied(url: URL, allowsPrivate: boolean): Promise<void> {
    checkAddresses(url.host, await this.#knownAddresses(url), allowsPrivate)
  }

  /** A socket's own lookup, so that the addresses checked are the very ones connected to. */
  lookup(allowsPrivate: boolean): LookupFunction {
    return (hostname, { all }, callback) => {
      this.#checkedAddresses(hostname, allowsPrivate).then(
        ([first, ...rest]) => {
          if (!all) return callback(null, first, isIP(first))
          const answers = [first, ...rest].map((address) => ({ address, family: isIP(address) }))
          callback(null, answers)
        },
        (error) => callback(error, []),
      )
    }
  }

  async kindOfHost(url: URL): Promise<'public' | 'private' | 'unknown'> {
    if (this.#isLoopbackOnly && !isLoopback(url)) return 'unknown'
    const addresses = await this.#knownAddresses(url)
    if (addresses.length === 0) return 'unknown'
    return addresses.every((address) => kindOfAddress(address) === 'public') ? 'public' : 'private'
  }

  async #checkedAddresses(hostname: string, allowsPrivate: boolean): Promise<[string, ...string[]]> {
    const [first, ...rest] = await this.#resolve(hostname)
    if (!first) throw Object.assign(new Error(`${hostname} has no address`), { code: 'ENOTFOUND' })
    checkAddresses(hostname, [first, ...rest], allowsPrivate)
    return [first, ...rest]
  }

  async #knownAddresses(url: URL): Promise<string[]> {
    const literal = literalOf(url)
    if (literal) return [literal]
    return untilAborted(this.#resolve(url.hostname), AbortSignal.timeout(SHORT_LOOKUP_MS)).catch(() => [])
  }
}
