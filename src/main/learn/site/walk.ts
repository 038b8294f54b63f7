import type { Problem } from '../../../shared/problem'
import type { Pruning } from '../../../shared/site-map'
import { addressKey } from '../../extract/address'
import { siteOf } from '../../web/site'
import type { Outline, OutlineLink } from './outline'
import { isUpward, pruningOf } from './pruning'
import { skeletonOf } from './skeleton'

export interface SiteLink {
  to: SitePage
  isRecord: boolean
  /** Set where the link is no part of the site's shape. */
  pruning: Extract<Pruning, 'upward' | 'navigation'> | null
}

export interface SitePage {
  /** As the site links to it, which is what a mask must match. */
  url: string
  title: string
  skeleton: string
  parent: SitePage | null
  depth: number
  links: SiteLink[]
  /** Only for a page that was read. */
  look?: Pick<Outline, 'tagPaths' | 'articleLikeness' | 'isDated' | 'declaresNext'>
  problem?: Problem
}

/** A walked site as it travels between threads: links go by place, as copying a web of objects overflows the stack. */
export interface Site {
  /** Breadth first, from the start page. */
  pages: (Omit<SitePage, 'parent' | 'links'> & {
    parent: number | null
    links: (Omit<SiteLink, 'to'> & { to: number })[]
  })[]
  pruned: Record<Pruning, number>
}

interface Queue {
  waiting: SitePage[]
  takenCount: number
}

const MOST_ADDRESSES = 20_000
/** "Next month" has no end, so pages that differ only in numbers may lead from one to the next this many times. */
const MOST_CHAIN = 10
/** Past this share of the limit, addresses of one shape wait until no others do. */
const FAIR_SHARE = 0.25
/** A link on more than this share of the pages is navigation, however it is marked up. */
const SITE_WIDE_SHARE = 0.6
const LEAST_PAGES_FOR_SITE_WIDE = 6

const keyOf = (url: string) => addressKey(url).replace(/\/index\.(?:html?|php)$/, '')
const withoutNumbers = (url: string) => url.replace(/\d+/g, '0')

function isAtEndOfChain(from: SitePage, url: string): boolean {
  let length = 0
  for (let at: SitePage | null = from; at && withoutNumbers(at.url) === withoutNumbers(url); at = at.parent) length++
  return length >= MOST_CHAIN
}

function isAncestor(page: SitePage, of: SitePage): boolean {
  let at: SitePage | null = of
  while (at && at.depth > page.depth) at = at.parent
  return at === page
}

/** A breadth-first walk of one site. It says which page it wants next, and is told what came of it. */
export class SiteWalk {
  private readonly pages: SitePage[] = []
  private readonly byKey = new Map<string, SitePage>()
  private readonly queues = new Map<string, Queue>()
  /** Addresses that turned out to be another page of the site, or no page of it. */
  private readonly moved = new Map<SitePage, SitePage | null>()
  private readonly pruned = { 'not-http': 0, 'other-site': 0, media: 0, action: 0, trap: 0, upward: 0, navigation: 0 }
  private site: string
  private takenCount = 0

  constructor(
    start: string,
    private readonly mostPages: number,
  ) {
    this.site = siteOf(start)
    this.add(start, '', null)
  }

  /** How many pages the walk will ask for, as far as it knows by now. */
  get expectedCount(): number {
    return Math.min(this.pages.length, this.mostPages)
  }

  /** The shallowest page that waits; among those, one of the shape of address least read so far. */
  next(): SitePage | undefined {
    if (this.takenCount >= this.mostPages) return undefined
    let best: { queue: Queue; page: SitePage; rank: number } | undefined
    for (const queue of this.queues.values()) {
      const page = queue.waiting[queue.takenCount]
      if (!page) continue
      const level = page.depth + (queue.takenCount >= FAIR_SHARE * this.mostPages ? this.mostPages : 0)
      const rank = level * this.mostPages + queue.takenCount
      if (!best || rank < best.rank) best = { queue, page, rank }
    }
    if (!best) return undefined
    best.queue.takenCount++
    this.takenCount++
    return best.page
  }

  read(
    page: SitePage,
    { url, title, links, notHttpCount, tagPaths, articleLikeness, isDated, declaresNext }: Outline,
  ): void {
    if (page.parent === null) {
      this.site = siteOf(url)
      Object.assign(page, { url, skeleton: skeletonOf(url) })
    } else if (siteOf(url) !== this.site) {
      this.dropped(page, 'other-site')
      return
    }
    const twin = this.byKey.get(keyOf(url))
    if (twin && twin !== page && (twin.look || twin.depth < page.depth)) {
      this.moved.set(page, twin)
      return
    }
    if (twin && twin !== page) this.moved.set(twin, page)
    this.moved.delete(page)
    this.byKey.set(keyOf(url), page)
    Object.assign(page, { title: title || page.title, look: { tagPaths, articleLikeness, isDated, declaresNext } })
    this.pruned['not-http'] += notHttpCount
    page.links = links.flatMap((link) => this.follow(page, url, link) ?? [])
  }

  failed(page: SitePage, problem: Problem): void {
    page.problem = problem
  }

  /** For an address that proved to be no page of this site. */
  dropped(page: SitePage, reason: Pruning): void {
    this.moved.set(page, null)
    this.pruned[reason]++
  }

  private add(url: string, title: string, parent: SitePage | null): SitePage {
    const page = { url, title, skeleton: skeletonOf(url), parent, depth: parent ? parent.depth + 1 : 0, links: [] }
    const queue = this.queues.get(page.skeleton) ?? { waiting: [], takenCount: 0 }
    queue.waiting.push(page)
    this.queues.set(page.skeleton, queue)
    this.pages.push(page)
    this.byKey.set(keyOf(url), page)
    return page
  }

  private follow(from: SitePage, fromUrl: string, { url, words, isInMenu, isRecord }: OutlineLink): SiteLink | null {
    const known = this.byKey.get(keyOf(url))
    if (known) {
      const leadsUp = isAncestor(known, from) || isUpward(fromUrl, url)
      return { to: known, isRecord, pruning: leadsUp ? 'upward' : isInMenu ? 'navigation' : null }
    }
    const pruning =
      pruningOf(url, words, this.site) ??
      (isUpward(fromUrl, url) ? 'upward' : isAtEndOfChain(from, url) ? 'trap' : null)
    if (pruning) this.pruned[pruning]++
    // A menu's link counts where it is first seen, or a site's sections would never be reached.
    if (pruning || this.pages.length >= MOST_ADDRESSES) return null
    return { to: this.add(url, words, from), isRecord, pruning: null }
  }

  /** The site as walked so far, with redirects folded into their targets. */
  finish(): Site {
    const pages = this.pages.filter((page) => !this.moved.has(page))
    const read = pages.filter(({ look }) => look)
    const inCounts = new Map<SitePage, number>()
    for (const page of read) {
      const links = new Map<SitePage, SiteLink>()
      for (const link of page.links) {
        const to = this.moved.has(link.to) ? this.moved.get(link.to) : link.to
        if (!to || to === page || this.moved.has(to) || (links.has(to) && !link.isRecord)) continue
        links.set(to, { ...link, to })
      }
      page.links = [...links.values()]
      for (const to of links.keys()) inCounts.set(to, (inCounts.get(to) ?? 0) + 1)
    }
    const pruned = { ...this.pruned }
    const mostInLinks = Math.max(LEAST_PAGES_FOR_SITE_WIDE, SITE_WIDE_SHARE * read.length)
    for (const page of read) {
      for (const link of page.links) {
        const isSiteWide = (inCounts.get(link.to) ?? 0) > mostInLinks && link.to.parent !== page && !link.isRecord
        if (isSiteWide) link.pruning ??= 'navigation'
        if (link.pruning) pruned[link.pruning]++
      }
    }
    const places = new Map(pages.sort((a, b) => a.depth - b.depth).map((page, at) => [page, at]))
    const placeOf = (page: SitePage) => places.get(page) ?? 0
    const flat = pages.map((page) => ({
      ...page,
      parent: page.parent && placeOf(page.parent),
      links: page.links.map((link) => ({ ...link, to: placeOf(link.to) })),
    }))
    return { pages: flat, pruned }
  }
}

export function linkedPages(site: Site): SitePage[] {
  const pages = site.pages.map((page): SitePage => ({ ...page, parent: null, links: [] }))
  for (const [at, page] of pages.entries()) {
    const { parent = null, links = [] } = site.pages[at] ?? {}
    page.parent = pages[parent ?? -1] ?? null
    page.links = links.map((link) => ({ ...link, to: pages[link.to] ?? page }))
  }
  return pages
}
