import { compileRegex, escapeRegex } from '../../shared/regex'
import type { FilterTerm, Source } from '../../shared/source/types'

export interface Verdict {
  /** The first `exclude` term that was found. */
  excludedBy: string | null
  isIncluded: boolean
}

// Where words are written without spaces, a word has no edge to look for.
const SPACED_LETTER = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}])[\p{L}\p{N}\p{M}]`

function patternOf(term: FilterTerm): string {
  if (typeof term !== 'string') return term.regex
  const word = term.normalize('NFC').trim()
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

export function judge(
  { include = [], exclude = [] }: NonNullable<Source['filter']>,
  texts: (string | null)[],
): Verdict {
  const isFound = (term: FilterTerm) =>
    texts.some((text) => text && compileRegex(patternOf(term)).test(text.normalize('NFC')))
  const excluded = exclude.find(isFound)
  return {
    excludedBy: excluded === undefined ? null : typeof excluded === 'string' ? excluded : excluded.regex,
    isIncluded: include.length === 0 || include.some(isFound),
  }
}

/** Why an item is kept out of the feed; null if it is not. */
export function filterReason({ excludedBy, isIncluded }: Verdict): string | null {
  if (excludedBy !== null) return `the filter excludes “${excludedBy}”`
  return isIncluded ? null : 'no “include” term of the filter is in it'
}
