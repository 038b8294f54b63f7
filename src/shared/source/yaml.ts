import { type Document, parseDocument } from 'yaml'
import type { Range } from './fault'

/**
 * Every scalar stays a text as typed, since only the schema knows whether `1.10` or `no` is anything else.
 * Repeated keys are left to the caller: the library's own check is quadratic.
 */
export const parseYaml = (text: string): Document.Parsed =>
  parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  })

export function lineAround(text: string, offset: number): Range {
  let start = offset
  let end = offset
  while (start > 0 && !'\r\n'.includes(text.charAt(start - 1))) start--
  while (end < text.length && !'\r\n'.includes(text.charAt(end))) end++
  return [start, end]
}
