import type { Problem } from '../../../shared/problem'
import type { Sql } from '../sqlite'

export type Condition = 'ok' | 'degraded' | 'broken'

/** A source as an alert names it. */
export interface HealthChange {
  id: string
  title: string
  state: Condition
  problem: Problem | null
}

/** A source whose state is not the one that the operator was last told of. */
export interface UntoldChange extends HealthChange {
  key: number
  /** It broke, or had broken, because its site or the network was down. */
  isOutage: boolean
  /** Since when, and for how many scans in a row, it has been sound, or has had a fault. */
  sinceMs: number
  scans: number
  toldMs: number
  /** How many alerts it has had in close succession. */
  toldCount: number
}

const OF_LIVE_SOURCES = 'FROM breakages JOIN sources ON key = source WHERE NOT is_paused AND NOT is_removed'
const IS_SAME_RUN = "(state = 'ok') = (excluded.state = 'ok')"

/** What scans have seen of each source that has ever had trouble, and what the operator has been told of it. */
export class Breakages {
  constructor(private readonly sql: Sql) {}

  noteSound(source: number, nowMs: number): void {
    this.sql.run(
      `UPDATE breakages SET since_ms = iif(state = 'ok', since_ms, ?), scans = iif(state = 'ok', scans + 1, 1),
         state = 'ok', problem = NULL, is_in_doubt = 0
       WHERE source = ? AND (state <> 'ok' OR told_state <> 'ok' OR is_in_doubt)`,
      ...[nowMs, source],
    )
  }

  /** Its site is down, and may yet come back unnoticed. */
  noteDoubt(source: number): void {
    this.sql.run(
      'INSERT INTO breakages (source, is_in_doubt) VALUES (?, 1) ON CONFLICT DO UPDATE SET is_in_doubt = 1',
      source,
    )
  }

  noteFault(source: number, state: Condition, problem: Problem | null, isOutage: boolean, nowMs: number): void {
    this.sql.run(
      `INSERT INTO breakages (source, state, problem, is_outage, since_ms) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET since_ms = iif(${IS_SAME_RUN}, since_ms, excluded.since_ms),
         scans = iif(${IS_SAME_RUN}, scans + 1, 1), state = excluded.state, problem = excluded.problem,
         is_outage = excluded.is_outage, is_in_doubt = 0`,
      ...[source, state, problem && JSON.stringify(problem), Number(isOutage), nowMs],
    )
  }

  /** From broken to degraded is no news: the source still needs someone. */
  untold(): UntoldChange[] {
    const rows = this.sql.rows<
      Omit<UntoldChange, 'problem' | 'isOutage'> & { problem: string | null; isOutage: number }
    >(
      `SELECT key, id, title, breakages.state, problem, is_outage AS isOutage, since_ms AS sinceMs, scans,
         told_ms AS toldMs, told_count AS toldCount
       ${OF_LIVE_SOURCES} AND breakages.state <> told_state
         AND NOT (breakages.state = 'degraded' AND told_state = 'broken') ORDER BY breakages.state, id`,
    )
    return rows.map((row) => ({ ...row, problem: row.problem && JSON.parse(row.problem), isOutage: !!row.isOutage }))
  }

  /** The sources that may be about to break for an outage. */
  countInDoubt(): number {
    return this.sql.column<number>(`SELECT count(*) ${OF_LIVE_SOURCES} AND is_in_doubt`)[0] ?? 0
  }

  /** The sources that an outage broke, and that have not been scanned since then. */
  countUntried(sinceMs: number): number {
    const sql = `SELECT count(*) ${OF_LIVE_SOURCES} AND is_outage AND breakages.state <> 'ok' AND last_scan_ms < ?`
    return this.sql.column<number>(sql, sinceMs)[0] ?? 0
  }

  /** Filtered, hidden and purged ones count: they too show that it has worked. */
  hasItems(source: number): boolean {
    return !!this.sql.row('SELECT 1 FROM items WHERE source = ?', source)
  }

  lastToldMs(): number {
    return this.sql.column<number | null>('SELECT max(told_ms) FROM breakages')[0] ?? 0
  }

  markTold(source: number, toldCount: number, nowMs: number): void {
    const sql = 'UPDATE breakages SET told_state = state, told_count = ?, told_ms = ? WHERE source = ?'
    this.sql.run(sql, toldCount, nowMs, source)
  }
}
