import { escapeRegex } from '../../../shared/regex'
import { isStableName } from '../../page/selectors'

/** One way to match a token. A lower `cost` says that it is likelier to mean the same on another page. */
export interface Wording {
  pattern: string
  cost: number
}

export interface Token {
  start: number
  end: number
  /** The token itself, then the classes that it belongs to. */
  wordings: Wording[]
}

const MARKUP = /<\/?[a-z][^<>]{0,500}>|<!--[^<>]{1,60}-->|&#?\w{1,10};|[\p{L}\p{M}]{1,40}|\d+|\S/giu
const PLAIN_TEXT = /[\p{L}\p{M}]{1,40}|\d+|\n|\S/gu
const NAMING = /\b(?:id|class|itemprop|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi

const COST = { name: 0.6, label: 0.7, tag: 1, word: 1.2, mark: 1, wildcard: 1.6 }

function tagWordings(tag: string): Wording[] {
  const [, slash, name = '', attributes = ''] = /^<(\/?)([^\s/>]+)(.*)>$/s.exec(tag) ?? []
  const own = escapeRegex(name.toLowerCase())
  const anyTag = { pattern: '<[^>]+>', cost: COST.wildcard }
  if (slash) return [{ pattern: `</${own}>`, cost: COST.tag }, anyTag]
  const names = [...attributes.matchAll(NAMING)].flatMap((match) => match.slice(1).join('').split(/\s+/))
  const named = names.filter(isStableName).slice(0, 2)
  return [
    ...named.map((each) => ({ pattern: `<${own} [^>]*\\b${each}["'\\s][^>]*>`, cost: COST.name })),
    { pattern: attributes ? `<${own}\\b[^>]*>` : `<${own}>`, cost: COST.tag },
    anyTag,
  ]
}

function wordingsOf(token: string, isLabel: boolean, isTemplate: (text: string) => boolean): Wording[] {
  if (token === '\n') return [{ pattern: '\\n', cost: COST.tag }]
  if (/^<\/?[a-z]/i.test(token)) return tagWordings(token)
  // A number is nearly always data.
  if (/^\d/.test(token)) return [{ pattern: '\\d+', cost: COST.wildcard }]
  const isWord = /^[\p{L}\p{M}]/u.test(token)
  const cost = token.startsWith('<!--') ? COST.name : isWord ? (isLabel ? COST.label : COST.word) : COST.mark
  return [
    ...(isTemplate(token) ? [{ pattern: escapeRegex(token), cost }] : []),
    ...(isWord ? [{ pattern: '\\p{L}+', cost: COST.wildcard }] : []),
  ]
}

/** The tokens of a stretch of text. `isTemplate` says whether a text also stands on the other pages. */
export function tokensOf(
  text: string,
  [from, to]: [number, number],
  isMarkup: boolean,
  isTemplate: (text: string) => boolean,
): Token[] {
  return [...text.slice(from, to).matchAll(isMarkup ? MARKUP : PLAIN_TEXT)].map(({ 0: token, index }) => {
    const [start, end] = [from + index, from + index + token.length]
    const isLabel = /^\s?[:：]/.test(text.slice(end, end + 2))
    return { start, end, wordings: wordingsOf(token, isLabel, isTemplate) }
  })
}
