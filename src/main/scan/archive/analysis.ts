import { weigh } from '../../analyze/keywords'
import { labelsOf } from '../../analyze/labels'
import { baseLanguage } from '../../analyze/language-tags'
import { storyMarksOf } from '../../analyze/stories'
import type { Terms } from '../../analyze/terms'
import type { UnstudiedItem } from '../../store/archive/unstudied'
import type { Store } from '../../store/store'
import { countTerms } from './counting'
import { groupCopies, groupStory } from './grouping'
import type { Study } from './study'

export interface Studied {
  item: UnstudiedItem
  study: Study
}

/** An item on its way into the archive. It has its row of `item_facts`. */
export interface Taken extends Studied {
  terms: Terms
}

/** Writes a batch's facts, keywords, copies and stories, and gives each item's terms. Call it in a transaction. */
export function analyse(store: Store, batch: Studied[]): Taken[] {
  const uncounted = new Map<string, Uint32Array[]>()
  for (const { item, study } of batch) {
    const language = baseLanguage(study.language)
    const lists = uncounted.get(language) ?? []
    uncounted.set(language, lists)
    if (!store.facts.begin(item, study.language)) lists.push(study.mentions.ids)
  }
  const counts = new Map([...uncounted].map(([language, lists]) => [language, countTerms(store, language, lists)]))

  return batch.map(({ item, study }) => {
    const { seq, source, timeMs } = item
    const { print, copyMarks } = study
    const language = baseLanguage(study.language)
    const terms = weigh(study.mentions, counts.get(language) ?? countTerms(store, language, []))
    groupCopies(store, seq, { print, source, timeMs }, copyMarks)
    groupStory(store, seq, { terms, source, timeMs }, language)
    const labels = labelsOf(terms, study.wording, item.title ?? '', item.text ?? item.summary ?? '')
    store.facts.keep(seq, { terms, labels, print, marks: [...copyMarks, ...storyMarksOf({ terms, timeMs }, language)] })
    return { item, study, terms }
  })
}
