import type { Problem } from '../../shared/problem'
import { OUTSIDE_FEED } from './items'
import type { PagePlace } from './pages'
import type { Sql } from './sqlite'

/** What a listing held when it was last read without a gap: the place to page back to. */
export interface Trail {
  /** A digest of the rules that it was read with. */
  rules: string
  /** The signs of its entries, from the top. */
  marks: number[][]
  /** It was read to its last page. */
  isWhole: boolean
  /** What is dated before this was old already. */
  horizonMs: number | null
  /** Since when scans have failed to get back to it. */
  openSinceMs?: number
  /** Of a trail with no marks, which the archive stands in for: the last item that was stored when it was laid. */
  lastSeq?: number
  /** Of a script's list that has its newest first: how many more readings may end at its marks before one is whole. */
  shortReadings?: number
  /** Of a script's list: its dates, or entries that were pushed down, have shown that new ones come in at its top. */
  growsAtTop?: boolean
}

/** How far a configurator's items go. */
export interface Reach {
  newestMs: number
  lastSeq: number
}

const LATEST_ITEMS = 20
const RECENT_ITEMS = 500

/** One source's trails. They outlast a change of its rules, since a repair comes after a gap. */
export class Trails {
  constructor(
    private readonly sql: Sql,
    private readonly source: number,
  ) {}

  of({ configurator, depth, key }: PagePlace): Trail | undefined {
    const sql = 'SELECT trail FROM trails WHERE source = ? AND configurator = ? AND depth = ? AND key = ?'
    const [json] = this.sql.column<string>(sql, this.source, configurator, depth, key)
    return json ? JSON.parse(json) : undefined
  }

  keep({ configurator, depth, key }: PagePlace, trail: Trail): void {
    const values = [this.source, configurator, depth, key, JSON.stringify(trail)]
    const moveOn = 'earlier = coalesce(earlier, trail), trail = excluded.trail'
    this.sql.run(`INSERT INTO trails VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT DO UPDATE SET ${moveOn}`, ...values)
  }

  /** What was found on the way is in the feed, so there is no going back. */
  settle(): void {
    this.sql.run('UPDATE trails SET earlier = NULL WHERE source = ? AND earlier NOT NULL', this.source)
  }

  /** Back to where they were when items last arrived, as what has been found since is taken back. */
  rewind(): void {
    this.sql.run(
      `DELETE FROM losses WHERE source = @source AND found_ms > (SELECT last_scan_ms FROM sources WHERE key = @source)
       AND key IN (SELECT key FROM trails WHERE source = @source AND earlier NOT NULL)`,
      { source: this.source },
    )
    this.sql.run('UPDATE trails SET trail = earlier, earlier = NULL WHERE source = ? AND earlier NOT NULL', this.source)
  }

  takeAll(): (PagePlace & { trail: Trail })[] {
    const sql = 'DELETE FROM trails WHERE source = ? RETURNING configurator, depth, key, trail'
    const rows = this.sql.rows<PagePlace & { trail: string }>(sql, this.source)
    return rows.map((row) => ({ ...row, trail: JSON.parse(row.trail) }))
  }

  /** None for a configurator with no date among the source's recent items. A date in the future counts for no more than now. */
  reachOf(configurator: number): Reach | undefined {
    return this.sql.row(
      `SELECT max(min(unixepoch(published) * 1000, first_seen_ms)) AS newestMs, max(seq) AS lastSeq
       FROM (SELECT seq, configurator, published, first_seen_ms FROM items
         WHERE source = ? AND arrival NOT NULL ORDER BY arrival DESC LIMIT ${RECENT_ITEMS})
       WHERE configurator = ? HAVING newestMs NOT NULL`,
      this.source,
      configurator,
    )
  }

  noteLoss({ key }: PagePlace, problem: Problem, nowMs: number): void {
    this.sql.run('REPLACE INTO losses VALUES (?, ?, ?, ?)', this.source, key, nowMs, JSON.stringify(problem))
  }

  lossesSince(timeMs: number): Problem[] {
    const sql = 'SELECT problem FROM losses WHERE source = ? AND found_ms > ?'
    return this.sql.column<string>(sql, this.source, timeMs).map((json) => JSON.parse(json))
  }

  /** The dates of the source's latest items, those that have yet to arrive first; sorted from the oldest. */
  latestDatesMs(): number[] {
    const some = (which: string) => `SELECT * FROM (SELECT published FROM items ${which} LIMIT ${LATEST_ITEMS})`
    const waiting = some(`${OUTSIDE_FEED} AND hidden_reason IS NULL`)
    const arrived = some('WHERE source = @source AND arrival > 0 ORDER BY arrival DESC')
    return this.sql.column(
      `SELECT unixepoch(published) * 1000 AS dateMs
       FROM (${waiting} UNION ALL ${arrived} LIMIT ${LATEST_ITEMS})
       WHERE dateMs IS NOT NULL ORDER BY dateMs`,
      { source: this.source },
    )
  }
}
