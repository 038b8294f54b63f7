export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0)

export const mean = (numbers: number[]): number => sum(numbers) / (numbers.length || 1)

export const shareOf = <T>(list: T[], passes: (each: T) => unknown): number =>
  list.filter(passes).length / (list.length || 1)

export function countsOf<T>(values: T[]): Map<T, number> {
  const counts = new Map<T, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return counts
}

/** The first of those that measure most. */
export function bestOf<T>(list: Iterable<T>, measure: (each: T) => number): T | undefined {
  let best: { each: T; value: number } | undefined
  for (const each of list) {
    const value = measure(each)
    if (!best || value > best.value) best = { each, value }
  }
  return best?.each
}

export const commonest = <T>(values: T[]): T | undefined => bestOf(countsOf(values), ([, count]) => count)?.[0]

/** At most `count` entries, evenly spread. */
export const spread = <T>(list: T[], count: number): T[] =>
  list.filter((_, at) => Math.floor((at * count) / list.length) > Math.floor(((at - 1) * count) / list.length))
