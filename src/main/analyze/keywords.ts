import type { Mentions } from './mentions'
import type { TermCounts } from './term-counts'
import { heaviestOf, type Terms } from './terms'

export const STOP_WORD_PRIOR = 0.75
/** What is expected of a word counts as much as so many items. */
const PRIOR_ITEMS = 60
/** A listed stop word is a term only once the archive has shown that no more than this share of items have it. */
const RARE_SHARE = 0.05

/** Weighs an item's terms by how much it dwells on each and how few items of its language have it. */
export function weigh({ ids, strengths, priors }: Mentions, counts: TermCounts): Terms {
  const weights = new Float32Array(ids.length)
  for (let at = 0; at < ids.length; at++) {
    const prior = priors[at] ?? 0
    const share = (counts.of(ids[at] ?? 0) + PRIOR_ITEMS * prior) / (counts.items + PRIOR_ITEMS)
    if (prior < STOP_WORD_PRIOR || share < RARE_SHARE) weights[at] = -Math.log(share) * (strengths[at] ?? 0)
  }
  return heaviestOf(ids, weights)
}
