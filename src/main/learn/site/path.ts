import { bestOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { maskOf } from '../../../shared/mask'
import type { Configurator } from '../../../shared/source/types'
import type { SitePage } from './walk'

/** A step more costs a scan many requests, so it must reach this many times as many pages. */
const STEP_COST = 8
/** A site's few sections are worth their step for less, provided that they hold what the start page shows too. */
const SECTIONS = { most: 12, leastGain: 1.5, leastShare: 0.9 }

/** The pages between the start and this one, from the top down. */
function wayTo(page: SitePage): SitePage[] {
  const way: SitePage[] = []
  for (let at = page.parent; at?.parent; at = at.parent) way.unshift(at)
  return way
}

function linkedFrom(pages: SitePage[], members: Set<SitePage>): Set<SitePage> {
  return new Set(pages.flatMap(({ links }) => links.flatMap(({ to }) => (members.has(to) ? to : []))))
}

/** The ways through sections, one step from the start, if those reach clearly more than the start page does. */
function throughSections(
  start: SitePage,
  members: Set<SitePage>,
  candidates: SitePage[][][],
): SitePage[][] | undefined {
  const direct = [...linkedFrom([start], members)]
  const reaches = candidates.flatMap((ways) => {
    const sections = [...new Set(ways.flat())]
    const reached = linkedFrom(sections, members)
    const holdsDirect = direct.filter((page) => reached.has(page)).length >= direct.length * SECTIONS.leastShare
    const isWorthIt = sections.length <= SECTIONS.most && reached.size >= direct.length * SECTIONS.leastGain
    return ways[0]?.length === 1 && !members.has(sections[0] ?? start) && holdsDirect && isWorthIt
      ? { ways, count: reached.size }
      : []
  })
  return bestOf(reaches, ({ count }) => count)?.ways
}

/** The steps from the start page to a group's pages, by the shortest way through other groups that reaches many. */
export function pathOfGroup(
  start: SitePage,
  { members, mask }: { members: SitePage[]; mask: string | null },
  groupOf: (page: SitePage) => number | undefined,
): Configurator['path'] | null {
  const own = groupOf(members[0] ?? start)
  const ways = members.filter((page) => page !== start).map(wayTo)
  // A way through the group itself, such as page 2 of a listing, is of use only if there is no other.
  const byGroups = [...groupBy(ways, (way) => way.map(groupOf).join()).values()]
  const shortest = bestOf(byGroups, (same) => {
    const [way = []] = same
    return way.some((page) => groupOf(page) === own) ? 0 : same.length / STEP_COST ** way.length
  })
  if (!shortest) return [start.url]
  const best = (shortest[0]?.length === 0 && throughSections(start, new Set(members), byGroups)) || shortest

  const masks: (string | null)[] = []
  let reached = [start]
  for (const depth of best[0]?.keys() ?? []) {
    const wanted = [...new Set(best.flatMap((way) => way[depth] ?? []))]
    const [group] = wanted.map(groupOf)
    const others = reached.flatMap(({ links }) => links.flatMap(({ to }) => (groupOf(to) === group ? [] : to.url)))
    masks.push(
      maskOf(
        wanted.map(({ url }) => url),
        others,
      ),
    )
    reached = wanted
  }
  const paging =
    reached.some(({ look }) => look?.declaresNext) && !reached.some((page) => groupOf(page) === own)
      ? { next: '[rel~=next]' }
      : {}
  const steps = [...masks, mask].flatMap((links, at) =>
    links === null ? [] : { links, ...(at === masks.length && paging) },
  )
  return steps.length > masks.length ? [start.url, ...steps] : null
}
