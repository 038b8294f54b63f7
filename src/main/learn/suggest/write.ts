import { Document, isCollection, isScalar, visit } from 'yaml'
import type { Source } from '../../../shared/source/types'
import { oneLine } from '../../page/text'

const LINE_LENGTH = 72
const LONGEST_FLOW = 90
const BLOCK_KEYS = new Set(['configurators', 'path', 'structure', 'fields'])
/** The values under these keys are ours or checked by the schema, and need no quotes. */
const PLAIN_KEYS = new Set(['language', 'timezone', 'dateOrder', 'attr', 'type'])

/** A site's words on one line, in which nothing reads as a secret's name or turns the text's direction. */
export const inert = (text: string): string =>
  oneLine(text.normalize().replace(/\p{Bidi_Control}/gu, '')).replaceAll('${', '$ {')

function commentLines(sentence: string): string[] {
  const lines: string[] = []
  for (const word of inert(sentence).split(' ')) {
    const last = lines.at(-1)
    if (last !== undefined && last.length + word.length < LINE_LENGTH) lines[lines.length - 1] = `${last} ${word}`
    else lines.push(`# ${word}`)
  }
  return lines
}

/** A source as a person would lay it out, under a comment. A rule with options stands on one line if it fits. */
export function writeSource(source: Source, comment: string[]): string {
  const document = new Document(source, { aliasDuplicateObjects: false })
  visit(document, {
    Pair(_, { key, value }) {
      const name = isScalar(key) ? String(key.value) : ''
      if (isScalar(value) && PLAIN_KEYS.has(name)) value.type = 'PLAIN'
      if (isCollection(value) && !BLOCK_KEYS.has(name)) value.flow = value.toString().length <= LONGEST_FLOW
    },
  })
  const body = document.toString({
    defaultStringType: 'QUOTE_SINGLE',
    defaultKeyType: 'PLAIN',
    singleQuote: true,
    lineWidth: 0,
  })
  return [...comment.flatMap(commentLines), body].join('\n')
}
