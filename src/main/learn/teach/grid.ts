import type { FieldValue } from '../../../shared/item'
import { CORE_FIELDS, type CoreField, givesMessages, type Structure } from '../../../shared/source/types'
import type { Cell } from '../../../shared/teaching'
import { contextOf, type Settings } from '../../extract/context'
import type { Reading } from '../../extract/reading'
import { readTarget } from '../../extract/target'
import { decodePage, type PageBytes } from '../../page/page'
import { judgeColumn } from '../fields'

export interface GridInput {
  structure: Structure
  settings: Settings
  pages: PageBytes[]
  /** How many of the first pages the operator has seen. */
  markedCount: number
}

/** Shown while no field has a rule. */
const USUAL: CoreField[] = ['title', 'published', 'author', 'content']
const MOST_MESSAGES = 50

function coreValue({ values, ownId }: Reading, field: CoreField): FieldValue {
  return field === 'id' ? ownId : field === 'content' ? values.text : values[field]
}

/** What a structure gives on some pages: a column of cells for each field. */
export function gridOf({ structure, settings, pages, markedCount }: GridInput): { fields: string[]; rows: Cell[][] } {
  const readings = pages.map((bytes) => {
    const context = contextOf(decodePage(bytes, settings.encoding), settings, structure)
    return readTarget(context, { structure, settings }).readings.slice(0, MOST_MESSAGES)
  })
  const ruled = CORE_FIELDS.filter((field) => structure[field])
  const custom = Object.keys(structure.fields ?? {})
  const core = ruled.length + custom.length > 0 ? ruled : USUAL.filter((field) => structure[field] !== false)

  function columnOf(read: (reading: Reading) => FieldValue, isAutomatic: (reading: Reading) => boolean): Cell[] {
    const values = readings.map((ofPage) => {
      const each = ofPage.map(read)
      return givesMessages(structure) && each.some((value) => value !== null) ? each : (each[0] ?? null)
    })
    const judgements = judgeColumn(values, values.slice(0, markedCount))
    return values.map((value, at): Cell => {
      if (value === null) return { value, verdict: 'missing' }
      if (readings[at]?.every(isAutomatic)) return { value, verdict: 'automatic' }
      // Pages of messages differ in length by nature.
      return { value, verdict: 'fine', ...(!givesMessages(structure) && judgements[at]) }
    })
  }

  const columns = [
    ...core.map((field) =>
      columnOf(
        (reading) => coreValue(reading, field),
        ({ byRule }) => ruled.includes(field) && !byRule.includes(field),
      ),
    ),
    ...custom.map((name) =>
      columnOf(
        ({ values }) => values.fields?.[name] ?? null,
        () => false,
      ),
    ),
  ]
  return { fields: [...core, ...custom], rows: pages.map((_, at) => columns.flatMap((column) => column[at] ?? [])) }
}
