import type { LogEntry } from '../../shared/monitor'
import type { Sql } from './sqlite'

export type LogNote = Pick<LogEntry, 'level' | 'kind' | 'message'> & Partial<Pick<LogEntry, 'problems' | 'run'>>

type Row = Omit<LogEntry, 'time' | 'problems' | 'run'> & { timeMs: number; problems: string; run: string }

/** Per source, of each kind apart, so that scans never push out a repair. */
const KEPT_ENTRIES = 60

/** What happened to each source. */
export class Log {
  constructor(private readonly sql: Sql) {}

  add(sourceKey: number, nowMs: number, { level, kind, message, problems = [], run = null }: LogNote): void {
    this.sql.run(
      'INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)',
      ...[sourceKey, nowMs, level, kind, message, JSON.stringify(problems), JSON.stringify(run)],
    )
    const ofKind = 'FROM log WHERE source = @sourceKey AND kind = @kind'
    this.sql.run(
      `DELETE ${ofKind} AND seq <= (SELECT seq ${ofKind} ORDER BY seq DESC LIMIT 1 OFFSET ${KEPT_ENTRIES})`,
      {
        sourceKey,
        kind,
      },
    )
  }

  remove(seq: number): void {
    this.sql.run('DELETE FROM log WHERE seq = ?', seq)
  }

  /** Newest first. */
  of(sourceKey: number, limit = Number.MAX_SAFE_INTEGER): LogEntry[] {
    const sql = `SELECT seq, time_ms AS timeMs, level, kind, message, problems, run FROM log
      WHERE source = ? ORDER BY seq DESC LIMIT ?`
    return this.sql.rows<Row>(sql, sourceKey, limit).map(({ timeMs, problems, run, ...rest }) => ({
      ...rest,
      time: new Date(timeMs).toISOString(),
      problems: JSON.parse(problems),
      run: JSON.parse(run),
    }))
  }
}
