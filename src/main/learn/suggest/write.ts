import { Document, isScalar, visit } from 'yaml'
import type { Source } from '../../../shared/source/types'
import { oneLine } from '../../page/text'

const LINE_LENGTH = 116
/** The values under these keys are ours or checked by the schema, and need no quotes. */
const PLAIN_KEYS = new Set(['language', 'timezone', 'dateOrder', 'attr', 'type'])

/** A site's words on one line, in which nothing reads as a secret's name or turns the text's direction. */
export const inert = (text: string): string => oneLine(text.replace(/\p{Bidi_Control}/gu, '')).replaceAll('${', '$ {')

function commentLines(sentence: string): string[] {
  const lines: string[] = []
  for (const word of inert(sentence).split(' ')) {
    const last = lines.at(-1)
    if (last !== undefined && last.length + word.length < LINE_LENGTH) lines[lines.length - 1] = `${last} ${word}`
    else lines.push(`# ${word}`)
  }
  return lines
}

/** A source as a person would lay it out, under a comment. */
export function writeSource(source: Source, comment: string[]): string {
  const document = new Document(source, { aliasDuplicateObjects: false })
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && isScalar(value) && PLAIN_KEYS.has(String(key.value))) value.type = 'PLAIN'
    },
    Seq(_, sequence) {
      sequence.flow = sequence.items.length > 1 && sequence.items.every(isScalar) && sequence.toString().length < 80
    },
  })
  const options = {
    defaultStringType: 'QUOTE_SINGLE',
    defaultKeyType: 'PLAIN',
    singleQuote: true,
    lineWidth: 0,
  } as const
  return [...comment.flatMap(commentLines), document.toString({ ...options, flowCollectionPadding: false })].join('\n')
}
