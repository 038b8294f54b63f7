import type { LogEntry } from '../../shared/monitor'
import type { Sql } from './sqlite'

export type LogNote = Pick<LogEntry, 'level' | 'kind' | 'message'> & Partial<Pick<LogEntry, 'problems'>>

/** What happened to each source. */
export class Log {
  constructor(private readonly sql: Sql) {}

  add(sourceKey: number, nowMs: number, { level, kind, message, problems = [] }: LogNote): void {
    this.sql.run(
      'INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?)',
      sourceKey,
      nowMs,
      level,
      kind,
      message,
      JSON.stringify(problems),
    )
  }
}
