import type { Problem } from '../problem'

export type Range = [start: number, end: number]

/** What is wrong, before it is known where. */
export type Fault = Pick<Problem, 'message' | 'fix'>

export type PlacedFault = Fault & { range: Range }

/** Reading stops here: more would not help, and a wrong file could have one on every line. */
export const MAX_FAULTS = 50

const MAX_SHOWN_LENGTH = 200

export const clipped = (text: string): string =>
  text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text

/** The YAML spelling under which a text means exactly itself. */
export const quoted = (text: string): string => `'${clipped(text).replaceAll("'", "''")}'`

export const listed = (words: readonly string[], conjunction = 'or'): string =>
  words.length > 1 ? `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}` : words.join('')
