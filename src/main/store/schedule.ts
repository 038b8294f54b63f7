import type { Sql } from './sqlite'

/** How a source publishes. Every sum fades with time. */
export interface Rhythm {
  /** When it was last read. */
  readMs: number
  /** For each hour of the day in UTC: the items that came in it, and for how many hours it was watched. */
  items: number[]
  hours: number[]
  /** How many times over those items have replaced its fastest listing. */
  turnovers: number
  latelyPerHour: number
}

/** What a source's scans have shown about when to come again. */
export interface Pace {
  rhythm?: Rhythm
  /** In a row. */
  failures: number
  /** The last scan could not ask: there was no connection, or the site was held already. */
  wasCutOff?: boolean
  /** The last scan left pages for the next. */
  hasBacklog?: boolean
}

export interface DueSource {
  key: number
  id: string
  /** Null if it has never been scanned. */
  lateMs: number | null
}

export class Schedule {
  constructor(private readonly sql: Sql) {}

  paceOf(key: number): Pace {
    const [json] = this.sql.column<string>('SELECT pace FROM paces WHERE source = ?', key)
    return json ? JSON.parse(json) : { failures: 0 }
  }

  setPace(key: number, pace: Pace): void {
    // The source may have been purged during its scan.
    this.sql.run('REPLACE INTO paces SELECT key, ? FROM sources WHERE key = ?', JSON.stringify(pace), key)
  }

  /** The sources that were just added come first, then those that are scanned most often and so have most to lose. */
  due(nowMs: number): DueSource[] {
    return this.sql.rows(
      `SELECT key, id, iif(last_scan_ms IS NULL, NULL, @nowMs - next_scan_ms) AS lateMs FROM sources
       WHERE NOT is_paused AND NOT is_removed AND next_scan_ms <= @nowMs
       ORDER BY next_scan_ms - last_scan_ms NULLS FIRST, next_scan_ms DESC`,
      { nowMs },
    )
  }

  /** The source's first start address. */
  startOf(key: number): string {
    return this.sql.column<string>('SELECT start FROM sources WHERE key = ?', key)[0] ?? ''
  }
}
