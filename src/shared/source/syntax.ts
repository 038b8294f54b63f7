import type { YAMLError } from 'yaml'
import { clipped, type Fault, type PlacedFault, quoted, type Range } from './fault'
import { isUnclosed, requoted, splitLine } from './requote'
import { lineAround, parseYaml } from './yaml'

// Says what is wrong with a text that is not valid YAML, in words that lead to the fix.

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
  [
    /^```/m,
    { message: 'This is the fence of a Markdown code block.', fix: 'Remove the lines with ``` around the file.' },
  ],
  [/^\/\/ /m, { message: 'YAML has no // comments.', fix: 'Begin a comment with "# ".' }],
]

function faultAt(text: string, pattern: RegExp, fault: Fault): PlacedFault | null {
  const match = pattern.exec(text)
  return match && { ...fault, range: [match.index, match.index + match[0].length] }
}

export const characterFault = (text: string): PlacedFault | null =>
  CHARACTER_FAULTS.map(([pattern, fault]) => faultAt(text, pattern, fault)).find(Boolean) ?? null

const MAX_HINTED_LINE_LENGTH = 1_000
const MAX_LINES_BACK = 20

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
  const invalid = { message: `This is not valid YAML: ${clipped(error.message)}.`, range }
  if (/^\s*\{/.test(text)) {
    const fix =
      'Check the brackets, commas and quotes around here. Between double quotes, a backslash is written twice.'
    return faultAt(text, /[:,[{]\s*[‘’“”„]/, CURLY_QUOTES) ?? { ...invalid, fix }
  }
  if (/^\s*</.test(text))
    return { message: 'This is HTML or XML, not a source file.', fix: 'Give a YAML or JSON file.', range }
  return (
    faultAt(text, /^ *\t[ \t]*(?=[^\s#])/m, TABS) ??
    valueFault(text, range) ??
    layoutFault(text, range, error) ?? { ...invalid, fix: 'Check the indentation, brackets and quotes around here.' }
  )
}

const isValidYaml = (text: string): boolean => parseYaml(text).errors.length === 0

/** Looks for a line that is wrong by itself. An unclosed value is noticed only on a later one. */
function valueFault(text: string, noticed: Range): PlacedFault | null {
  let range = noticed
  for (let count = 0; isValidYaml(text.slice(...range).slice(0, MAX_HINTED_LINE_LENGTH)); count++) {
    if (range[0] === 0 || count === MAX_LINES_BACK) return null
    range = lineAround(text, range[0] - 1)
  }
  const line = text.slice(...range)
  if (line.length > MAX_HINTED_LINE_LENGTH) return null
  if (/[:,[{-] *[‘’“”„]/.test(line)) return { ...CURLY_QUOTES, range }
  const [lead, value] = splitLine(line)
  range = [range[0] + line.indexOf(lead + value) + lead.length, range[1]]
  if (isUnclosed(value)) {
    // A value that is meant to go on over several lines is not at fault for an error further down.
    if (/^[[{]$|,$/.test(value) || (range[1] < noticed[0] && /[\]}]/.test(text.slice(range[1], noticed[0]))))
      return null
    const fix = `Close it. If it is part of the value, write ${lead}${quoted(value)}`
    return { message: `The ${value.charAt(0)} that begins this value is never closed.`, fix, range }
  }
  const repaired = lead + requoted(value)
  if (!lead || !isValidYaml(repaired)) return null
  const message =
    /".*\\/.test(value) && /^["[{]/.test(value)
      ? 'This value needs single quotes: between double quotes, YAML takes a backslash for its own.'
      : 'This value needs quotes: YAML takes some of its punctuation for its own.'
  return { message, fix: `Write ${repaired}`, range }
}

function layoutFault(text: string, range: Range, { code }: YAMLError): PlacedFault | null {
  const [lead] = splitLine(text.slice(...range))
  const misaligned = {
    message: 'The indentation of this line does not fit the lines above it.',
    fix: 'Line it up with the keys or dashes beside it. What belongs to a key is indented further than that key.',
  }
  if (code === 'BLOCK_AS_IMPLICIT_KEY' || (code === 'MULTILINE_IMPLICIT_KEY' && lead)) {
    // YAML took the next line for more of this line's value.
    return { ...misaligned, range: lineAround(text, range[1] + text.slice(range[1]).search(/\S|$/)) }
  }
  if (code === 'BAD_INDENT' || (lead && (code === 'UNEXPECTED_TOKEN' || code === 'MISSING_CHAR')))
    return { ...misaligned, range }
  if (code !== 'MULTILINE_IMPLICIT_KEY' && code !== 'MISSING_CHAR') return null
  return { message: 'This line is not "key: value".', fix: 'Put a colon and a space after the key.', range }
}
