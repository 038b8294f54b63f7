import { languageOf } from '../../analyze/language'
import { indexEntryOf } from '../../analyze/search/entry'
import type { IndexEntry } from '../../store/archive/search-index'
import type { UnstudiedItem } from '../../store/archive/unstudied'

export interface StudyInput {
  items: UnstudiedItem[]
}

/** What the worker finds out about one item. */
export interface Study {
  language: string | null
  entry: IndexEntry
}

/** The intake's work in its thread. A stage that needs an item's text or words adds its part to `Study` here. */
export default async function studyAll({ items }: StudyInput): Promise<Study[]> {
  const languages = await Promise.all(items.map((item) => languageOf(item, item.declaredLanguage, item.sourceLanguage)))
  return items.map((item, at) => ({
    language: languages[at] ?? null,
    entry: indexEntryOf(item, languages[at] ?? null),
  }))
}
