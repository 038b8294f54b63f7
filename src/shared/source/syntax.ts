import { type Document, parseDocument, type YAMLError } from 'yaml'
import { type Fault, type PlacedFault, quoted, type Range } from './fault'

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

export const CURLY_QUOTES: Fault = {
  message: 'Curly quotes stand here in place of straight ones, as a word processor leaves them.',
  fix: `Retype them as ' or ". To keep them, put straight quotes around the whole value.`,
}

export const ODD_SPACE: Fault = {
  message: 'A non-breaking space or another invisible character stands here in place of an ordinary space.',
  fix: 'Retype it with the space bar. Text copied from a web page or a word processor often has these.',
}

const TABS: Fault = {
  message: 'This line is indented with tabs, which YAML does not allow.',
  fix: 'Indent with spaces.',
}

const CHARACTER_FAULTS: [RegExp, Fault][] = [
  [/\0/, { message: 'This is not UTF-8 text; it may be UTF-16, or no text at all.', fix: 'Save the file as UTF-8.' }],
  [
    /\ufffd/,
    {
      message: 'A character here was lost, because the file is not in UTF-8.',
      fix: 'Save the file as UTF-8. In a regular expression, write the replacement character itself as \\uFFFD.',
    },
  ],
  [/^(?:[ \t-]*|[ \t-]*\w+:)[\u00a0\u2000-\u200b\u202f\u3000]/m, ODD_SPACE],
]

function faultAt(text: string, pattern: RegExp, fault: Fault): PlacedFault | null {
  const match = pattern.exec(text)
  return match && { ...fault, range: [match.index, match.index + match[0].length] }
}

export const characterFault = (text: string): PlacedFault | null =>
  CHARACTER_FAULTS.map(([pattern, fault]) => faultAt(text, pattern, fault)).find(Boolean) ?? null

export const TOO_DEEP: Fault = { message: 'The file is nested too deeply.', fix: 'Flatten its rules.' }

/** Only the first error is told: those after it are mostly its echoes. */
export function syntaxFault(text: string, errors: YAMLError[]): PlacedFault | null {
  const [error] = errors.toSorted((a, b) => a.pos[0] - b.pos[0])
  if (!error) return null
  const range = lineAround(text, Math.min(error.pos[0], text.trimEnd().length))
  if (error.code === 'RESOURCE_EXHAUSTION') return { ...TOO_DEEP, range }
  if (error.code === 'MULTIPLE_DOCS') {
    return {
      message: 'A second YAML document begins here, but a file holds one source.',
      fix: 'Move it to a file of its own.',
      range,
    }
  }
  const tabs = /^\s*\{/.test(text) ? null : faultAt(text, /^ *\t[ \t]*(?=[^\s#])/m, TABS)
  return tabs ?? { ...lineFault(text.slice(...range), error), range }
}

function lineFault(line: string, error: YAMLError): Fault {
  const [, lead = '', value = ''] = /^\s*((?:- +)*(?:[\w-]+: +)?)(.*)/s.exec(line.replace(/\s# .*/, '')) ?? []
  if (/[:,[{-] *[‘’“”„]/.test(line)) return CURLY_QUOTES
  return { message: `This is not valid YAML: ${error.message}.`, fix: `Write ${lead}${quoted(value.trim())}` }
}
