import type { Term } from './query'
import { LANGUAGES, type Reading } from './reading'
import { charactersOf, pairsOf, type Word, wordOf } from './tokens'

/** A typed word gives no hint of its language, so it is sought in each. */
const EVERY_READING: Reading[] = LANGUAGES.latin.flatMap((latin) =>
  LANGUAGES.cyrillic.map((cyrillic) => ({ latin, cyrillic })),
)

/** The tokens that stand for a word that is typed alone. */
function soughtTokensOf(word: Word): string[] {
  // Only the Arabic article is sure not to be a part of the word itself.
  if (!word.script) return [...new Set([word.form, word.form.replace(/^ال(?=...)/, '')])]
  const tokens = LANGUAGES[word.script].map((language) => word.tokensIn(language))
  return [...new Set(tokens.flatMap(({ main, others }) => [main, ...others]))]
}

const mainTokensOf = (words: string[], reading: Reading): string[] =>
  words.flatMap((written) => wordOf(written)?.tokensAs(reading).main ?? pairsOf(charactersOf(written)))

function patternsIn(reading: Reading, { words, isPrefix }: Term) {
  const tokens = mainTokensOf(words, reading)
  const written = words.at(-1) ?? ''
  const last = wordOf(written)
  // The stretch may go on in the text, where its last character then begins a pair.
  if (!last) {
    const isOneCharacter = charactersOf(written).length === 1
    return [{ tokens: isOneCharacter ? tokens : tokens.slice(0, -1), isPrefix: isOneCharacter }]
  }
  const begun = { tokens: tokens.with(-1, last.form), isPrefix: true }
  const whole = { tokens, isPrefix: false }
  return isPrefix ? (words.length === 1 ? [begun] : [begun, whole]) : [whole]
}

/** What tells a word as it is typed from the others of its stem. None where the index cannot tell. */
export function typedPatternsOf({ words: [written = '', ...more], isPrefix }: Term) {
  const word = more.length === 0 && !isPrefix ? wordOf(written) : null
  if (!word?.script) return []
  const tokens = LANGUAGES[word.script].map((language) => word.tokensIn(language))
  if (tokens.every(({ form }) => form === null)) return []
  return [...new Set(tokens.map(({ main, form }) => form ?? main))].map((token) => ({
    tokens: [token],
    isPrefix: false,
  }))
}

/** The runs of tokens, any of which shows that an item has the term. */
export function patternsOf(term: Term) {
  const word = term.words.length === 1 && !term.isPrefix && wordOf(term.words[0] ?? '')
  if (word) return soughtTokensOf(word).map((token) => ({ tokens: [token], isPrefix: false }))
  const patterns = EVERY_READING.flatMap((reading) => patternsIn(reading, term))
  return [...new Map(patterns.map((pattern) => [JSON.stringify(pattern), pattern])).values()]
}
