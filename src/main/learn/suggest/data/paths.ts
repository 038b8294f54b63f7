import { type Datum, selectData } from '../../../page/json'

type Key = string | number

const PLAIN_NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u

/** A value and all that it holds, in the order in which they are written. */
export function allIn(datum: Datum, found: Datum[] = []): Datum[] {
  found.push(datum)
  for (const child of datum.children?.values() ?? []) allIn(child, found)
  return found
}

/** The keys from `root`, or from the top, down to a value. */
export function keysTo(datum: Datum, root?: Datum): Key[] {
  const keys: Key[] = []
  for (let at = datum; at !== root && at.parent; at = at.parent) keys.unshift(at.key)
  return keys
}

const segmentOf = (key: Key): string =>
  typeof key === 'number' ? `[${key}]` : PLAIN_NAME.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`

/** The path inside a record, through every entry of any list on the way. */
export const pathInRecord = (datum: Datum, record: Datum): string =>
  `$${keysTo(datum, record)
    .map((key) => (typeof key === 'number' ? '[*]' : segmentOf(key)))
    .join('')}`.replace(/\[\*\]$/, '')

/** A path that takes `wanted` alone. Positions and generated names will change, so they go wherever that holds. */
export function lastingPath(root: Datum, keys: Key[], ending: string, wanted: Datum[]): string {
  const segments = keys.map(segmentOf)
  const pathOf = (parts: string[]) => `$${parts.join('')}${ending}`
  for (const [at, key] of keys.entries()) {
    if (typeof key === 'string' && PLAIN_NAME.test(key) && !/\d/.test(key)) continue
    const found = selectData(root, pathOf(segments.with(at, '[*]')))
    if (found.length === wanted.length && found[0] === wanted[0]) segments[at] = '[*]'
  }
  return pathOf(segments)
}
