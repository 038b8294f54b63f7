import type { FilterRule, ItemFilter } from '../../../shared/archive'
import type { Problem } from '../../../shared/problem'
import type { Filterable } from '../../extract/filter'
import { OUTSIDE_FEED } from '../items'
import { Settings } from '../settings'
import type { Sql } from '../sqlite'

export interface StoredFilter extends Omit<FilterRule, 'source'> {
  id: number
  /** A key; null for all sources. */
  source: number | null
}

/** An item that waits for the filters' verdict. */
export interface Unjudged extends Filterable {
  ticket: number
  seq: number
  source: number
  /** It is new or edited, and no feed shows it until it is judged. */
  isFresh: number
  /** Its source file's filter has changed. */
  isForFile: number
  ownReason: string | null
  /** Set while the filter that holds it is one that has been switched off. */
  stoppedHolder: number | null
}

/** False of a row of `items` that is new or edited and has yet to meet the filters. No feed may show such a row. */
export const IS_JUDGED = 'NOT EXISTS (SELECT 1 FROM unjudged WHERE unjudged.item = items.seq AND is_fresh)'

const UNJUDGED = `SELECT ticket, seq, items.source, is_fresh AS isFresh, is_for_file AS isForFile, title, text, author,
  iif(withheld.item IS NULL, hidden_reason, own_reason) AS ownReason,
  (SELECT id FROM filters WHERE id = filter AND problem NOT NULL) AS stoppedHolder
  FROM unjudged JOIN items ON seq = unjudged.item LEFT JOIN withheld ON withheld.item = seq WHERE ticket = ?`
const QUEUE = 'INSERT OR IGNORE INTO unjudged (item, source)'
const BATCH_ITEMS = 200
const BATCH_CHARS = 2_000_000

/** The operator's filters, and the queue of items that they have yet to judge. The latest queued are judged first. */
export class Filters {
  private readonly settings: Settings

  constructor(private readonly sql: Sql) {
    this.settings = new Settings(sql)
  }

  /** Grows with every change, so that verdicts reached before one can be dropped. */
  get version(): number {
    return this.settings.get('filtersVersion') ?? 0
  }

  all(): ItemFilter[] {
    const rows = this.sql.rows<FilterRule & { id: number; count: number; problem: string | null }>(
      `SELECT filters.id, sources.id AS source, kind, value, problem,
         (SELECT count(*) FROM withheld WHERE filter = filters.id) AS count
       FROM filters LEFT JOIN sources ON key = source ORDER BY sources.id, filters.id`,
    )
    return rows.map((row) => ({ ...row, effect: 'exclude', problem: row.problem ? JSON.parse(row.problem) : null }))
  }

  /** Those in force for any of these sources, the oldest first. */
  applyingTo(sources: number[]): StoredFilter[] {
    return this.sql.rows(
      `SELECT id, source, kind, value FROM filters
       WHERE problem IS NULL AND (source IS NULL OR source IN (SELECT value FROM json_each(?))) ORDER BY id`,
      JSON.stringify(sources),
    )
  }

  /** The sources whose files may have a filter. */
  filesWithFilter(): { key: number; id: string; text: string }[] {
    return this.sql.rows(`SELECT key, id, text FROM sources JOIN revisions USING (revision)
      WHERE source = key AND NOT is_removed AND instr(text, 'filter') ORDER BY id`)
  }

  countWithReason(source: number, reason: string): number {
    const sql = `SELECT count(*) FROM items ${OUTSIDE_FEED} AND hidden_reason = @reason`
    return this.sql.column<number>(sql, { source, reason })[0] ?? 0
  }

  add({ source, kind, value }: Omit<StoredFilter, 'id'>): number {
    const added = this.sql.run('INSERT INTO filters (source, kind, value) VALUES (?, ?, ?)', source, kind, value)
    if (source === null) {
      // The archive joins the queue a batch at a time. What is about to arrive cannot wait for its turn.
      this.settings.set('filterSweep', this.sql.column<number | null>('SELECT max(seq) FROM items')[0] ?? 0)
      this.sql.run(`${QUEUE} SELECT seq, source FROM items INDEXED BY items_outside_feed
        WHERE source IN (SELECT key FROM sources) AND arrival IS NULL AND hidden_reason IS NULL`)
    } else this.sql.run(`${QUEUE} SELECT seq, source FROM items WHERE source = ? ORDER BY seq`, source)
    this.noteChange()
    return Number(added.lastInsertRowid)
  }

  /** False if there is no such filter. */
  remove(id: number): boolean {
    this.sql.run(`${QUEUE} SELECT item, source FROM withheld WHERE filter = ? ORDER BY item`, id)
    this.noteChange()
    return this.sql.run('DELETE FROM filters WHERE id = ?', id).changes > 0
  }

  switchOff(id: number, problem: Problem): void {
    this.sql.run('UPDATE filters SET problem = ? WHERE id = ?', JSON.stringify(problem), id)
  }

  /** Has a source's stored items judged by its file's filter of today. */
  queueForFile(source: number): void {
    this.sql.run(
      `INSERT INTO unjudged (item, source, is_for_file) SELECT seq, source, 1 FROM items WHERE source = ? ORDER BY seq
       ON CONFLICT DO UPDATE SET is_for_file = 1`,
      source,
    )
    this.noteChange()
  }

  giveUpOnFile(source: number): void {
    this.sql.run('UPDATE unjudged SET is_for_file = 0 WHERE source = ?', source)
  }

  private noteChange(): void {
    this.settings.set('filtersVersion', this.version + 1)
  }

  isBusy(): boolean {
    return !!this.settings.get('filterSweep') || !!this.sql.row('SELECT 1 FROM unjudged WHERE NOT is_fresh')
  }

  /** The next batch, of one source or of all. */
  next(source?: number): Unjudged[] {
    if (source === undefined) this.refill()
    const [where, values] = source === undefined ? ['', []] : ['WHERE source = ?', [source]]
    const sql = `SELECT ticket FROM unjudged ${where} ORDER BY ticket DESC LIMIT ${BATCH_ITEMS}`
    const batch: Unjudged[] = []
    let chars = 0
    for (const ticket of this.sql.column<number>(sql, ...values)) {
      const item = chars < BATCH_CHARS ? this.sql.row<Unjudged>(UNJUDGED, ticket) : undefined
      if (item) batch.push(item)
      chars += item?.text?.length ?? 0
    }
    return batch
  }

  private refill(): void {
    if (!this.settings.get('filterSweep') || this.sql.row('SELECT 1 FROM unjudged')) return
    this.sql.transaction(() => {
      const latest = `SELECT seq FROM items WHERE seq <= ? ORDER BY seq DESC LIMIT ${BATCH_ITEMS}`
      const seqs = this.sql.column<number>(latest, this.settings.get('filterSweep'))
      const lowest = seqs.at(-1) ?? 1
      this.sql.run(`${QUEUE} SELECT seq, source FROM items WHERE seq BETWEEN ? AND ?`, lowest, seqs[0] ?? 0)
      this.settings.set('filterSweep', lowest - 1)
    })
  }

  /** Takes an item off the queue. False if it has been edited, or judged by another, since it was read. */
  take({ ticket, seq, isFresh }: Unjudged): boolean {
    if (this.sql.run('DELETE FROM unjudged WHERE ticket = ?', ticket).changes === 0) return false
    const itsFeed = 'SELECT source FROM items WHERE seq = ? AND arrival NOT NULL'
    if (isFresh) this.sql.run(`UPDATE sources SET feed_version = feed_version + 1 WHERE key = (${itsFeed})`, seq)
    return true
  }
}
