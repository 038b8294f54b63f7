import { commonest, mean, shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { maskOf } from '../../../shared/mask'
import type { GroupKind, GroupLink, MapPage, PageGroup, SiteMap } from '../../../shared/site-map'
import { clusterPages } from './cluster'
import { pathOfGroup } from './path'
import { linkedPages, type Site, type SitePage } from './walk'

interface Cluster {
  members: SitePage[]
  kind: GroupKind
}

const KINDS: GroupKind[] = ['article', 'listing', 'other']
const MOST_SAMPLES = 5
const MOST_GROUPS = 100
/** A mask is kept clear of this many addresses from each other group. */
const OTHERS_A_GROUP = 30
const LEAST_RECORDS = 2
const LEAST_LISTED_SHARE = 0.3

const isRead = ({ look }: SitePage) => look !== undefined

const headlinesOn = ({ links }: SitePage) =>
  links.flatMap(({ to, isRecord, pruning }) => (isRecord && pruning !== 'upward' ? to : []))

function kindOf(members: SitePage[], listed: Set<SitePage>): GroupKind {
  const [read, own] = [members.filter(isRead), new Set(members)]
  const listedShare = shareOf(members, (page) => listed.has(page))
  if (read.length === 0) return listedShare >= 0.5 && members.length > 1 ? 'article' : 'other'
  const likeness = mean(read.map(({ look }) => look?.articleLikeness ?? 0))
  const mostList = (least: number, counts: (page: SitePage) => boolean) =>
    shareOf(read, (page) => headlinesOn(page).filter(counts).length >= least) >= 0.5
  if (likeness < 0.5 && mostList(LEAST_RECORDS, () => true)) return 'listing'
  // A blog's index prints whole posts and so reads like one, but its headlines lead to them and none leads to it.
  const isPost = (page: SitePage) => !own.has(page) && (page.look?.articleLikeness ?? 1) >= 0.5
  if (listedShare < LEAST_LISTED_SHARE && mostList(1, isPost)) return 'listing'
  // "About us" reads like an article too, but it is neither dated nor in any list.
  const datedShare = members.length > 1 ? shareOf(read, ({ look }) => look?.isDated) : 0
  const newsShare = Math.max(listedShare, datedShare)
  return likeness + newsShare >= 1 && newsShare >= LEAST_LISTED_SHARE ? 'article' : 'other'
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

/** Articles in one folder or under dates are one group, whatever their writers put in them. Flat ones may not be. */
function familyOf({ members, kind }: Cluster): string | SitePage[] {
  const skeleton = commonest(members.map((page) => page.skeleton)) ?? ''
  return kind === 'article' && skeleton.split('/').length > 2 ? skeleton : members
}

function clustersOf(pages: SitePage[]): Cluster[] {
  const listed = new Set(pages.flatMap(headlinesOn))
  const judged = (members: SitePage[]): Cluster => ({ members, kind: kindOf(members, listed) })
  const found = clusterPages(pages.filter(({ problem }) => !problem)).map(judged)
  const families = [...groupBy(found, familyOf).values()].map((family) => family.flatMap(({ members }) => members))
  families.sort((a, b) => b.length - a.length)
  // Beyond the largest, the many small groups of a sprawling site become one.
  if (families.length > MOST_GROUPS) families.push(families.splice(MOST_GROUPS - 1).flat())
  const places = new Map(pages.map((page, at) => [page, at]))
  return families
    .map((members) => judged(members.sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0))))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
}

/** The map of a walked site. Its groups have no templates yet, as those need the pages themselves. */
export function mapOf(site: Site): SiteMap {
  const pages = linkedPages(site)
  const [start] = pages
  if (!start) throw new Error('A walk always has its start page.')
  const clusters = clustersOf(pages)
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
