import { type Print, printOf } from '../../analyze/copies/print'
import { languageOf, type Written } from '../../analyze/language'
import { baseLanguage } from '../../analyze/language-tags'
import { type Mentions, mentionsOf } from '../../analyze/mentions'
import { indexEntryOf } from '../../analyze/search/entry'
import type { Wording } from '../../analyze/traits'
import { type Passage, wordingOf } from '../../analyze/wording'
import { wordsOf } from '../../analyze/words'
import type { IndexEntry } from '../../store/archive/search-index'
import type { UnstudiedItem } from '../../store/archive/unstudied'

export interface StudyInput {
  items: UnstudiedItem[]
}

export type Unidentified = Written & { language: string | null }

/** What the worker finds out about one item. */
export interface Study {
  language: string | null
  entry: IndexEntry
  wording: Wording
  mentions: Mentions
  print: Print
  copyMarks: number[]
}

const passageOf = (text: string | null): Passage => ({ text: text ?? '', words: wordsOf(text ?? '') })

async function study(item: UnstudiedItem): Promise<Study> {
  const language = await languageOf(item, item.declaredLanguage, item.sourceLanguage)
  const [title, text] = [passageOf(item.title), passageOf(item.text)]
  const body = item.text === null ? passageOf(item.summary) : text
  const wording = wordingOf(title, body, language)
  const { print, marks } = printOf(wording, body.text)
  return {
    language,
    entry: indexEntryOf(item, language, { title: title.words, text: text.words }),
    wording,
    mentions: mentionsOf(wording, baseLanguage(language)),
    print,
    copyMarks: marks,
  }
}

/** The intake's work in its thread. */
export default async function studyAll({ items }: StudyInput): Promise<Study[]> {
  const studies: Study[] = []
  for (const item of items) studies.push(await study(item))
  return studies
}

/** The languages alone. `language` is the declared one. */
export const identify = (items: Unidentified[]): Promise<(string | null)[]> =>
  Promise.all(items.map((item) => languageOf(item, item.language)))
