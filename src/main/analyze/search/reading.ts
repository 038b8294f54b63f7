import { primaryOf } from '../language-tags'
import type { Stemmed } from '../stems'

export const LANGUAGES = { latin: ['en', 'de', 'fr', 'es'], cyrillic: ['ru', 'uk'] } as const
export type Script = keyof typeof LANGUAGES

/** The language in which the words of each script are stemmed. */
export type Reading = Record<Script, Stemmed>

/** Folded words that are common in one of the languages and rare in the others. */
const COMMON_WORDS: Record<Stemmed, string> = {
  en: 'the and of to is that for with has have are were from this by be it at its their after not new',
  de: 'der das und ist nicht ein eine einen mit von zu dem den im auf fur sich auch wird werden sind nach bei uber',
  fr: 'le les et est une du dans pour qui sur au aux pas avec ce cette sont ont il elle',
  es: 'el los las del y por con una para al como pero sus fue esta han',
  ru: 'и что это как он она они из с от был была были его также или но который после',
  uk: 'і що це як він вона вони із з від був була були його також або але який після та',
}

const LANGUAGE_OF_WORD = new Map(
  Object.values(LANGUAGES)
    .flat()
    .flatMap((language) => COMMON_WORDS[language].split(' ').map((word) => [word, language] as const)),
)

/** The language that a folded word is a sign of. */
export const signOf = (form: string): Stemmed | undefined => (form.length > 7 ? undefined : LANGUAGE_OF_WORD.get(form))

/** A text of fewer words may show no sign of its language. */
const SHORT_WORDS = 40
/** So many common words of a second language make a passage in it. */
const PASSAGE_SIGNS = 4

/**
 * The languages to stem a text in, the likeliest first. Its own words count for more than its label, which may be wrong,
 * and says nothing of what it quotes.
 */
export function readingsOf(
  words: ({ sign: Stemmed | undefined } | null)[],
  label: string | null,
): [Reading, ...Reading[]] {
  const signs = new Map<Stemmed, number>()
  for (const word of words) {
    const language = word?.sign
    if (language) signs.set(language, (signs.get(language) ?? 0) + 1)
  }
  const labelled = primaryOf(label)
  const signsOf = (language: Stemmed) => signs.get(language) ?? 0
  const weightOf = (language: Stemmed) => signsOf(language) + (language === labelled ? 1.5 : 0)

  function languagesOf(script: Script): Stemmed[] {
    const all = LANGUAGES[script].toSorted((a, b) => weightOf(b) - weightOf(a))
    const isShown = all.some((language) => signsOf(language) > (language === labelled ? 0 : 1))
    if (!isShown && words.length < SHORT_WORDS) return all
    return all.filter((language, at) => at === 0 || language === labelled || signsOf(language) >= PASSAGE_SIGNS)
  }
  const [latin = 'en', ...otherLatin] = languagesOf('latin')
  const [cyrillic = 'ru', ...otherCyrillic] = languagesOf('cyrillic')
  return [
    { latin, cyrillic },
    ...otherLatin.map((other) => ({ latin: other, cyrillic })),
    ...otherCyrillic.map((other) => ({ latin, cyrillic: other })),
  ]
}
