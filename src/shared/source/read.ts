import { LIMITS } from '../limits'
import { type Problem, ProblemError } from '../problem'
import { MAX_FAULTS, type PlacedFault, type Range } from './fault'
import { type SchemaFault, schemaFaults } from './issues'
import { type Locator, locator } from './locate'
import { sourceSchema } from './schema'
import { characterFault, syntaxFault } from './syntax'
import type { KeyPath, Source } from './types'
import { readValues } from './values'
import { lineAround, parseYaml } from './yaml'

export interface SourceError extends Problem {
  /** Counted from 1, as `column` is. */
  line: number
  column: number
  range: [start: number, end: number]
}

export type SourceResult = { ok: true; source: Source } | { ok: false; errors: SourceError[] }

const CODE = 'wrong-source-file'

const TOO_LARGE: PlacedFault = {
  message: 'The file is larger than 1 MB, the limit for a source file.',
  fix: 'Check that this is the right file, or split it into several sources.',
  range: [0, 0],
}

export function readSource(text: string): SourceResult {
  const isTooLarge =
    text.length > LIMITS.sourceFileBytes || new TextEncoder().encode(text).length > LIMITS.sourceFileBytes
  const unreadable = isTooLarge ? TOO_LARGE : characterFault(text)
  if (unreadable) return failure(text, [unreadable])

  const { contents, errors } = parseYaml(text)
  const broken = syntaxFault(text, errors)
  if (broken) return failure(text, [broken])

  const { value, faults } = readValues(text, contents)
  const parsed = sourceSchema.safeParse(value, { reportInput: true })
  if (parsed.success && faults.length === 0) return { ok: true, source: parsed.data }

  const located = locator(text, contents)
  const all: PlacedFault[] = [...faults]
  for (const fault of schemaFaults(parsed.error?.issues ?? [])) {
    if (all.length >= MAX_FAULTS) break
    if (!faults.some(({ path }) => isWithin(fault.path, path)))
      all.push({ ...fault, range: rangeOfFault(text, located, fault) })
  }
  return failure(text, all)
}

export function sourceOrThrow(text: string): Source {
  const result = readSource(text)
  if (result.ok) return result.source
  const { errors } = result
  const [only] = errors.length === 1 ? errors : []
  const lines = errors.map(({ line, message, fix }) => `Line ${line}: ${message}${only ? '' : ` ${fix}`}`)
  const fix = only?.fix ?? 'Correct these lines of the source file.'
  throw new ProblemError({ code: CODE, message: lines.join('\n'), fix }, 'wrong-input')
}

const isWithin = (path: KeyPath, outer: KeyPath): boolean => outer.every((step, index) => path[index] === step)

/** A value that is missing, or reached through an alias, is marked at the nearest one that is written. */
function rangeOfFault(text: string, located: Locator, { path, at }: SchemaFault): Range {
  let range = at === 'key' ? located.keyRangeOf(path) : null
  for (let length = path.length; !range && length >= 0; length--) range = located.rangeOf(path.slice(0, length))
  const [start, end] = range ?? [0, 0]
  return [start, Math.min(end, lineAround(text, start)[1])]
}

function failure(text: string, faults: PlacedFault[]): SourceResult {
  const lineStarts = [text.startsWith('\ufeff') ? 1 : 0]
  for (const { index, 0: ending } of text
    .slice(0, Math.max(...faults.map(({ range }) => range[0])))
    .matchAll(/\r\n?|\n/g)) {
    lineStarts.push(index + ending.length)
  }
  const errors = faults.map(({ message, fix, range }) => {
    const index = Math.max(
      0,
      lineStarts.findLastIndex((start) => start <= range[0]),
    )
    return {
      code: CODE,
      message,
      fix,
      line: index + 1,
      column: Math.max(0, range[0] - (lineStarts[index] ?? 0)) + 1,
      range,
    }
  })
  // A value that several aliases share would be told once for each.
  const distinct = new Map(errors.map((error) => [`${error.range} ${error.message}`, error]))
  return { ok: false, errors: [...distinct.values()].sort((a, b) => a.range[0] - b.range[0]) }
}
