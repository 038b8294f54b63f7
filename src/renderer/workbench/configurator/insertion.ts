import type { Range } from '../../../shared/api'
import { locator } from '../../../shared/source/locate'
import { CORE_FIELDS } from '../../../shared/source/types'
import { yamlOf } from '../../../shared/source/write'
import { lineAround } from '../../../shared/source/yaml'
import { yamlValue } from '../sources/starter'

export interface Insertion {
  range: Range
  text: string
}

/** The least that must be replaced to turn one text into another, so that the cursor and the counts around it stay. */
export function difference(before: string, after: string): Insertion {
  const shorter = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shorter && before[head] === after[head]) head++
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  // Whole lines, so that neither a line ending nor a character is cut in two.
  head = before.slice(0, head).lastIndexOf('\n') + 1
  tail = /[\r\n][\s\S]*|$/.exec(before.slice(before.length - tail))?.[0].length ?? 0
  return { range: [head, before.length - tail], text: after.slice(head, after.length - tail) }
}

/**
 * Where a selector goes: over the selection, into a rule that is commented out, after a waiting key or dash, as a
 * new step, or in place of a rule's value.
 */
export function selectorInsertion(text: string, selection: Range, selector: string): Insertion {
  const [cursor, selectionEnd] = selection
  const [lineStart, lineEnd] = lineAround(text, cursor)
  const before = text.slice(lineStart, cursor)
  const needsQuotes = /[{[]/.test(before) && /[,[\]{}]/.test(selector)
  const value = needsQuotes ? yamlOf(selector).trimEnd() : yamlValue(selector)
  if (cursor < selectionEnd) {
    const isInQuotes = /['"]/.test(text.charAt(cursor - 1))
    return { range: selection, text: isInQuotes ? value.replace(/^'(.*)'$/, '$1') : value }
  }

  const [line, indent, key] = /^(\s*)# (\w+):.*/.exec(text.slice(lineStart, lineEnd)) ?? []
  if (line && CORE_FIELDS.some((field) => field === key))
    return { range: [lineStart, lineEnd], text: `${indent}${key}: ${value}` }

  const located = locator(text)
  const path = located.keyPathAt(cursor)
  const restOfLine = text.slice(cursor, lineEnd)
  const isInPath = path[2] === 'path'
  if (/(:|^\s*-)\s*$/.test(before) && /^\s*([#,}\]]|$)/.test(restOfLine)) {
    const isNewStep = isInPath && path.length <= 4 && /^\s*-\s*$/.test(before)
    return { range: selection, text: `${before.endsWith(' ') ? '' : ' '}${isNewStep ? 'css: ' : ''}${value}` }
  }

  const isAfterStep = isInPath && (path.length === 4 || (path.length > 4 && restOfLine.trim() === ''))
  const step = isAfterStep ? located.rangeOf(path.slice(0, 4)) : null
  const dash = step && /^\s*- +$/.exec(text.slice(lineAround(text, step[0])[0], step[0]))?.[0]
  if (step && dash) {
    const [, end] = lineAround(text, step[1])
    return { range: [end, end], text: `\n${dash}css: ${value}` }
  }
  if (isInPath && path.length === 3 && before.trim() === '') return { range: selection, text: `- css: ${value}` }

  const isPlainValue = path.length > 3 && located.stepsUnder(path).length === 0
  return { range: (isPlainValue && located.rangeOf(path)) || selection, text: value }
}
