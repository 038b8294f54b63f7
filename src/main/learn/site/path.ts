import { groupBy } from '../../../shared/group-by'
import { maskOf } from '../../../shared/mask'
import type { Configurator } from '../../../shared/source/types'
import { bestOf } from '../records/counts'
import type { SitePage } from './walk'

/** A step more costs a scan many requests, so it must reach this many times as many pages. */
const STEP_COST = 8

/** The pages between the start and this one, from the top down. */
function wayTo(page: SitePage): SitePage[] {
  const way: SitePage[] = []
  for (let at = page.parent; at?.parent; at = at.parent) way.unshift(at)
  return way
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
  const best = bestOf(byGroups, (same) => {
    const [way = []] = same
    return way.some((page) => groupOf(page) === own) ? 0 : same.length / STEP_COST ** way.length
  })
  if (!best) return [start.url]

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
  const steps = [...masks, mask].flatMap((links) => (links === null ? [] : { links }))
  return steps.length > masks.length ? [start.url, ...steps] : null
}
