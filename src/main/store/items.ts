import { randomUUID } from 'node:crypto'
import type { ItemValues } from '../../shared/item'
import type { CoreField } from '../../shared/source/types'
import type { DateValue } from '../extract/values'
import { UNPLACED, Withheld } from './archive/withheld'
import { rowOfValues, VALUE_COLUMNS, type ValuesRow, valuesOfRow } from './item-rows'
import { PURGED } from './retention'
import { Settings } from './settings'
import type { Sql } from './sqlite'

/** How an item's values were read. */
export interface ItemNotes {
  byRule: CoreField[]
  /** Digests of the rules that read it, and of the `id` rule among them. */
  rules: string
  idRule: string | null
  ownId: string | null
  /** Set on what came from a feed's entry. */
  guid?: string | null
  encoding: string | null
  date: DateValue | null
  hasOwnLink: boolean
}

export interface ItemRecord {
  values: ItemValues
  notes: ItemNotes
  /** Why the scan keeps it out of feeds. What the operator filters or hides is like any other item to a scan. */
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
  /** Only its link, title and date are left, and nothing brings it back. */
  isPurged: boolean
  /** Where it stood on its page when that was last read, from 1; 0 once it has left. */
  place: number
  updatedMs: number | null
}

type Row = ValuesRow &
  Omit<StoredItem, 'values' | 'notes' | 'hasArrived' | 'isPurged'> & {
    notes: string
    arrival: number | null
    /** Of a withheld item: its own reason, and whether its scan has ended. */
    hold: string | null
  }

const ITEMS = `SELECT seq, id, arrival, hidden_reason AS hiddenReason, configurator, page_key AS pageKey,
  place, updated_ms AS updatedMs, notes, ${VALUE_COLUMNS.join(', ')},
  (SELECT json_array(own_reason, kept_arrival NOT NULL OR is_by_hand) FROM withheld WHERE item = seq) AS hold FROM items`

/** Named, as the planner would rather read through every purged item. */
export const OUTSIDE_FEED = 'INDEXED BY items_outside_feed WHERE source = @source AND arrival IS NULL'
const RECENT_ITEMS = 2000

/** After every real one, so that any of them wins. */
const NO_CONFIGURATOR = 1_000_000

const WRITTEN = ['configurator', 'page_key', 'is_date_open', 'notes', ...VALUE_COLUMNS]
const INSERT = `INSERT INTO items (id, source, place, first_seen_ms, is_backlog, hidden_reason, ${WRITTEN.join(', ')})
  VALUES (@id, @source, @place, @nowMs, @backlog, @hidden_reason, ${WRITTEN.map((column) => `@${column}`).join(', ')})`
const UPDATE = `UPDATE items SET ${WRITTEN.map((column) => `${column} = @${column}`).join(', ')} WHERE seq = @seq`

function itemOf(row: Row): StoredItem {
  const { seq, id, configurator, pageKey, place, updatedMs } = row
  const isPurged = row.hiddenReason === PURGED
  const [hiddenReason, hasPlace] = row.hold && !isPurged ? JSON.parse(row.hold) : [row.hiddenReason, false]
  return {
    seq,
    id,
    hiddenReason,
    configurator,
    pageKey,
    updatedMs,
    place,
    hasArrived: row.arrival !== null || !!hasPlace || isPurged,
    isPurged,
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
  private readonly withheld: Withheld

  constructor(
    private readonly sql: Sql,
    private readonly source: number,
  ) {
    this.withheld = new Withheld(sql)
  }

  /** The latest item that has had this key. */
  byKey(key: string): StoredItem | undefined {
    const latest = 'SELECT max(item) FROM item_keys WHERE source = ? AND key = ?'
    const row = this.sql.row<Row>(`${ITEMS} WHERE seq = (${latest})`, this.source, key)
    return row && itemOf(row)
  }

  isShared(key: string): boolean {
    return this.sql.rows('SELECT 1 FROM item_keys WHERE source = ? AND key = ? LIMIT 2', this.source, key).length > 1
  }

  /** The latest of a configurator's items that were first seen before then, and then as many of its hidden ones. */
  latest(configurator: number, count: number, beforeMs = Number.MAX_SAFE_INTEGER): StoredItem[] {
    const own = `SELECT seq FROM items INDEXED BY items_by_source
      WHERE source = @source AND configurator = @configurator AND first_seen_ms < @beforeMs`
    const shown = `${own} AND arrival NOT NULL ORDER BY arrival DESC LIMIT @count`
    const hidden = `${own} AND arrival IS NULL AND hidden_reason NOT NULL
      AND EXISTS (SELECT 1 FROM item_keys WHERE item = seq) ORDER BY seq DESC LIMIT @count`
    const sql = `${ITEMS} WHERE seq IN (SELECT * FROM (${shown}) UNION ALL SELECT * FROM (${hidden}))
      ORDER BY arrival DESC, seq`
    return this.sql.rows<Row>(sql, { source: this.source, configurator, count, beforeMs }).map(itemOf)
  }

  /** The pages of the last articles to arrive, the latest published first. */
  latestPages(count: number): string[] {
    const last = `SELECT page_key, published, arrival FROM items WHERE source = ? AND arrival NOT NULL ORDER BY arrival DESC LIMIT ?`
    const sql = `SELECT page_key FROM (${last}) ORDER BY unixepoch(published) DESC, arrival DESC`
    return this.sql.column<string>(sql, this.source, count)
  }

  /** Those that a scan has found and not yet let into the feed. */
  waiting(configurator: number): StoredItem[] {
    const sql = `${ITEMS} WHERE seq IN (${UNPLACED} AND own_reason IS NULL AND NOT is_by_hand) AND configurator = @configurator`
    const passing = this.outsideFeed(configurator, null)
    return passing.concat(this.sql.rows<Row>(sql, { source: this.source, configurator }).map(itemOf))
  }

  outsideFeed(configurator: number, reason: string | null): StoredItem[] {
    const sql = `${ITEMS} ${OUTSIDE_FEED} AND hidden_reason IS @reason AND configurator = @configurator`
    return this.sql.rows<Row>(sql, { source: this.source, configurator, reason }).map(itemOf)
  }

  /** When the last item to arrive was found. */
  lastFoundMs(): number | undefined {
    const sql = 'SELECT first_seen_ms FROM items WHERE source = ? AND arrival NOT NULL ORDER BY arrival DESC LIMIT 1'
    return this.sql.column<number>(sql, this.source)[0]
  }

  /** True once, for a source whose items were stored before their wording was among their keys. */
  takeUnworded(): boolean {
    return this.sql.run('DELETE FROM unworded WHERE source = ?', this.source).changes > 0
  }

  /** Those of the source's recent items that were found or changed since then, the latest first. */
  changedSince(configurator: number, sinceMs: number, count: number): StoredItem[] {
    const last = (which: string) =>
      `SELECT * FROM (SELECT seq FROM items INDEXED BY items_by_source WHERE source = @source AND ${which} DESC LIMIT ${RECENT_ITEMS})`
    const recent = `${last('arrival NOT NULL ORDER BY arrival')} UNION ALL ${last('arrival IS NULL ORDER BY seq')}`
    const sql = `${ITEMS} WHERE seq IN (${recent}) AND configurator = @configurator
      AND coalesce(updated_ms, first_seen_ms) >= @sinceMs ORDER BY seq DESC LIMIT @count`
    return this.sql.rows<Row>(sql, { source: this.source, configurator, sinceMs, count }).map(itemOf)
  }

  /** What an item said just before then. */
  valuesAt({ seq, values }: StoredItem, timeMs: number): ItemValues {
    const sql = 'SELECT item_values FROM item_versions WHERE item = ? AND replaced_ms >= ? ORDER BY rowid LIMIT 1'
    const [json] = this.sql.column<string>(sql, seq, timeMs)
    return json ? JSON.parse(json) : values
  }

  /** The messages that a page held when it was last read. */
  onPage(configurator: number, pageKey: string): StoredItem[] {
    const where = 'source = ? AND configurator = ? AND page_key = ? AND place > 0'
    return this.sql.rows<Row>(`${ITEMS} WHERE ${where}`, this.source, configurator, pageKey).map(itemOf)
  }

  /** Those whose date could be read with the day first or the month first. */
  withOpenDate(): StoredItem[] {
    return this.sql.rows<Row>(`${ITEMS} WHERE source = ? AND is_date_open`, this.source).map(itemOf)
  }

  insert(record: ItemRecord, place: number, nowMs: number, isBacklog = false): number {
    const id = `urn:uuid:${randomUUID()}`
    const backlog = Number(isBacklog)
    const inserted = this.sql.run(INSERT, { ...columnsOf(record), id, source: this.source, place, nowMs, backlog })
    const seq = Number(inserted.lastInsertRowid)
    if (record.hiddenReason !== null) this.withheld.enter(seq)
    return seq
  }

  /** Keeps the version that it replaces, if that was ever more than a first reading within one scan. */
  update(old: StoredItem, record: ItemRecord, nowMs: number): void {
    if (old.isPurged) return
    const hasChanged = JSON.stringify(record.values) !== JSON.stringify(old.values)
    this.sql.run(UPDATE, { ...columnsOf(record), seq: old.seq })
    if (hasChanged && (old.hasArrived || old.hiddenReason !== null)) {
      this.sql.run('INSERT INTO item_versions VALUES (?, ?, ?)', old.seq, nowMs, JSON.stringify(old.values))
      this.sql.run('UPDATE items SET updated_ms = ? WHERE seq = ?', nowMs, old.seq)
    }
    if (old.hasArrived && hasChanged) this.feedChanged(0, nowMs)
    if (record.hiddenReason !== old.hiddenReason)
      this.withheld.amend(old.seq, { ownReason: record.hiddenReason }, nowMs, hasChanged)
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

  setPlace(seq: number, place: number): void {
    this.sql.run('UPDATE items SET place = ? WHERE seq = ?', place, seq)
  }

  /** `places` gives each configurator's new number. The items of one that has gone pass to whichever reads them next. */
  renumber(places: (number | null)[]): void {
    const newNumber = `coalesce(@places ->> configurator, ${NO_CONFIGURATOR})`
    const sql = `UPDATE items SET configurator = ${newNumber} WHERE source = @source AND configurator <> ${newNumber}`
    if (places.some((place, at) => place !== at))
      this.sql.run(sql, { places: JSON.stringify(places), source: this.source })
  }

  moveHome(configurator: number, fromKey: string, toKey: string): void {
    const sql = 'UPDATE items SET page_key = ? WHERE source = ? AND configurator = ? AND page_key = ? AND place > 0'
    this.sql.run(sql, toKey, this.source, configurator, fromKey)
  }

  /** Adds the keys that stored addresses have now that other parameters are ignored. */
  rekey(newKeyOf: (addressKey: string) => string): void {
    const keys = "SELECT key, item FROM item_keys WHERE source = ? AND key GLOB 'url:*[?]*'"
    for (const { key, item } of this.sql.rows<{ key: string; item: number }>(keys, this.source)) {
      this.addKeys(item, [`url:${newKeyOf(key.slice('url:'.length))}`])
    }
    const homes = "SELECT seq, page_key AS pageKey FROM items WHERE source = ? AND page_key GLOB '*[?]*'"
    for (const { seq, pageKey } of this.sql.rows<{ seq: number; pageKey: string }>(homes, this.source)) {
      this.sql.run('UPDATE items SET page_key = ? WHERE seq = ?', newKeyOf(pageKey), seq)
    }
  }

  /** Takes back what was no item after all. One that readers may have seen is kept, hidden, with the reason. */
  retract(item: StoredItem, reason: string, nowMs: number): void {
    this.sql.run('DELETE FROM item_keys WHERE item = ?', item.seq)
    if (item.hasArrived) this.update(item, { ...item, hiddenReason: reason }, nowMs)
    else this.delete(item)
  }

  delete({ seq }: StoredItem): void {
    this.sql.run('DELETE FROM items WHERE seq = ?', seq)
  }

  /**
   * Lets the items that a scan found into the feed, oldest first, and counts them. They wait until then so that a
   * feed is in the order of its dates, and so that a wall can be taken back unseen. A filtered one has its place kept.
   */
  arrive(nowMs: number): number {
    const found = `SELECT seq FROM items ${OUTSIDE_FEED} AND hidden_reason IS NULL UNION ALL ${UNPLACED}`
    const waiting = this.sql.column<number>(
      `SELECT seq FROM items WHERE seq IN (${found}) AND NOT EXISTS (SELECT 1 FROM unjudged WHERE item = seq)
       ORDER BY unixepoch(published) NULLS LAST, seq DESC`,
      { source: this.source },
    )
    const settings = new Settings(this.sql)
    const first = (settings.get('lastArrival') ?? 0) + 1
    if (waiting.length > 0) settings.set('lastArrival', first + waiting.length - 1)
    let count = 0
    for (const [at, seq] of waiting.entries()) {
      if (this.withheld.keepPlace(seq, first + at)) continue
      this.sql.run('UPDATE items SET arrival = ? WHERE seq = ?', first + at, seq)
      count++
    }
    this.sql.run('UPDATE sources SET last_scan_first_arrival = ? WHERE key = ?', count > 0 ? first : null, this.source)
    if (count > 0) this.feedChanged(count, nowMs)
    return count
  }

  private feedChanged(addedCount: number, nowMs: number): void {
    this.sql.run(
      'UPDATE sources SET item_count = item_count + ?, feed_version = feed_version + 1, feed_changed_ms = ? WHERE key = ?',
      ...[addedCount, nowMs, this.source],
    )
  }
}
