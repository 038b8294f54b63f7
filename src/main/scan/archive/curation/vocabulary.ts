import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Column, ColumnProposal, SourceField } from '../../../../shared/archive'
import { groupBy } from '../../../../shared/group-by'
import type { FieldValue } from '../../../../shared/item'
import { ProblemError, wrongInput } from '../../../../shared/problem'
import type { SampledField } from '../../../analyze/vocabulary/proposals'
import type { KeyedField } from '../../../store/archive/vocabulary'
import type { Store } from '../../../store/store'
import type { Engine } from '../../engine'
import { findSource } from '../../sources/catalogue'
import { checkedName } from '../names'

const SOURCES_A_TURN = 20
const SAMPLE_CHARS = 120
const ENTRIES_OF_A_LIST = 3

const wrongColumn = (message: string, fix: string) => wrongInput('wrong-column', message, fix)

function textsOf(value: FieldValue): string[] {
  if (Array.isArray(value)) return value.slice(0, ENTRIES_OF_A_LIST).flatMap(textsOf)
  if (value === null || value === '') return []
  return [(typeof value === 'object' ? JSON.stringify(value) : String(value)).slice(0, SAMPLE_CHARS)]
}

function fieldsOfSource(store: Store, key: number, source: string): SampledField[] {
  const entries = store.vocabulary.sample(key).flatMap((fields) => Object.entries(fields))
  return [...groupBy(entries, ([field]) => field)]
    .map(([field, named]) => ({ source, field, values: named.flatMap(([, value]) => textsOf(value)) }))
    .filter(({ values }) => values.length > 0)
}

/** `fields` are all that the sources' latest items have. */
export async function vocabularyOf({
  store,
  pool,
}: Engine): Promise<{ columns: Column[]; proposals: ColumnProposal[]; fields: SourceField[] }> {
  const fields: SampledField[] = []
  for (const [at, { key, id }] of store.vocabulary.sourcesWithItems().entries()) {
    fields.push(...fieldsOfSource(store, key, id))
    if (at % SOURCES_A_TURN === 0) await nextTurn()
  }
  const columns = store.vocabulary.columns()
  const proposals = await pool.run('columns', { fields, columns, rejected: store.vocabulary.rejected() })
  return { columns, proposals, fields: fields.map(({ source, field }) => ({ source, field })) }
}

function keyed(store: Store, fields: SourceField[]): (KeyedField & SourceField)[] {
  return fields.map(({ source, field }) => {
    const { key, id } = findSource(store, source, true)
    return { sourceKey: key, source: id, field }
  })
}

/** Finds the name of the column that a field is in. */
function columnFinder(store: Store): (field: SourceField) => string | undefined {
  const idOf = ({ source, field }: SourceField) => JSON.stringify([source, field])
  const columns = store.vocabulary.columns()
  const names = new Map(columns.flatMap(({ name, fields }) => fields.map((field) => [idOf(field), name])))
  return (field) => names.get(idOf(field))
}

export function saveColumn(store: Store, { oldName, ...column }: Column & { oldName?: string }): void {
  const name = checkedName(column.name, 'column')
  if (column.fields.length === 0) throw wrongColumn('The column has no field.', 'Choose some, or remove the column.')
  store.transaction(() => {
    if (oldName !== undefined) removeColumn(store, oldName)
    if (store.vocabulary.columns().some((each) => each.name === name))
      throw wrongColumn(`There is already a column “${name}”.`, 'Add the fields to that one, or choose another name.')
    const fields = keyed(store, column.fields)
    const columnOf = columnFinder(store)
    for (const [source, [first, second]] of groupBy(fields, (each) => each.source)) {
      if (first && second) {
        const message = `“${first.field}” and “${second.field}” are both fields of ${source}, and a cell holds one value.`
        throw wrongColumn(message, 'Leave one of them out.')
      }
      const other = first && columnOf(first)
      if (other)
        throw wrongColumn(`“${first.field}” of ${source} is in the column “${other}”.`, 'Take it out of that first.')
    }
    store.vocabulary.add(name, fields)
  })
}

export function removeColumn(store: Store, name: string): void {
  if (store.vocabulary.remove(name.normalize('NFC'))) return
  const problem = {
    code: 'no-such-column',
    message: `There is no column “${name}”.`,
    fix: '“feedwright column list” shows them.',
  }
  throw new ProblemError(problem, 'not-found')
}

/** No two of these are proposed together again, but for those that share a column now. */
export function rejectProposal(store: Store, fields: SourceField[]): void {
  store.transaction(() => {
    const columnOf = columnFinder(store)
    const apart = groupBy(keyed(store, fields), (field) => columnOf(field) ?? field)
    store.vocabulary.reject([...apart.values()])
  })
}
