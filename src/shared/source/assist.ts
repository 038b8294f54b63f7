import { quoted, type Range } from './fault'
import { locator } from './locate'
import { childShape, type Shape, shapeAt, wantsList } from './shapes'
import type { KeyPath } from './types'
import { lineAround } from './yaml'

export interface Completion {
  label: string
  /** Takes the place of the word at the cursor. */
  insertText: string
  description: string
  kind: 'key' | 'value'
}

export interface Help {
  key: string
  description: string
  range: Range
}

// Stands for the word being typed, so that the YAML parser can say where that word belongs.
const MARK = '\ue000'

export function completionsAt(text: string, offset: number): Completion[] {
  const [lineStart, lineEnd] = lineAround(text, offset)
  let start = offset
  while (start > lineStart && /[\w/]/.test(text.charAt(start - 1))) start--
  const before = text.slice(lineStart, start)
  const after = text.slice(offset, lineEnd).replace(/^\w+/, '')
  if (/(^|\s)#/.test(before)) return []
  const isValue = /:\s+$/.test(before)
  const hasColon = /^\s*:/.test(after)
  const word = isValue || hasColon ? MARK : `${MARK}: `
  const located = locator(text.slice(0, start) + word + after + text.slice(lineEnd))
  const path = located.keyPathAt(start)
  if (isValue) return located.rangeOf(path)?.[0] === start ? valueCompletions(path) : []
  if (path.at(-1) !== MARK) return []
  const parent = path.slice(0, -1)
  const written = located.stepsUnder(parent)
  const shape = shapeAt(parent)
  return [...(shape?.keys?.keys() ?? [])]
    .filter((key) => !written.includes(key))
    .map((key) => keyCompletion(shape, key, hasColon ? key : `${key}: `))
}

const keyCompletion = (shape: Shape | null, key: string, insertText: string): Completion => ({
  label: key,
  insertText,
  description: childShape(shape, key)?.description ?? '',
  kind: 'key',
})

function valueCompletions(path: KeyPath): Completion[] {
  const shape = shapeAt(path)
  if (!shape || wantsList(shape)) return []
  return [...shape.constants.map(String), ...shape.examples].map((label) => ({
    label,
    insertText: label.includes(' ') ? quoted(label) : label,
    description: shape.description,
    kind: 'value',
  }))
}

/** Help for the key under the pointer. */
export function helpAt(text: string, offset: number): Help | null {
  const located = locator(text)
  const path = located.keyPathAt(offset)
  const range = located.keyRangeOf(path)
  const description = shapeAt(path)?.description
  if (!range || !description || offset < range[0] || offset > range[1]) return null
  return { key: String(path.at(-1)), description, range }
}
