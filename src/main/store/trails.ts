import type { Problem } from '../../shared/problem'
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
}

const LATEST_ITEMS = 20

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
    this.sql.run('REPLACE INTO trails VALUES (?, ?, ?, ?, ?)', ...values)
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
    const some = (which: string) =>
      `SELECT * FROM (SELECT published FROM items WHERE source = @source AND ${which} LIMIT ${LATEST_ITEMS})`
    return this.sql.column(
      `SELECT unixepoch(published) * 1000 AS dateMs
       FROM (${some('arrival IS NULL AND hidden_reason IS NULL')} UNION ALL ${some('arrival > 0 ORDER BY arrival DESC')} LIMIT ${LATEST_ITEMS})
       WHERE dateMs IS NOT NULL ORDER BY dateMs`,
      { source: this.source },
    )
  }
}
