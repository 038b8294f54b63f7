import { groupBy } from '../../../shared/group-by'
import { maskOf } from '../../../shared/mask'
import type { GroupKind, GroupLink, MapPage, PageGroup, SiteMap } from '../../../shared/site-map'
import { mean, shareOf } from '../records/counts'
import { clusterPages } from './cluster'
import { pathOfGroup } from './path'
import { linkedPages, type Site, type SitePage } from './walk'

const KINDS: GroupKind[] = ['article', 'listing', 'other']
const MOST_SAMPLES = 5
const MOST_GROUPS = 100
/** A mask is kept clear of this many addresses from each other group. */
const OTHERS_A_GROUP = 30
const LEAST_RECORDS = 2

const isRead = ({ look }: SitePage) => look !== undefined

function kindOf(members: SitePage[], listed: Set<SitePage>): GroupKind {
  const read = members.filter(isRead)
  const listedShare = shareOf(members, (page) => listed.has(page))
  if (read.length === 0) return listedShare >= 0.5 && members.length > 1 ? 'article' : 'other'
  const likeness = mean(read.map(({ look }) => look?.articleLikeness ?? 0))
  const listingShare = shareOf(read, ({ links }) => links.filter(({ isRecord }) => isRecord).length >= LEAST_RECORDS)
  if (listingShare >= 0.5 && likeness < 0.5) return 'listing'
  // "About us" reads like an article too, but it is neither dated nor in any list.
  const isNews = Math.max(
    listedShare,
    shareOf(read, ({ look }) => look?.isDated),
  )
  return likeness + isNews >= 1 && isNews >= 0.3 ? 'article' : 'other'
}

function interLinkDegreeOf(members: SitePage[]): number {
  const read = new Set(members.filter(isRead))
  const edges = [...read].reduce((count, { links }) => count + links.filter(({ to }) => read.has(to)).length, 0)
  return read.size < 2 ? 0 : edges / (read.size * (read.size - 1))
}

function linksBetween(pages: SitePage[], groupOf: (page: SitePage) => number | undefined): GroupLink[] {
  const links = pages.flatMap((page) =>
    page.links.flatMap((link) => {
      const [from, to] = [groupOf(page), groupOf(link.to)]
      return link.pruning || from === undefined || to === undefined || from === to ? [] : { from, to }
    }),
  )
  const counted = groupBy(links, ({ from, to }) => `${from} ${to}`).values()
  return [...counted].flatMap((same) => same.slice(0, 1).map((link) => ({ ...link, count: same.length })))
}

/** Beyond the largest, the many small groups of a sprawling site become one. */
function clustersOf(pages: SitePage[]): SitePage[][] {
  const clusters = clusterPages(pages).sort((a, b) => b.length - a.length)
  const order = new Map(pages.map((page, at) => [page, at]))
  const kept =
    clusters.length > MOST_GROUPS
      ? [...clusters.slice(0, MOST_GROUPS - 1), clusters.slice(MOST_GROUPS - 1).flat()]
      : clusters
  return kept.map((members) => members.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)))
}

/** The map of a walked site. Its groups have no templates yet, as those need the pages themselves. */
export function mapOf(site: Site): SiteMap {
  const pages = linkedPages(site)
  const [start] = pages
  if (!start) throw new Error('A walk always has its start page.')
  const listings = pages.filter(({ look }) => look && look.articleLikeness < 0.5)
  const listed = new Set(listings.flatMap(({ links }) => links.flatMap(({ to, isRecord }) => (isRecord ? to : []))))
  const clusters = clustersOf(pages.filter(({ problem }) => !problem))
    .map((members) => ({ members, kind: kindOf(members, listed) }))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
  const ids = new Map(clusters.flatMap(({ members }, id) => members.map((page) => [page, id])))
  const groupOf = (page: SitePage) => ids.get(page)
  const urlsOf = (members: SitePage[]) => members.map(({ url }) => url)

  const groups = clusters.map(({ members, kind }, id): PageGroup => {
    // Articles are not kept out of each other's masks, as only their slugs could tell them apart.
    const others = clusters.flatMap((other, at) =>
      at === id || (kind === 'article' && other.kind === kind) ? [] : other.members.slice(0, OTHERS_A_GROUP),
    )
    const mask = maskOf(urlsOf(members), urlsOf(others))
    const read = members.filter(isRead)
    return {
      id,
      kind,
      mask,
      size: members.length,
      readCount: read.length,
      interLinkDegree: interLinkDegreeOf(members),
      samples: [...new Set([...read, ...members])].slice(0, MOST_SAMPLES).map(({ url, title }) => ({ url, title })),
      path: pathOfGroup(start, { members, mask }, groupOf),
      structure: {},
      template: [],
    }
  })

  const tree = pages.map((page, at): MapPage => {
    const { url, title, look, problem } = page
    const state = look ? 'read' : problem ? 'failed' : 'seen'
    const place = { parent: site.pages[at]?.parent ?? null, group: groupOf(page) ?? null }
    return { url, title, state, ...place, ...(problem && { problem }) }
  })
  return { start: start.url, tree, groups, links: linksBetween(pages, groupOf), pruned: site.pruned, problems: [] }
}
