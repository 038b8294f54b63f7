import { STEMMERS, type Stemmed } from '../stems'
import { byWord, folded, isUnspaced, lowered } from '../words'
import { type Reading, type Script, signOf } from './reading'

/** A word's tokens in one language. */
export interface Tokens {
  /** Stands for the word in its place, where phrases find it. */
  main: string
  /** Other stems by which it is found. */
  others: string[]
  /** The folded word, where a prefix of it could be longer than `main`. */
  form: string | null
}

const CACHED_WORDS = 100_000
const LONGEST_TOKEN = 64
const NONE: string[] = []
const UMLAUTS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue' }

/** Letters that tell a word's language, whatever text it is quoted in. */
const OWN_LETTERS: [Stemmed, RegExp][] = [
  ['de', /[äöüß]/],
  ['fr', /[éèêàâçîôû]/],
  ['es', /[ñáéíóú]/],
]

// A stem carries its language, or the French stem of "news" would find the English "new". It does so at its end, so
// that a prefix finds stems and forms alike.
const tokenOf = (word: string, language: Stemmed) => `${STEMMERS[language](word)}_${language}`

/** Arabic and Hebrew write articles, conjunctions and prepositions as part of the next word. */
const CLITICS = [/^[وف]?(?:[بك]?ال|لل)(?=..)/, /^[وف]?[بلك]?(?=...)/, /^ו?ש?[בלמכ]?ה?(?=..)/]

function withoutClitics(form: string): string[] {
  const length = form < 'א' ? 0 : Math.max(...CLITICS.map((clitics) => clitics.exec(form)?.[0].length ?? 0))
  return length > 0 ? Array.from({ length }, (_, at) => form.slice(at + 1)) : NONE
}

/** A word of a script that has spaces, with what is known of it so far. */
export class Word {
  readonly form: string
  /** Null where no stemmer applies. */
  readonly script: Script | null
  readonly sign: Stemmed | undefined
  private readonly small: string
  private readonly known: Record<Stemmed, Tokens | null> = {
    en: null,
    de: null,
    fr: null,
    es: null,
    ru: null,
    uk: null,
  }

  constructor(written: string) {
    this.small = lowered(written).slice(0, LONGEST_TOKEN)
    this.form = folded(this.small)
    this.script = /^[a-z]+$/.test(this.form) ? 'latin' : /^[а-яіїє]+$/.test(this.form) ? 'cyrillic' : null
    this.sign = signOf(this.form)
  }

  tokensIn(language: Stemmed): Tokens {
    this.known[language] ??= this.tokenise(language)
    return this.known[language]
  }

  tokensAs(reading: Reading): Tokens {
    return this.tokensIn(this.script === 'cyrillic' ? reading.cyrillic : reading.latin)
  }

  private tokenise(assumed: Stemmed): Tokens {
    const { form, small, script } = this
    if (!script) return { main: form, others: withoutClitics(form), form: null }
    const language = script === 'latin' ? assumed : /[іїє]/.test(form) ? 'uk' : /[ыэъ]/.test(form) ? 'ru' : assumed
    const main = tokenOf(form, language)
    const others = script === 'latin' && small !== form ? this.accented(language).filter((each) => each !== main) : NONE
    return { main, others, form: main.startsWith(form) ? null : form }
  }

  private accented(language: Stemmed): string[] {
    const { small, form } = this
    const languages = [language, ...OWN_LETTERS.filter(([, letters]) => letters.test(small)).map(([own]) => own)]
    // Only these two stemmers make use of accents.
    const stems = languages.map((each) => tokenOf(each === 'fr' || each === 'es' ? small : form, each))
    const spelledOut = small.replace(/[äöü]/g, (letter) => UMLAUTS[letter] ?? letter)
    return [...new Set(spelledOut === small ? stems : [...stems, tokenOf(folded(spelledOut), language)])]
  }
}

const spacedWordOf = byWord(CACHED_WORDS, (written) => new Word(written))

/** Null for a stretch of a script without spaces. */
export const wordOf = (written: string): Word | null => (isUnspaced(written) ? null : spacedWordOf(written))

export const charactersOf = (stretch: string): string[] => [...stretch.normalize('NFKC')]

/** Each character with the next, and the last alone: so any two are one token, and any one begins a token. */
export const pairsOf = (characters: string[]): string[] =>
  characters.map((character, at) => character + (characters[at + 1] ?? ''))
