import type { TagEntry } from '../../../shared/api'
import { maskOf, maskTest } from '../../../shared/mask'

export interface Proposal {
  mask: string
  /** The page's addresses that it takes. */
  taken: ReadonlySet<string>
}

const addressesOf = (links: TagEntry[]) => new Set(links.flatMap(({ url }) => url ?? []))

/** The mask for the selected links of a page. Null where no one mask covers them. */
export function proposalFor(selected: TagEntry[], links: TagEntry[]): Proposal | null {
  // A few headlines stand for their whole list, so its other links are not among those to keep out.
  const selectors = new Set(selected.map(({ selector }) => selector))
  const alike = addressesOf(links.filter(({ selector }) => selectors.has(selector)))
  const all = [...addressesOf(links)]
  const others = all.filter((url) => !alike.has(url))
  const mask = maskOf([...addressesOf(selected)], others)
  return mask === null ? null : { mask, taken: new Set(all.filter(maskTest(mask))) }
}
