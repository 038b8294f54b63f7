import { groupBy } from '../../shared/group-by'
import type { GroupKind, MapPage, PageGroup, SiteMap } from '../../shared/site-map'
import { shortAddress } from '../common/format'

export const KIND_LABELS: Record<GroupKind, string> = { listing: 'Listings', article: 'Articles', other: 'Other pages' }

export interface PlacedGroup extends PageGroup {
  /** Its addresses at a glance, such as `/section/*`. */
  name: string
  /** How many links lead from the start page to its median page; 0 for the start page's group. */
  depth: number
  /** The group that this page was found from. */
  parentId: number | null
}

function depthsOf(tree: MapPage[]): number[] {
  const depths: number[] = []
  for (const { parent } of tree) depths.push(parent === null ? 0 : (depths[parent] ?? 0) + 1)
  return depths
}

function partName(parts: string[]): string {
  const [first = '', ...others] = new Set(parts)
  if (others.length === 0) return first
  if (parts.every((part) => /^\d+$/.test(part))) return 'N'.repeat(first.length)
  const areSections = others.length === 1 && parts.length > 3 && parts.every((part) => /^\p{L}+$/u.test(part))
  return areSections ? `(${first}|${others.join()})` : '*'
}

/** What the addresses have in common, with N for the digits and a star for the words that differ. */
export function nameOf(addresses: string[], start: string): string {
  const split = addresses.map((address) => shortAddress(address, start).split(/(?=[/?])|(?<=[/?=])/))
  const shortest = split.reduce((best, parts) => (parts.length < best.length ? parts : best), split[0] ?? [])
  const shared = shortest.map((_, at) => partName(split.map((parts) => parts[at] ?? ''))).join('')
  const goesOn = split.some((parts) => parts.length > shortest.length)
  return (goesOn ? `${shared}*` : shared).replace(/\*+/g, '*')
}

export function placedGroups({ start, tree, groups }: SiteMap): PlacedGroup[] {
  const depths = depthsOf(tree)
  const membersOf = groupBy(tree.entries(), ([, { group }]) => group)
  return groups.map((group) => {
    const members = membersOf.get(group.id) ?? []
    // The tree is breadth first, so its pages are in the order of their depths.
    const [at = 0, typical] = members[tree[0]?.group === group.id ? 0 : Math.floor((members.length - 1) / 2)] ?? []
    const addresses = members.map(([, { url }]) => url)
    const parentId = tree[typical?.parent ?? -1]?.group ?? null
    return { ...group, name: nameOf(addresses, start), depth: depths[at] ?? 0, parentId }
  })
}
