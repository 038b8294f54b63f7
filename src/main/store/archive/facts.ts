import type { Sql } from '../sqlite'
import type { UnstudiedItem } from './unstudied'

/** What the analysis has found out about each item. */
export class Facts {
  constructor(private readonly sql: Sql) {}

  set({ seq, source, timeMs }: UnstudiedItem, language: string | null): void {
    this.sql.run(
      `INSERT INTO item_facts (item, source, time_ms, language) VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET time_ms = excluded.time_ms, language = excluded.language`,
      ...[seq, source, timeMs, language],
    )
  }

  forget(seq: number): void {
    this.sql.run('DELETE FROM item_facts WHERE item = ?', seq)
  }

  /** Gives the feeds of these sources a new version. */
  announce(sources: number[]): void {
    for (const key of new Set(sources))
      this.sql.run('UPDATE sources SET feed_version = feed_version + 1 WHERE key = ?', key)
  }
}
