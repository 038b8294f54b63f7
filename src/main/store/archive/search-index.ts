import type { Sql } from '../sqlite'
import { COLUMN_WEIGHTS, FACET_TOKENS, placeOf, SHARD_ITEMS, STANDINGS, secondOf, shardOf, tableOf } from './shards'

/** Tokens parted by spaces. Those of a `…Forms` column are in no order, and so make no phrase. */
export type IndexEntry = Record<Exclude<keyof typeof COLUMN_WEIGHTS, 'facets'>, string>

interface Row {
  place: number
  columns: IndexEntry & { facets: string }
}

const COLUMNS = Object.keys(COLUMN_WEIGHTS)
/** After so many writes, a shard that is full is merged into one segment, where a word is found in one seek. */
const UNTIDY_WRITES = 2000
const PAGES_PER_WRITE = 4
const STEP_PAGES = 200
const STEP_DROPS = 1000

const FACTS = `SELECT facts.source, time_ms AS timeMs, facts.language, old.place AS oldPlace,
    iif(hidden_reason NOT NULL, ${STANDINGS.filtered}, arrival NOT NULL) AS standing
  FROM item_facts AS facts JOIN items ON seq = facts.item LEFT JOIN search_entries AS old USING (item)
  WHERE facts.item = ?`
const SET_ENTRY = `INSERT INTO search_entries VALUES (?, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET place = excluded.place, language = excluded.language`

interface Facts {
  source: number
  timeMs: number
  language: string | null
  oldPlace: number | null
  standing: number
}

interface UntidyShard {
  shard: number
  merging: 'due' | 'begun' | null
}

/** Writes the full-text index. Triggers keep each entry's standing, and drop it with its item. */
export class SearchIndex {
  constructor(private readonly sql: Sql) {}

  /** Adds or replaces the entries of items that have their `item_facts`. Call it in a transaction. */
  write(entries: { seq: number; entry: IndexEntry }[]): void {
    const shards = new Map<number, Row[]>()
    for (const { seq, entry } of entries) {
      const facts = this.sql.row<Facts>(FACTS, seq)
      if (!facts) continue
      const { source, language, oldPlace, standing } = facts
      const [shard, second] = [shardOf(seq), secondOf(facts.timeMs)]
      const place = placeOf({ seq, second })
      if (oldPlace !== null) this.erase(shard, oldPlace)
      this.sql.run(SET_ENTRY, seq, place, standing, source, language)
      this.widen(shard, second)
      const facets = [
        FACET_TOKENS.all,
        FACET_TOKENS.source(source),
        language ? FACET_TOKENS.language(language) : '',
        FACET_TOKENS.title(entry.title),
        // Parted, so that they make no phrase.
        ...entry.titleForms.split(' ').map((form) => `_ ${FACET_TOKENS.title(form)}`),
      ]
      const rows = shards.get(shard) ?? []
      rows.push({ place, columns: { ...entry, facets: facets.join(' ') } })
      shards.set(shard, rows)
    }
    for (const [shard, rows] of shards) this.insert(shard, rows)
    if (shards.size > 0) this.tidyUp(entries.length * PAGES_PER_WRITE, Math.min(...shards.keys()))
  }

  /** One short step of erasing what has been dropped and of merging. False when there was nothing to do. */
  tidy(): boolean {
    const hasWork = this.sql.row('SELECT 1 FROM search_dropped') || this.untidyShard() !== undefined
    if (hasWork) this.sql.transaction(() => this.tidyUp(STEP_PAGES))
    return !!hasWork
  }

  private widen(shard: number, second: number): void {
    const { changes } = this.sql.run(
      `UPDATE search_shards SET oldest = min(oldest, @second), newest = max(newest, @second), writes = writes + 1
       WHERE shard = @shard`,
      { shard, second },
    )
    if (changes > 0) return
    const table = tableOf(shard)
    this.sql.connection.exec(
      `CREATE VIRTUAL TABLE ${table} USING fts5(${COLUMNS.join(', ')}, content = '', contentless_delete = 1,
         tokenize = "ascii tokenchars '_'");
       INSERT INTO ${table} (${table}, rank) VALUES ('automerge', 8)`,
    )
    this.sql.run('INSERT INTO search_shards VALUES (?, ?, ?, 1, NULL)', shard, second, second)
  }

  // FTS5 begins a new segment whenever a rowid is lower than the last, or another statement comes between.
  private insert(shard: number, rows: Row[]): void {
    const sql = `INSERT INTO ${tableOf(shard)} (rowid, ${COLUMNS.join(', ')})
      VALUES (?, ${COLUMNS.map((name) => `@${name}`).join(', ')})`
    for (const { place, columns } of rows.sort((a, b) => a.place - b.place)) this.sql.run(sql, BigInt(place), columns)
  }

  private erase(shard: number, place: number): void {
    this.sql.run(`DELETE FROM ${tableOf(shard)} WHERE rowid = ?`, BigInt(place))
  }

  private untidyShard(busyShard = -1): UntidyShard | undefined {
    const isFull = 'shard < (SELECT max(shard) FROM search_shards)'
    const isUntidy = `merging NOT NULL OR writes >= ${UNTIDY_WRITES} AND ${isFull}`
    return this.sql.row(`SELECT shard, merging FROM search_shards WHERE shard <> ? AND (${isUntidy})`, busyShard)
  }

  /** A deleted row's words stay in the file until its shard is merged. */
  private tidyUp(pages: number, busyShard?: number): void {
    const dropped = this.sql.rows<{ item: number; place: number }>(`SELECT * FROM search_dropped LIMIT ${STEP_DROPS}`)
    for (const { item, place } of dropped) {
      this.erase(shardOf(item), place)
      this.sql.run('DELETE FROM search_dropped WHERE item = ?', item)
      this.sql.run("UPDATE search_shards SET merging = 'due' WHERE shard = ?", shardOf(item))
    }
    const untidy = dropped.length > 0 ? undefined : this.untidyShard(busyShard)
    if (!untidy) return
    const first = untidy.shard * SHARD_ITEMS
    if (this.sql.row('SELECT 1 FROM search_entries WHERE item BETWEEN ? AND ?', first, first + SHARD_ITEMS - 1))
      this.merge(untidy, pages)
    else this.remove(untidy.shard)
  }

  private merge({ shard, merging }: UntidyShard, pages: number): void {
    const changesSoFar = () => this.sql.column<number>('SELECT total_changes()')[0] ?? 0
    const [table, before] = [tableOf(shard), changesSoFar()]
    // A negative count begins a merge of every segment, and a positive one goes on with it.
    const count = BigInt(merging === 'begun' ? pages : -pages)
    this.sql.run(`INSERT INTO ${table} (${table}, rank) VALUES ('merge', ?)`, count)
    // FTS5's own sign that there was nothing left to merge.
    const isDone = changesSoFar() - before < 2
    this.sql.run('UPDATE search_shards SET writes = 0, merging = ? WHERE shard = ?', isDone ? null : 'begun', shard)
  }

  private remove(shard: number): void {
    this.sql.connection.exec(`DROP TABLE ${tableOf(shard)}`)
    this.sql.run('DELETE FROM search_shards WHERE shard = ?', shard)
  }
}
