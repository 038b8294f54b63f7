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
    for (const [language, words = []] of Object.entries(LISTS))
      for (const each of words) languagesByWord.get(each)?.push(language) ?? languagesByWord.set(each, [language])
  }
  return languagesByWord.get(word) ?? []
}
