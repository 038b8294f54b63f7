import type { View } from '../useView'
import type { Listing } from './useResults'

/** The chosen row wherever it now stands, or the one that took its place. A new search begins at its first. */
export function selectedIndexOf({ serial, hits }: Pick<Listing, 'serial' | 'hits'>, chosen: View['chosen']): number {
  if (chosen?.serial !== serial) return 0
  const index = hits.findIndex(({ id }) => id === chosen.id)
  return index >= 0 ? index : Math.min(chosen.index, hits.length - 1)
}
