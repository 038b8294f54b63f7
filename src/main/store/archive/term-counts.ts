import type { Sql } from '../sqlite'
import { blobOf, bytesOf } from './blobs'

/** A language's counts are a snapshot and the additions since, so that a batch writes little and every process sees it. */
export class StoredTermCounts {
  constructor(private readonly sql: Sql) {}

  /** Unless it holds nothing after that addition. */
  snapshot(
    language: string,
    after: number,
  ): { last: number; items: number; slots: Uint16Array<ArrayBuffer> } | undefined {
    const sql = 'SELECT last, items, slots FROM term_counts WHERE language = ? AND last > ?'
    const row = this.sql.row<{ last: number; items: number; slots: Buffer }>(sql, language, after)
    return row && { ...row, slots: new Uint16Array(bytesOf(row.slots)) }
  }

  additions(language: string, after: number): { seq: number; items: number; ids: Uint32Array }[] {
    const sql = 'SELECT seq, items, ids FROM term_additions WHERE language = ? AND seq > ? ORDER BY seq'
    const rows = this.sql.rows<{ seq: number; items: number; ids: Buffer }>(sql, language, after)
    return rows.map((row) => ({ ...row, ids: new Uint32Array(bytesOf(row.ids)) }))
  }

  /** Each list is the distinct terms of one item. */
  add(language: string, lists: Uint32Array[]): void {
    const ids = Buffer.concat(lists.map(blobOf))
    this.sql.run('INSERT INTO term_additions VALUES (NULL, ?, ?, ?)', language, lists.length, ids)
  }

  keepSnapshot(language: string, last: number, items: number, slots: Uint16Array): void {
    this.sql.run('REPLACE INTO term_counts VALUES (?, ?, ?, ?)', language, last, items, blobOf(slots))
    this.sql.run('DELETE FROM term_additions WHERE language = ? AND seq <= ?', language, last)
  }
}
