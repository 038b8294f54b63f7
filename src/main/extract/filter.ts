import type { FilterRule } from '../../shared/archive'
import type { ItemValues } from '../../shared/item'
import { compileRegex, escapeRegex } from '../../shared/regex'
import type { FilterTerm, Source } from '../../shared/source/types'

export type Filterable = Pick<ItemValues, 'title' | 'text' | 'author'>
type Term = Pick<FilterRule, 'kind' | 'value'>

export interface Verdict {
  /** The first `exclude` term that was found. */
  excludedBy: FilterTerm | null
  isIncluded: boolean
}

// Where words are written without spaces, a word has no edge to look for.
const SPACED_LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}])[\p{L}\p{N}\p{M}]`

const EXCLUDED = 'the filter excludes'
const NOT_INCLUDED = 'no “include” term of the filter is in it'

export const termOf = ({ kind, value }: Term): FilterTerm =>
  kind === 'word' ? value : kind === 'regex' ? { regex: value } : { author: value }

export function ruleOf(term: FilterTerm): Term {
  if (typeof term === 'string') return { kind: 'word', value: term }
  return 'regex' in term ? { kind: 'regex', value: term.regex } : { kind: 'author', value: term.author }
}

function wholeWords(typed: string): string {
  const word = typed.normalize('NFC').trim()
  const before = compileRegex(`^${SPACED_LETTER}`).test(word) ? `(?<!${SPACED_LETTER})` : ''
  // Korean joins its particles to the word.
  const after = compileRegex(`${SPACED_LETTER}(?<!\\p{sc=Hangul})$`).test(word) ? `(?!${SPACED_LETTER})` : ''
  return (
    before +
    word
      .split(/\s+/)
      .map(escapeRegex)
      .join('\\s+')
      .replace(/\\?['’ʼ]/g, "['’ʼ]") +
    after
  )
}

/** Words and patterns are sought in the title and the text, and an author as whole words in the byline. */
export function testOf(term: FilterTerm): (item: Filterable) => boolean {
  const { kind, value } = ruleOf(term)
  const pattern = compileRegex(kind === 'regex' ? value : wholeWords(value))
  const isIn = (text: string | null) => !!text && pattern.test(text.normalize('NFC'))
  return kind === 'author' ? ({ author }) => isIn(author) : ({ title, text }) => isIn(title) || isIn(text)
}

export function judge({ include = [], exclude = [] }: NonNullable<Source['filter']>, item: Filterable): Verdict {
  const isFound = (term: FilterTerm) => testOf(term)(item)
  return { excludedBy: exclude.find(isFound) ?? null, isIncluded: include.length === 0 || include.some(isFound) }
}

export function describeTerm(term: FilterTerm): string {
  const { kind, value } = ruleOf(term)
  return kind === 'author' ? `the author “${value}”` : `“${value}”`
}

/** Why a source file's filter keeps an item out of the feed; null if it does not. */
export function filterReason({ excludedBy, isIncluded }: Verdict): string | null {
  if (excludedBy !== null) return `${EXCLUDED} ${describeTerm(excludedBy)}`
  return isIncluded ? null : NOT_INCLUDED
}

export const isFileReason = (reason: string): boolean => reason.startsWith(EXCLUDED) || reason === NOT_INCLUDED
