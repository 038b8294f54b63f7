import { english, french, german, russian, spanish } from 'multilingual-stemmer'
import { primaryOf } from './language-tags'
import { ukrainianStem } from './ukrainian'
import { byWord, folded } from './words'

const CACHED_WORDS = 20_000
/** Nothing longer is a word of a language. */
const LONGEST_WORD = 40

// A stem is taken from the folded word, so that accents need not be typed. Snowball knows these endings only with them.
const withFrenchAccents = (word: string) =>
  word.replace(/e(?=(?:e|re)s?$)|(?<=it)e(?=s?$)/, (_, at: number) => (word[at + 1] === 'r' ? 'è' : 'é'))
const withSpanishAccents = (word: string) => word.replace(/(?<=log)i(?=as?$)|i(?=amos$)/, 'í')

const cached = (stem: (word: string) => string) =>
  byWord(CACHED_WORDS, (word) => (word.length > LONGEST_WORD ? word : stem(word) || word))

/** Each takes a word in small letters. The index and the analysis share them, so a word is stemmed once. */
export const STEMMERS = {
  en: cached(english),
  de: cached(german),
  fr: cached((word) => folded(french(withFrenchAccents(word)))),
  es: cached((word) => folded(spanish(withSpanishAccents(word)))),
  ru: cached(russian),
  uk: cached(ukrainianStem),
}

export type Stemmed = keyof typeof STEMMERS

const isStemmed = (language: string): language is Stemmed => Object.hasOwn(STEMMERS, language)

/** Gives the folded stem of a word as it is written. In a language that has no stemmer, that is the folded word. */
export function stemmerOf(language: string | null): (word: string) => string {
  const code = primaryOf(language)
  return isStemmed(code) ? (word) => STEMMERS[code](folded(word)) : folded
}
