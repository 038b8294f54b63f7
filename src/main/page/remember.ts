const MOST_KEPT = 5000
const LONGEST_KEY = 200

/**
 * A copy that shares nothing with the page that the text was cut from, and so does not keep that page in memory.
 * It has been a property's key, which also lets V8 compare it with others by its address.
 */
export const interned = (text: string): string => Object.keys({ __proto__: null, [text]: 0 })[0] ?? text

/** Keeps what a function gave for the short texts that pages repeat, such as names. Nothing may change the results. */
export function remembering<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>()
  return (text) => {
    if (text.length > LONGEST_KEY) return compute(text)
    const kept = known.get(text)
    if (kept !== undefined) return kept
    if (known.size >= MOST_KEPT) known.clear()
    const key = interned(text)
    const value = compute(key)
    known.set(key, value)
    return value
  }
}

/** Does the work when it is first asked for, and keeps the result. */
export function once<T>(work: () => T): () => T {
  let result: { value: T } | undefined
  return () => {
    result ??= { value: work() }
    return result.value
  }
}
