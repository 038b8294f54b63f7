import { quoted } from './fault'

// Guesses what the author of one line of broken YAML meant, and writes it with the quotes that it lacks.

const QUOTED = /^('([^']|'')*'|"([^"\\]|\\.)*")/
const LEAD = /^(?:- +)*(?:[\w-]+: +)?/
const MAX_NESTING = 8

/** The line without its indentation and its comment, parted before the value. */
export function splitLine(line: string): [lead: string, value: string] {
  const content = line.trim()
  const lead = LEAD.exec(content)?.[0] ?? ''
  return [
    lead,
    content
      .slice(lead.length)
      .replace(/\s#\s.*/, '')
      .trim(),
  ]
}

/** Whether a value opens a quote or a bracket that it never closes. */
export const isUnclosed = (value: string): boolean =>
  /^['"]/.test(value) ? !value.includes(value.charAt(0), 1) : /^[[{]/.test(value) && !entriesOf(value)

export function requoted(value: string, depth = 0): string {
  const { entries, length } = (depth < MAX_NESTING && /^[[{]/.test(value) && entriesOf(value)) || {}
  if (entries && length === value.length) {
    const inner = entries.map((entry) => {
      const [lead, rest] = splitLine(entry)
      return lead + requoted(rest, depth + 1)
    })
    return value.startsWith('{') ? `{ ${inner.join(', ')} }` : `[${inner.join(', ')}]`
  }
  if (QUOTED.exec(value)?.[0] === value) {
    return value.startsWith('"') && value.includes('\\') ? quoted(value.slice(1, -1)) : value
  }
  return depth > 0 && /^[\w.][\w. -]*$|^$/.test(value) ? value : quoted(value)
}

/** Parts the bracket that a text begins with at its own commas, as a person would: not at those of `\d{1,3}`. */
function entriesOf(text: string): { entries: string[]; length: number } | null {
  const entries: string[] = []
  let depth = 0
  let start = 1
  for (const { 0: token, index } of text.matchAll(/\\.|(?<=[[{,:] *)(?:'[^']*'|"[^"]*")|[[\]{}(),]/g)) {
    if ('[{('.includes(token)) depth++
    else if (']})'.includes(token)) depth--
    if (depth === 0 || (depth === 1 && token === ',')) {
      entries.push(text.slice(start, index))
      start = index + 1
    }
    if (depth === 0) return { entries, length: start }
  }
  return null
}
