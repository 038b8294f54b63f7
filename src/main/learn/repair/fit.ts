import { shareOf } from '../../../shared/counts'
import { DAY_AND_HALF_MS } from './agreement'
import { type Known, namesakeTest } from './known'

/** An entry of a list: its rank among the known items if it is one, and its date if the list tells. */
export interface Entry {
  url: string
  rank?: number
  dateMs?: number
  /** The source seems to have taken it before, though it is no one known item: its page failed, or its title is shared. */
  wasTried?: boolean
}

/** How a list on today's site stands to the archive. */
export interface Fit {
  knownCount: number
  /** Entries from a time that the source covered, which it never took. */
  foreign: string[]
  /** So many of them that the list has a wider scope than the source. */
  isWider: boolean
  /** It skips recent items and has older ones, as a "most read" box does. */
  isGappy: boolean
  /** It opens with a known item, and has not the newest. */
  lacksNewest: boolean
}

const MOST_FOREIGN_SHARE = 1 / 3
const LEAST_RECENT_SHARE = 0.6

export const dateMsOf = (known: Pick<Known, 'values'> | undefined): number => Date.parse(known?.values.published ?? '')

export function fitOf(entries: Entry[], known: Known[]): Fit {
  const listed = entries.flatMap(({ rank }, at) => (rank === undefined ? [] : { rank, at }))
  const ranks = new Set(listed.map(({ rank }) => rank))
  // An archive also holds the odd old story from a sidebar, and the source never covered the time since then.
  const recent = listed.toSorted((a, b) => a.rank - b.rank).slice(0, Math.max(2, Math.ceil((listed.length * 2) / 3)))
  const places = recent.map(({ at }) => at).sort((a, b) => a - b)
  const [newestMs, oldestMs] = [dateMsOf(known[0]), dateMsOf(known[Math.floor((known.length - 1) / 2)])]
  const isCovered = ({ dateMs }: Entry, at: number) => {
    if (dateMs !== undefined && dateMs > newestMs - DAY_AND_HALF_MS / 3) return false
    return (at > (places[0] ?? at) && at < (places.at(-1) ?? at)) || (dateMs !== undefined && dateMs > oldestMs)
  }
  const foreign = entries
    .filter((entry, at) => entry.rank === undefined && !entry.wasTried && isCovered(entry, at))
    .map(({ url }) => url)
  const isNamesake = namesakeTest(known)
  const newest = known
    .flatMap(({ values }, rank) => (ranks.has(rank) || !isNamesake(values.title) ? rank : []))
    .slice(0, ranks.size)
  return {
    knownCount: ranks.size,
    foreign,
    isWider: foreign.length > 1 && foreign.length > (foreign.length + recent.length) * MOST_FOREIGN_SHARE,
    lacksNewest: entries[0]?.rank !== undefined && !ranks.has(0),
    isGappy: ranks.size > 0 && shareOf(newest, (rank) => ranks.has(rank)) < LEAST_RECENT_SHARE,
  }
}

export const isFitting = ({ knownCount, isWider, isGappy }: Fit): boolean => knownCount > 0 && !isWider && !isGappy
