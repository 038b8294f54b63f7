import type { Column, RejectedField, SourceField } from '../../../shared/archive'
import { groupBy } from '../../../shared/group-by'
import type { FieldValue } from '../../../shared/item'
import type { Sql } from '../sqlite'

export interface KeyedField {
  sourceKey: number
  field: string
}

const SAMPLED_ITEMS = 40

const fieldsOf = (rows: SourceField[]) => rows.map(({ source, field }) => ({ source, field }))

/** Which custom fields the operator has said mean the same, and which do not. */
export class Vocabulary {
  constructor(private readonly sql: Sql) {}

  columns(): Column[] {
    const rows = this.sql.rows<SourceField & { name: string }>(
      'SELECT name, id AS source, field FROM column_fields JOIN sources ON key = source ORDER BY name, id',
    )
    return [...groupBy(rows, ({ name }) => name)].map(([name, fields]) => ({ name, fields: fieldsOf(fields) }))
  }

  add(name: string, fields: KeyedField[]): void {
    for (const { sourceKey, field } of fields)
      this.sql.run('INSERT INTO column_fields VALUES (?, ?, ?)', sourceKey, field, name)
  }

  /** False if there is no such column. */
  remove(name: string): boolean {
    return this.sql.run('DELETE FROM column_fields WHERE name = ?', name).changes > 0
  }

  rejected(): RejectedField[] {
    return this.sql.rows(
      'SELECT rejection, side, id AS source, field FROM rejected_fields JOIN sources ON key = source',
    )
  }

  reject(sides: KeyedField[][]): void {
    const [rejection] = this.sql.column<number>('SELECT coalesce(max(rejection), 0) + 1 FROM rejected_fields')
    for (const [side, fields] of sides.entries()) {
      for (const { sourceKey, field } of fields)
        this.sql.run('INSERT OR IGNORE INTO rejected_fields VALUES (?, ?, ?, ?)', rejection, side, sourceKey, field)
    }
  }

  /** Removed ones too, whose items are still exported. */
  sourcesWithItems(): { key: number; id: string }[] {
    return this.sql.rows('SELECT key, id FROM sources WHERE item_count > 0 ORDER BY id')
  }

  /** The custom fields of a source's latest items. */
  sample(sourceKey: number): Record<string, FieldValue>[] {
    const sql = `SELECT fields FROM items WHERE source = ? AND arrival NOT NULL ORDER BY arrival DESC LIMIT ${SAMPLED_ITEMS}`
    return this.sql.column<string | null>(sql, sourceKey).flatMap((json) => (json === null ? [] : JSON.parse(json)))
  }
}
