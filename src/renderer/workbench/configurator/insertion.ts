import type { Range } from '../../../shared/api'
import { locator } from '../../../shared/source/locate'
import { CORE_FIELDS } from '../../../shared/source/types'
import { lineAround } from '../../../shared/source/yaml'
import { yamlQuoted, yamlValue } from '../sources/starter'

export interface Insertion {
  range: Range
  text: string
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
  const value = needsQuotes ? yamlQuoted(selector) : yamlValue(selector)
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
