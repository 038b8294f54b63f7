import type { Stage } from '../../../shared/api'
import { type Source, startsOf } from '../../../shared/source/types'
import { isSameAddress } from '../../common/address'
import { type Position, targetDepth } from './aims'

export interface Standing extends Position {
  /** False where the path is not known to reach the page, and its place is a guess from the address. */
  isReached: boolean
}

type Sampled = Pick<Stage, 'configurator' | 'depth' | 'samples'>

const hostOf = (address: string) => URL.parse(address)?.host.replace(/^www\./, '')
const foldersOf = (address: string) => URL.parse(address)?.pathname.split('/').filter(Boolean) ?? []

/** 0 for another site. An address of the same length counts for more than any shared folders. */
function likeness(one: string, other: string): number {
  if (hostOf(one) !== hostOf(other)) return 0
  const [own, others] = [foldersOf(one), foldersOf(other)]
  const shared = own.filter((folder, at) => folder === others[at]).length
  return 1 + (own.length === others.length ? 1 : 0) + shared / (own.length + 1)
}

/**
 * Where a page stands in a source, given the addresses that it is known by. Null for a page of another site.
 * The configurator `preferred` wins a tie.
 */
export function standingOf(addresses: string[], source: Source, tried: Sampled[], preferred: number): Standing | null {
  const starts = source.configurators.map((each, configurator) => ({ configurator, depth: 0, samples: startsOf(each) }))
  const stages = [...starts, ...tried]
    // The samples may be those of an earlier text.
    .filter(({ configurator, depth }) => configurator < starts.length && depth <= targetDepth(source, configurator))
    .sort((a, b) => Number(b.configurator === preferred) - Number(a.configurator === preferred))
  const reached = stages.find(({ samples }) =>
    samples.some((each) => addresses.some((own) => isSameAddress(own, each))),
  )
  if (reached) return { configurator: reached.configurator, depth: reached.depth, isReached: true }

  const scored = stages.map(({ configurator, depth, samples }) => {
    const score = Math.max(0, ...samples.flatMap((each) => addresses.map((own) => likeness(own, each))))
    return { configurator, depth, score }
  })
  const [best] = scored.sort((a, b) => b.score - a.score || b.depth - a.depth)
  if (!best || best.score === 0) return null
  // A page that is like none of the samples is most often a further target.
  const depth = best.score > 2 ? best.depth : targetDepth(source, best.configurator)
  return { configurator: best.configurator, depth, isReached: false }
}
