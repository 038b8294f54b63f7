import { z } from 'zod'
import type { CurationApi } from '../../shared/archive'
import { classifyBatch, isClassifying } from '../scan/archive/curation/classifying'
import { addFilter, hideItem, listFilters, removeFilter } from '../scan/archive/curation/filters'
import { judgeBatch } from '../scan/archive/curation/judging'
import { removeRubric, saveRubric } from '../scan/archive/curation/rubrics'
import { rejectProposal, removeColumn, saveColumn, vocabularyOf } from '../scan/archive/curation/vocabulary'
import { BY_ID, type Calls, command } from './call'
import type { Services } from './services'

const BY_NAME = z.object({ name: z.string() })
const RENAMING = BY_NAME.extend({ oldName: z.string().optional() })
const FIELDS = z.array(z.object({ source: z.string(), field: z.string() }))
const FILTER = z.object({ source: z.string().nullable(), kind: z.enum(['word', 'regex', 'author']), value: z.string() })

/** A change answers once it has reached the latest items. The background takes it to the rest. */
export function curationCalls({ engine }: Services): Calls<keyof CurationApi> {
  const { store } = engine
  return {
    listRubrics: () => store.rubrics.described(),
    saveRubric: command(RENAMING.extend({ query: z.string().nullable(), examples: z.array(z.string()) }), (rubric) => {
      saveRubric(store, rubric)
      classifyBatch(store)
    }),
    removeRubric: command(BY_NAME, ({ name }) => removeRubric(store, name)),
    listFilters: () => listFilters(store),
    addFilter: command(FILTER, (rule) => {
      addFilter(store, rule)
      return judgeBatch(engine)
    }),
    removeFilter: command(z.object({ id: z.number() }), ({ id }) => {
      removeFilter(store, id)
      return judgeBatch(engine)
    }),
    hideItem: command(BY_ID.extend({ hidden: z.boolean() }), ({ id, hidden }) => hideItem(engine, id, hidden)),
    getVocabulary: () => vocabularyOf(engine),
    saveColumn: command(RENAMING.extend({ fields: FIELDS }), (column) => saveColumn(store, column)),
    removeColumn: command(BY_NAME, ({ name }) => removeColumn(store, name)),
    rejectProposal: command(z.object({ fields: FIELDS }), ({ fields }) => rejectProposal(store, fields)),
    getCuration: () => ({ isFiltering: store.filters.isBusy(), isClassifying: isClassifying(store) }),
  }
}
