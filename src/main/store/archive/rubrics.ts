import type { Rubric } from '../../../shared/archive'
import { Settings } from '../settings'
import type { Sql } from '../sqlite'
import { type StoredTerms, unpackTerms } from './facts'

export interface StoredRubric {
  key: number
  name: string
  query: string | null
  /** The items up to this `seq` were classified by an earlier definition, or not at all. */
  staleUpTo: number
}

export interface Example {
  seq: number
  /** As they were when it became an example. Null until it has been analysed. */
  terms: StoredTerms | null
}

const AMONG = 'IN (SELECT value FROM json_each(?))'
const TERMS = '(SELECT terms FROM item_terms WHERE item_terms.item = rubric_examples.item)'

/** The rubrics, their examples and their members. */
export class Rubrics {
  private readonly settings: Settings

  constructor(private readonly sql: Sql) {
    this.settings = new Settings(sql)
  }

  /** Grows with every change of a definition, by any process. 0 if there has never been a rubric. */
  get version(): number {
    return this.settings.get('rubricsVersion') ?? 0
  }

  all(): StoredRubric[] {
    return this.sql.rows('SELECT key, name, query, stale_up_to AS staleUpTo FROM rubrics ORDER BY name')
  }

  /** `count` leaves out what is filtered or hidden. */
  described(): Rubric[] {
    const members = 'SELECT count(*) FROM item_rubrics WHERE rubric = @key'
    const hidden = 'SELECT count(*) FROM withheld CROSS JOIN item_rubrics USING (item) WHERE rubric = @key'
    return this.all().map(({ key, name, query }) => ({
      name,
      query,
      examples: this.sql.rows('SELECT id, title FROM rubric_examples WHERE rubric = ? ORDER BY rowid', key),
      count: this.sql.column<number>(`SELECT (${members}) - (${hidden})`, { key })[0] ?? 0,
    }))
  }

  examplesOf(key: number): Example[] {
    const sql = 'SELECT item AS seq, terms FROM rubric_examples WHERE rubric = ? ORDER BY rowid'
    const rows = this.sql.rows<{ seq: number; terms: Buffer | null }>(sql, key)
    return rows.map(({ seq, terms }) => ({ seq, terms: terms && unpackTerms(terms) }))
  }

  /** A new one without `key`. Returns the key. */
  define(key: number | undefined, name: string, query: string | null): number {
    const sql = `INSERT INTO rubrics (key, name, query) VALUES (?, ?, ?)
      ON CONFLICT (key) DO UPDATE SET name = excluded.name, query = excluded.query`
    const { lastInsertRowid } = this.sql.run(sql, key ?? null, name, query)
    this.noteChange()
    return key ?? Number(lastInsertRowid)
  }

  /** Drops every example but these, and returns the ids of those that it has. */
  keepExamples(key: number, ids: string[]): string[] {
    this.sql.run(`DELETE FROM rubric_examples WHERE rubric = ? AND id NOT ${AMONG}`, key, JSON.stringify(ids))
    return this.sql.column('SELECT id FROM rubric_examples WHERE rubric = ?', key)
  }

  addExample(key: number, seq: number): void {
    this.sql.run(
      `INSERT INTO rubric_examples SELECT ?, seq, id, title, terms FROM items LEFT JOIN item_terms ON item = seq WHERE seq = ?`,
      ...[key, seq],
    )
    this.sql.run('INSERT OR IGNORE INTO item_rubrics VALUES (?, ?)', seq, key)
  }

  /** Gives the examples that lacked them the terms that they now have, and returns the keys of their rubrics. */
  completeExamples(): number[] {
    const sql = `UPDATE rubric_examples SET terms = ${TERMS} WHERE terms IS NULL AND ${TERMS} NOT NULL RETURNING rubric`
    return this.sql.column(sql)
  }

  remove(key: number): void {
    this.sql.run('DELETE FROM rubrics WHERE key = ?', key)
    this.noteChange()
  }

  /** Has the whole archive classified anew for these. */
  markStale(keys: number[]): void {
    const last = '(SELECT coalesce(max(item), 0) FROM item_facts)'
    this.sql.run(`UPDATE rubrics SET stale_up_to = ${last} WHERE key ${AMONG}`, JSON.stringify(keys))
    this.noteChange()
  }

  /** Takes the latest of the items that wait for a rubric. */
  takeStale({ key, staleUpTo }: StoredRubric, count: number): { seq: number; source: number }[] {
    const sql = 'SELECT item AS seq, source FROM item_facts WHERE item <= ? ORDER BY item DESC LIMIT ?'
    const items = this.sql.rows<{ seq: number; source: number }>(sql, staleUpTo, count)
    this.sql.run('UPDATE rubrics SET stale_up_to = ? WHERE key = ?', (items[count - 1]?.seq ?? 1) - 1, key)
    return items
  }

  /** Makes `members` the rubric's only ones among `seqs`, and returns those that came or went. */
  setMembers(key: number, seqs: number[], members: Set<number>): number[] {
    const sql = `SELECT item FROM item_rubrics WHERE rubric = ? AND item ${AMONG}`
    const before = new Set(this.sql.column<number>(sql, key, JSON.stringify(seqs)))
    const changed = seqs.filter((seq) => before.has(seq) !== members.has(seq))
    for (const seq of changed) {
      if (members.has(seq)) this.sql.run('INSERT INTO item_rubrics VALUES (?, ?)', seq, key)
      else this.sql.run('DELETE FROM item_rubrics WHERE item = ? AND rubric = ?', seq, key)
    }
    return changed
  }

  /** Feeds name their items' rubrics. */
  announceToFeeds(): void {
    this.sql.run('UPDATE sources SET feed_version = feed_version + 1')
  }

  private noteChange(): void {
    this.settings.set('rubricsVersion', this.version + 1)
  }
}
