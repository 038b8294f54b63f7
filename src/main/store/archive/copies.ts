import { PURGED } from '../retention'
import type { Sql } from '../sqlite'
import { bytesOf } from './blobs'
import type { StoredPrint } from './facts'

export interface PrintedItem {
  seq: number
  source: number
  timeMs: number
  group: number | null
  print: StoredPrint
}

type Row = Omit<PrintedItem, 'print'> & { title: Buffer; text: Buffer }

/** The groups of items that have one text. */
export class Copies {
  constructor(private readonly sql: Sql) {}

  printed(seq: number): PrintedItem | undefined {
    const sql = `SELECT item AS seq, source, time_ms AS timeMs, copy_group AS "group", title, text
      FROM item_facts JOIN item_prints USING (item) WHERE item = ?`
    const row = this.sql.row<Row>(sql, seq)
    if (!row) return undefined
    const { title, text, ...rest } = row
    return { ...rest, print: { title: new Uint16Array(bytesOf(title)), text: new Uint16Array(bytesOf(text)) } }
  }

  /** Takes the item out of its group, and gives a few of those that it was with. */
  leave(seq: number, count: number): number[] {
    const group = this.groupOf(seq)
    const others = `SELECT 1 FROM item_facts CROSS JOIN items ON seq = item
      WHERE copy_group = ? AND item <> ? AND hidden_reason IS NOT '${PURGED}'`
    // Purged copies have no text by which it could find its way back to them.
    if (!group || !this.sql.row(others, group, seq)) return []
    const wasHead = !this.sql.row('SELECT 1 FROM item_facts WHERE item = ? AND copy_of NOT NULL', seq)
    this.sql.run('UPDATE item_facts SET copy_group = NULL, copy_of = NULL WHERE item = ?', seq)
    if (wasHead) this.sql.run('INSERT INTO regroup VALUES (?)', group)
    return this.earliest(group, count)
  }

  /** Makes one group of the item, these others and all that they were with. */
  join(seq: number, others: PrintedItem[]): void {
    const [known, ...merged] = [this.groupOf(seq), ...others.map(({ group }) => group)].filter(
      (group) => group !== null,
    )
    const unused = 'SELECT coalesce(max(copy_group), 0) + 1 FROM item_facts WHERE copy_group NOT NULL'
    const group = known ?? this.sql.column<number>(unused)[0] ?? 1
    const [head = null] = this.earliest(group, 1)
    for (const each of [seq, ...others.filter((other) => other.group === null).map((other) => other.seq)])
      this.sql.run('UPDATE item_facts SET copy_group = ?, copy_of = nullif(?, item) WHERE item = ?', group, head, each)
    for (const each of merged) this.sql.run('UPDATE item_facts SET copy_group = ? WHERE copy_group = ?', group, each)
    if (merged.length > 0 || this.earliest(group, 1)[0] !== head) this.sql.run('INSERT INTO regroup VALUES (?)', group)
  }

  private groupOf(seq: number): number | null {
    return this.sql.column<number | null>('SELECT copy_group FROM item_facts WHERE item = ?', seq)[0] ?? null
  }

  private earliest(group: number, count: number): number[] {
    const sql = 'SELECT item FROM item_facts WHERE copy_group = ? ORDER BY is_hidden, time_ms, item LIMIT ?'
    return this.sql.column(sql, group, count)
  }
}
