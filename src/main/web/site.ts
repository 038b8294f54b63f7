import { getDomain } from 'tldts'

/** What pacing and crawling count as one site: a registrable domain, else the host with its port. */
export function siteOf(url: string | URL): string {
  const { hostname, host } = new URL(url)
  return getDomain(hostname, { allowPrivateDomains: true }) ?? host
}
