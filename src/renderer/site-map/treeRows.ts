import { groupBy } from '../../shared/group-by'
import type { MapPage } from '../../shared/site-map'

export interface TreeRow {
  /** Its place in the tree. */
  at: number
  page: MapPage
  depth: number
  childCount: number
}

/** Each page followed by those that were found on it, less the children of folded pages. */
export function treeRows(tree: MapPage[], folded: ReadonlySet<number>): TreeRow[] {
  const childrenOf = groupBy(tree.entries(), ([, { parent }]) => parent)
  const rows: TreeRow[] = []
  function addChildren(parent: number | null, depth: number): void {
    for (const [at, page] of childrenOf.get(parent) ?? []) {
      rows.push({ at, page, depth, childCount: childrenOf.get(at)?.length ?? 0 })
      if (!folded.has(at)) addChildren(at, depth + 1)
    }
  }
  addChildren(null, 0)
  return rows
}
