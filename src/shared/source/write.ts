import { Document, isCollection, isMap, isScalar, visit } from 'yaml'
import type { Source } from './types'

const LINE_LENGTH = 72
const LONGEST_FLOW = 90
const BLOCK_KEYS = new Set(['configurators', 'path', 'structure', 'fields', 'login', 'script'])
/** The values under these keys are ours or checked by the schema, and need no quotes. */
const PLAIN_KEYS = new Set(['language', 'timezone', 'dateOrder', 'attr', 'type', 'from', 'do'])

/** A site's words on one line, in which nothing reads as a secret's name or turns the text's direction. */
export const inert = (text: string): string =>
  text
    .normalize()
    .replace(/[\p{Bidi_Control}\p{Cs}\u00ad\u200b\ufeff\ufffe\uffff]|[^\P{Cc}\t\n\r]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .replaceAll('${', '$ {')

function commentLines(sentence: string): string[] {
  const lines: string[] = []
  for (const word of inert(sentence).split(' ')) {
    const last = lines.at(-1)
    if (last !== undefined && last.length + word.length < LINE_LENGTH) lines[lines.length - 1] = `${last} ${word}`
    else lines.push(`# ${word}`)
  }
  return lines
}

/** A part of a source as a person would lay it out. A rule with options stands on one line if it fits. */
export function yamlOf(part: unknown, isFlow = false): string {
  const document = new Document(part, { aliasDuplicateObjects: false, flow: isFlow })
  visit(document, {
    Map(_, map) {
      // A script reads best with a step a line.
      if (map.has('do') && !map.has('structure')) map.flow = true
    },
    Pair(_, { key, value }) {
      const name = isScalar(key) ? String(key.value) : ''
      if (isScalar(value) && PLAIN_KEYS.has(name)) value.type = 'PLAIN'
      if (isFlow || !isCollection(value) || BLOCK_KEYS.has(name) || (isMap(value) && value.has('fields'))) return
      value.flow = value.toString().length <= LONGEST_FLOW
    },
  })
  return document.toString({
    defaultStringType: 'QUOTE_SINGLE',
    defaultKeyType: 'PLAIN',
    singleQuote: true,
    lineWidth: 0,
  })
}

/** A whole source file, under a comment. */
export const writeSource = (source: Source, comment: string[]): string =>
  [...comment.flatMap(commentLines), yamlOf(source)].join('\n')
