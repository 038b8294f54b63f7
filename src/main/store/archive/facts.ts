import type { Sql } from '../sqlite'
import { blobOf, bytesOf } from './blobs'
import type { UnstudiedItem } from './unstudied'

export interface StoredTerms {
  ids: Uint32Array
  weights: Float32Array
}

export interface StoredPrint {
  title: Uint16Array
  text: Uint16Array
}

export interface Analysis {
  terms: StoredTerms
  /** How the first of the terms are written. The words of one name share a label. */
  labels: string[]
  print: StoredPrint
  /** The few numbers under which its copies and the other articles of its story will look for it. */
  marks: number[]
}

/** Under each mark only the latest items are tried, so that a common one costs no more than a rare one. */
const ITEMS_PER_MARK = 3
const MOST_KEYWORDS = 10

export const packTerms = ({ ids, weights }: StoredTerms): Buffer => Buffer.concat([blobOf(ids), blobOf(weights)])

export function unpackTerms(blob: Uint8Array): StoredTerms {
  const [bytes, count] = [bytesOf(blob), blob.length / 8]
  return { ids: new Uint32Array(bytes, 0, count), weights: new Float32Array(bytes, 4 * count, count) }
}

/** Keywords, from the JSON of an item's labels. */
export const keywordsOf = (labels: string): string[] => [...new Set<string>(JSON.parse(labels))].slice(0, MOST_KEYWORDS)

/** What the analysis has found out about each item. */
export class Facts {
  constructor(private readonly sql: Sql) {}

  /** Drops the item's earlier analysis. True if it had one in this language, and so is in that language's counts. */
  begin({ seq, timeMs }: UnstudiedItem, language: string | null): boolean {
    // Hiding takes no ticket, so it may have happened during the study.
    const insert = `INSERT OR IGNORE INTO item_facts (item, source, time_ms, language, is_hidden)
      SELECT seq, source, ?, ?, hidden_reason NOT NULL FROM items WHERE seq = ?`
    if (this.sql.run(insert, timeMs, language, seq).changes > 0) return false
    const [before] = this.sql.column<string | null>('SELECT language FROM item_facts WHERE item = ?', seq)
    this.sql.run('UPDATE item_facts SET time_ms = ?, language = ? WHERE item = ?', timeMs, language, seq)
    return this.sql.run('DELETE FROM item_terms WHERE item = ?', seq).changes > 0 && before === language
  }

  keep(seq: number, { terms, labels, print, marks }: Analysis): void {
    const [labelsJson, marksJson] = [JSON.stringify(labels), JSON.stringify(marks)]
    this.sql.run('INSERT INTO item_terms VALUES (?, ?, ?, ?)', seq, packTerms(terms), labelsJson, marksJson)
    this.sql.run('INSERT INTO item_prints VALUES (?, ?, ?)', seq, blobOf(print.title), blobOf(print.text))
    this.sql.run('INSERT OR IGNORE INTO item_marks SELECT value, ? FROM json_each(?)', seq, marksJson)
  }

  /** Of a purged item. One that has kept its place in feeds stays in its group of copies, with none of its words. */
  forget(seq: number): void {
    this.sql.run('DELETE FROM item_facts WHERE item = ? AND item NOT IN (SELECT item FROM withheld)', seq)
    this.sql.run('DELETE FROM item_terms WHERE item = ?', seq)
    this.sql.run('UPDATE item_facts SET story = NULL WHERE item = ?', seq)
  }

  /** The weighted terms of those of the items that have been analysed. */
  termsOf(seqs: number[]): Map<number, StoredTerms> {
    const sql = 'SELECT item, terms FROM item_terms WHERE item IN (SELECT value FROM json_each(?))'
    const rows = this.sql.rows<{ item: number; terms: Buffer }>(sql, JSON.stringify(seqs))
    return new Map(rows.map(({ item, terms }) => [item, unpackTerms(terms)]))
  }

  /** Items with some of these marks: those with most first, and then those with the earlier marks. */
  marked(marks: number[], count: number): number[] {
    const hits = new Map<number, number>()
    const sql = `SELECT (SELECT group_concat(item) FROM (
        SELECT item FROM item_marks WHERE mark = value ORDER BY item DESC LIMIT ${ITEMS_PER_MARK})) FROM json_each(?)`
    for (const list of this.sql.column<string | null>(sql, JSON.stringify(marks)))
      for (const item of list?.split(',').map(Number) ?? []) hits.set(item, (hits.get(item) ?? 0) + 1)
    return [...hits]
      .sort((a, b) => b[1] - a[1])
      .slice(0, count)
      .map(([item]) => item)
  }

  /** Gives the feeds of these sources a new version. */
  announce(sources: number[]): void {
    for (const key of new Set(sources))
      this.sql.run('UPDATE sources SET feed_version = feed_version + 1 WHERE key = ?', key)
  }
}
