import { randomUUID } from 'node:crypto'
import type { ItemValues } from '../../shared/item'
import type { CoreField } from '../../shared/source/types'
import type { DateValue } from '../extract/values'
import { rowOfValues, VALUE_COLUMNS, type ValuesRow, valuesOfRow } from './item-rows'
import type { Sql } from './sqlite'

/** How an item's values were read. */
export interface ItemNotes {
  byRule: CoreField[]
  /** Digests of the rules that read it, and of the `id` rule among them. */
  rules: string
  idRule: string | null
  ownId: string | null
  encoding: string | null
  date: DateValue | null
  hasOwnLink: boolean
}

export interface ItemRecord {
  values: ItemValues
  notes: ItemNotes
  /** Why it is kept out of feeds. */
  hiddenReason: string | null
  /** Its home: the configurator and the page whose readings may change it. */
  configurator: number
  pageKey: string
}

export interface StoredItem extends ItemRecord {
  seq: number
  id: string
  /** False until the scan that found it ends. */
  hasArrived: boolean
  isOnPage: boolean
  updatedMs: number | null
}

type Row = ValuesRow &
  Omit<StoredItem, 'values' | 'notes' | 'hasArrived' | 'isOnPage'> & {
    notes: string
    arrival: number | null
    isOnPage: number
  }

const ITEMS = `SELECT seq, id, arrival, hidden_reason AS hiddenReason, configurator, page_key AS pageKey,
  is_on_page AS isOnPage, updated_ms AS updatedMs, notes, ${VALUE_COLUMNS.join(', ')} FROM items`

const WRITTEN = ['hidden_reason', 'configurator', 'page_key', 'is_date_open', 'notes', ...VALUE_COLUMNS]
const INSERT = `INSERT INTO items (id, source, is_on_page, first_seen_ms, ${WRITTEN.join(', ')})
  VALUES (@id, @source, 1, @nowMs, ${WRITTEN.map((column) => `@${column}`).join(', ')})`
const UPDATE = `UPDATE items SET ${WRITTEN.map((column) => `${column} = @${column}`).join(', ')},
  arrival = iif(@hidden_reason IS NULL, arrival, NULL) WHERE seq = @seq`

function itemOf(row: Row): StoredItem {
  const { seq, id, hiddenReason, configurator, pageKey, updatedMs } = row
  const flags = { hasArrived: row.arrival !== null, isOnPage: !!row.isOnPage }
  return {
    seq,
    id,
    hiddenReason,
    configurator,
    pageKey,
    updatedMs,
    ...flags,
    notes: JSON.parse(row.notes),
    values: valuesOfRow(row),
  }
}

const columnsOf = ({ values, notes, hiddenReason, configurator, pageKey }: ItemRecord) => ({
  ...rowOfValues(values),
  hidden_reason: hiddenReason,
  configurator,
  page_key: pageKey,
  is_date_open: Number(!!notes.date?.choices),
  notes: JSON.stringify(notes),
})

/** One source's items, as a scan writes them. */
export class Items {
  constructor(
    private readonly sql: Sql,
    private readonly source: number,
  ) {}

  /** The latest item that has had this key. */
  byKey(key: string): StoredItem | undefined {
    const latest = 'SELECT max(item) FROM item_keys WHERE source = ? AND key = ?'
    const row = this.sql.row<Row>(`${ITEMS} WHERE seq = (${latest})`, this.source, key)
    return row && itemOf(row)
  }

  /** The messages that a page held when it was last read. */
  onPage(configurator: number, pageKey: string): StoredItem[] {
    const where = 'source = ? AND configurator = ? AND page_key = ? AND is_on_page'
    return this.sql.rows<Row>(`${ITEMS} WHERE ${where}`, this.source, configurator, pageKey).map(itemOf)
  }

  /** Those whose date could be read with the day first or the month first. */
  withOpenDate(): StoredItem[] {
    return this.sql.rows<Row>(`${ITEMS} WHERE source = ? AND is_date_open`, this.source).map(itemOf)
  }

  insert(record: ItemRecord, nowMs: number): number {
    const id = `urn:uuid:${randomUUID()}`
    return Number(this.sql.run(INSERT, { ...columnsOf(record), id, source: this.source, nowMs }).lastInsertRowid)
  }

  /** Keeps the version that it replaces, if that was ever more than a first reading within one scan. */
  update(old: StoredItem, record: ItemRecord, nowMs: number): void {
    const hasChanged = JSON.stringify(record.values) !== JSON.stringify(old.values)
    this.sql.run(UPDATE, { ...columnsOf(record), seq: old.seq })
    if (hasChanged && (old.hasArrived || old.hiddenReason !== null)) {
      this.sql.run('INSERT INTO item_versions VALUES (?, ?, ?)', old.seq, nowMs, JSON.stringify(old.values))
      this.sql.run('UPDATE items SET updated_ms = ? WHERE seq = ?', nowMs, old.seq)
    }
    if (old.hasArrived && (hasChanged || record.hiddenReason !== null))
      this.feedChanged(record.hiddenReason === null ? 0 : -1, nowMs)
  }

  /** Oldest first. */
  versions(id: string): ItemValues[] {
    const sql =
      'SELECT item_values FROM item_versions JOIN items ON item = seq WHERE id = ? ORDER BY item_versions.rowid'
    return this.sql.column<string>(sql, id).map((json) => JSON.parse(json))
  }

  addKeys(seq: number, keys: string[]): void {
    for (const key of keys) this.sql.run('INSERT OR IGNORE INTO item_keys VALUES (?, ?, ?)', this.source, key, seq)
  }

  forgetKey(key: string): void {
    this.sql.run('DELETE FROM item_keys WHERE source = ? AND key = ?', this.source, key)
  }

  setOnPage(seq: number, isOnPage: boolean): void {
    this.sql.run('UPDATE items SET is_on_page = ? WHERE seq = ?', Number(isOnPage), seq)
  }

  /** Takes back what was no item after all. One that readers may have seen is kept, hidden, with the reason. */
  retract(item: StoredItem, reason: string, nowMs: number): void {
    this.sql.run('DELETE FROM item_keys WHERE item = ?', item.seq)
    if (item.hasArrived) this.update(item, { ...item, hiddenReason: reason }, nowMs)
    else this.sql.run('DELETE FROM items WHERE seq = ?', item.seq)
  }

  /**
   * Lets the items that a scan found into the feed, oldest first, and counts them. They wait until then so that a
   * feed is in the order of its dates, and so that a wall can be taken back unseen.
   */
  arrive(nowMs: number): number {
    const waiting = this.sql.column<number>(
      `SELECT seq FROM items WHERE source = ? AND arrival IS NULL AND hidden_reason IS NULL
       ORDER BY unixepoch(published) NULLS LAST, seq DESC`,
      this.source,
    )
    const [first = 1] = this.sql.column<number>('SELECT coalesce(max(arrival), 0) + 1 FROM items')
    for (const [at, seq] of waiting.entries())
      this.sql.run('UPDATE items SET arrival = ? WHERE seq = ?', first + at, seq)
    this.sql.run(
      'UPDATE sources SET last_scan_first_arrival = ? WHERE key = ?',
      waiting.length > 0 ? first : null,
      this.source,
    )
    if (waiting.length > 0) this.feedChanged(waiting.length, nowMs)
    return waiting.length
  }

  private feedChanged(addedCount: number, nowMs: number): void {
    this.sql.run(
      'UPDATE sources SET item_count = item_count + ?, feed_version = feed_version + 1, feed_changed_ms = ? WHERE key = ?',
      ...[addedCount, nowMs, this.source],
    )
  }
}
