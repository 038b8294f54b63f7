import lists from 'stopwords-iso' with { type: 'json' }

const LISTS: Record<string, string[] | undefined> = lists
const sets = new Map<string, ReadonlySet<string>>()

/** The commonest words of a language, in lower case. The lists hold some content words too, so they are hints. */
export function stopWordsOf(language: string): ReadonlySet<string> {
  const set = sets.get(language) ?? new Set(LISTS[language])
  sets.set(language, set)
  return set
}

let languagesByWord: Map<string, string[]> | undefined

/** The languages in which a word is a stop word. */
export function languagesWith(word: string): string[] {
  if (!languagesByWord) {
    languagesByWord = new Map()
    for (const [language, words = []] of Object.entries(LISTS)) {
      const alone = [language]
      for (const each of words) languagesByWord.set(each, languagesByWord.get(each)?.concat(language) ?? alone)
    }
  }
  return languagesByWord.get(word) ?? []
}

/** The names of the days and the months, which news is full of and seldom about. */
export function dateWordsOf(language: string): ReadonlySet<string> {
  if (!/^[a-z]{2,3}$/.test(language)) return new Set()
  const format = new Intl.DateTimeFormat(language, { weekday: 'long', day: 'numeric', month: 'long', timeZone: 'UTC' })
  // The first days of a year's months fall on all seven days of the week.
  const dates = Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2001, month)))
  return new Set(
    dates
      .join(' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}]+/gu),
  )
}
