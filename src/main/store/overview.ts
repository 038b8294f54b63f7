import type { SourceState } from '../../shared/api'
import { DAY_MS } from '../../shared/duration'
import type { MonitorRow } from '../../shared/monitor'
import { Repairs } from './repairs'
import { decodedSummary, isoOf, SUMMARY_COLUMNS, type SummaryRow } from './sources'
import type { Sql } from './sqlite'

type Row = SummaryRow & Pick<MonitorRow, 'since'> & { arrivals: string }

const ROWS = `SELECT ${SUMMARY_COLUMNS},
  iif(is_paused OR state = 'new', NULL, ${isoOf('state_since_ms')}) AS since,
  (SELECT json_group_array(json_array(day - @firstDay, count)) FROM arrivals WHERE source = key AND day >= @firstDay) AS arrivals
  FROM sources WHERE NOT is_removed`

/** The number of a moment's day on this machine's calendar, as the `arrivals` table counts days. */
export const dayNumberOf = (timeMs: number): number =>
  Math.floor((timeMs - new Date(timeMs).getTimezoneOffset() * 60_000) / DAY_MS)

export const dateOfDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10)

/**
 * All sources at a glance, from counts that triggers keep: nothing here reads an item. The triggers also number each
 * change, whichever process made it, so that a window asks only for what it has not seen.
 */
export class Overview {
  constructor(private readonly sql: Sql) {}

  lastChange(): number {
    return this.sql.column<number | null>('SELECT max(seq) FROM changes')[0] ?? 0
  }

  /** The ids of the sources that changed. Null if anything may have: one was removed or renamed, or a secret set. */
  changedAfter(change: number): string[] | null {
    const ids = this.sql.column<string | null>(
      'SELECT id FROM changes LEFT JOIN sources ON key = source WHERE seq > ?',
      change,
    )
    return ids.every((id) => id !== null) ? ids : null
  }

  /** Of all sources, or of those with these ids. */
  rows(firstDay: number, dayCount: number, ids: string[] | null): Omit<MonitorRow, 'remedy'>[] {
    const rows = ids
      ? this.sql.rows<Row>(`${ROWS} AND id IN (SELECT value FROM json_each(@ids))`, {
          firstDay,
          ids: JSON.stringify(ids),
        })
      : this.sql.rows<Row>(ROWS, { firstDay })
    const repairs = new Repairs(this.sql).notices()
    return rows.map((row) => {
      const arrivals = new Array<number>(dayCount).fill(0)
      for (const [at, count] of JSON.parse(row.arrivals)) if (at < dayCount) arrivals[at] = count
      return { ...decodedSummary(row), since: row.since, arrivals, repair: repairs.get(row.id) ?? null }
    })
  }

  /** Notes the state that a scan ended in. Returns the state before it, as the last scan left it. */
  enterState(key: number, state: SourceState, nowMs: number): SourceState {
    const [before = 'new'] = this.sql.column<SourceState>('SELECT scanned_state FROM sources WHERE key = ?', key)
    if (before !== state)
      this.sql.run('UPDATE sources SET scanned_state = ?, state_since_ms = ? WHERE key = ?', state, nowMs, key)
    return before
  }

  totalsByState(): { state: SourceState; sources: number; items: number }[] {
    return this.sql.rows(`SELECT iif(is_paused, 'paused', state) AS state, count(*) AS sources, sum(item_count) AS items
      FROM sources WHERE NOT is_removed GROUP BY 1`)
  }

  /** When the source that has been due for longest fell due; null with nothing in the schedule. */
  firstDueMs(): number | null {
    const sql = 'SELECT min(next_scan_ms) FROM sources WHERE NOT is_paused AND NOT is_removed'
    return this.sql.column<number | null>(sql)[0] ?? null
  }
}
