import { english, french, german, russian, spanish } from 'multilingual-stemmer'
import { ukrainianStem } from './ukrainian'
import { byWord, folded } from './words'

const CACHED_WORDS = 50_000
/** Nothing longer is a word of a language. */
const LONGEST_WORD = 40

// A stem is taken from the folded word, so that accents need not be typed. Snowball knows these endings only with them.
const withFrenchAccents = (word: string) =>
  word.replace(/e(?=(?:e|re)s?$)|(?<=it)e(?=s?$)/, (_, at: number) => (word[at + 1] === 'r' ? 'è' : 'é'))
const withSpanishAccents = (word: string) => word.replace(/(?<=log)i(?=as?$)|i(?=amos$)/, 'í')

const STEMMERS = {
  en: english,
  de: german,
  fr: (word: string) => french(withFrenchAccents(word)),
  es: (word: string) => spanish(withSpanishAccents(word)),
  ru: russian,
  uk: ukrainianStem,
}

export type Stemmed = keyof typeof STEMMERS

export const isStemmed = (language: string): language is Stemmed => Object.hasOwn(STEMMERS, language)

/** `de` of `de-AT`. */
export const primaryOf = (language: string | null): string => language?.toLowerCase().split(/[-_]/)[0] ?? ''

/** The folded stem of a word in small letters. */
export const stemOf = (word: string, language: Stemmed): string =>
  word.length > LONGEST_WORD ? word : folded(STEMMERS[language](word)) || word

const stemmers = new Map<string, (word: string) => string>()

/** Gives the folded stem of a word as it is written. In a language that has no stemmer, that is the folded word. */
export function stemmerOf(language: string | null): (word: string) => string {
  const code = primaryOf(language)
  const key = isStemmed(code) ? code : ''
  const stemmer = stemmers.get(key) ?? byWord(CACHED_WORDS, key ? (word) => stemOf(folded(word), key) : folded)
  stemmers.set(key, stemmer)
  return stemmer
}
