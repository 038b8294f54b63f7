import { type MonitorRow, STATE_ORDER } from '../../shared/monitor'

export const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0)

const timeOf = (iso: string | null, otherwise: number) => (iso ? Date.parse(iso) : otherwise)

/** In each column's first direction: the worst, the latest, the soonest, the most. */
const RANKS = {
  state: ({ state }) => STATE_ORDER.indexOf(state),
  lastScan: ({ lastScan }) => -timeOf(lastScan, 0),
  nextScan: ({ nextScan }) => timeOf(nextScan, Number.MAX_SAFE_INTEGER),
  arrivals: ({ arrivals }) => -total(arrivals),
  today: ({ arrivals }) => -(arrivals.at(-1) ?? 0),
  items: ({ items }) => -items,
} satisfies Record<string, (source: MonitorRow) => number>

export type Column = 'title' | keyof typeof RANKS

export interface Order {
  column: Column
  isReversed: boolean
}

/** `sources` are in the order of their titles, which settles ties. */
export function inOrder(sources: MonitorRow[], { column, isReversed }: Order): MonitorRow[] {
  if (column === 'title') return isReversed ? sources.toReversed() : sources
  const sign = isReversed ? -1 : 1
  return sources
    .map((source) => ({ source, rank: sign * RANKS[column](source) }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ source }) => source)
}
