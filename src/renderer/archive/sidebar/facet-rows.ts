import type { Count } from '../../../shared/archive'

/** The counted values, the largest first, then those that are `known` or `chosen` but have no match. */
export function facetRows(counts: Count[], known: Count[], chosen: string[]): Count[] {
  const bare = chosen.map((value) => ({ value, label: value, count: 0 }))
  const byValue = new Map([...bare, ...known, ...counts].map((row) => [row.value, row]))
  return [...byValue.values()].sort((one, other) => other.count - one.count || one.label.localeCompare(other.label))
}

/** The first that have a match, and every chosen one, in their order. */
export const shortList = (rows: Count[], chosen: string[], length: number): Count[] =>
  rows.filter(({ value, count }, at) => (at < length && count > 0) || chosen.includes(value))
