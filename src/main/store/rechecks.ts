import type { Validators } from '../web/types'
import type { PagePlace, PendingPage } from './pages'
import type { Sql } from './sqlite'

/** A recent article that will be looked at again. */
export interface Recheck {
  page: PendingPage
  firstReadMs: number
  validators?: Validators
}

export class Rechecks {
  constructor(
    private readonly sql: Sql,
    private readonly source: number,
  ) {}

  firstReadMs({ configurator, key }: PagePlace): number | undefined {
    const sql = 'SELECT first_read_ms FROM rechecks WHERE source = ? AND configurator = ? AND key = ?'
    return this.sql.column<number>(sql, this.source, configurator, key)[0]
  }

  /** The newest articles first, as they are the likeliest to have changed. */
  due(nowMs: number, count: number): Recheck[] {
    const sql = 'SELECT recheck FROM rechecks WHERE source = ? AND due_ms <= ? ORDER BY first_read_ms DESC LIMIT ?'
    return this.sql.column<string>(sql, this.source, nowMs, count).map((json) => JSON.parse(json))
  }

  keep(recheck: Recheck, dueMs: number): void {
    const { page, firstReadMs } = recheck
    const values = [this.source, page.configurator, page.key, firstReadMs, dueMs, JSON.stringify(recheck)]
    this.sql.run('REPLACE INTO rechecks VALUES (?, ?, ?, ?, ?, ?)', ...values)
  }

  drop({ configurator, key }: PagePlace): void {
    this.sql.run(
      'DELETE FROM rechecks WHERE source = ? AND configurator = ? AND key = ?',
      this.source,
      configurator,
      key,
    )
  }

  postpone(nowMs: number, untilMs: number): void {
    this.sql.run('UPDATE rechecks SET due_ms = ? WHERE source = ? AND due_ms <= ?', untilMs, this.source, nowMs)
  }

  dropReadBefore(timeMs: number): void {
    this.sql.run('DELETE FROM rechecks WHERE source = ? AND first_read_ms < ?', this.source, timeMs)
  }

  forget(): void {
    this.sql.run('DELETE FROM rechecks WHERE source = ?', this.source)
  }
}
