import type { Alerting, SearchQuery } from '../../../shared/archive'
import type { Sql } from '../sqlite'

/** The keys of the sources and rubrics that a query names, by those names, so that it can follow a rename. */
export type Referents = Record<'sources' | 'rubrics', [name: string, key: number][]>

export interface Definition extends Alerting {
  name: string
  query: SearchQuery
  referents: Referents
  /** When its digest was set, from which a duration counts. */
  digestSinceMs: number
}

export interface StoredSearch extends Definition {
  key: number
  /** Items that arrived up to this one have been matched. */
  followedArrival: number
}

type Row = Pick<StoredSearch, 'key' | 'name' | 'followedArrival'> & { definition: string }

const SEARCHES = 'SELECT key, name, followed_arrival AS followedArrival, definition FROM saved_searches'
const NAME_OF = { sources: 'SELECT id FROM sources WHERE key = ?', rubrics: 'SELECT name FROM rubrics WHERE key = ?' }
const KEY_OF = { sources: 'SELECT key FROM sources WHERE id = ?', rubrics: 'SELECT key FROM rubrics WHERE name = ?' }

const decoded = ({ definition, ...rest }: Row): StoredSearch => ({ ...JSON.parse(definition), ...rest })

export class SavedSearches {
  constructor(private readonly sql: Sql) {}

  all(): StoredSearch[] {
    return this.sql.rows<Row>(`${SEARCHES} ORDER BY name`).map(decoded)
  }

  byKey(key: number): StoredSearch | undefined {
    const row = this.sql.row<Row>(`${SEARCHES} WHERE key = ?`, key)
    return row && decoded(row)
  }

  byName(name: string): StoredSearch | undefined {
    const row = this.sql.row<Row>(`${SEARCHES} WHERE name = ?`, name)
    return row && decoded(row)
  }

  /** The keys of those that have not been matched against the items up to that arrival. */
  behind(arrival: number): number[] {
    return this.sql.column('SELECT key FROM saved_searches WHERE followed_arrival < ?', arrival)
  }

  create({ name, ...definition }: Definition, followedArrival: number, nowMs: number): number {
    const sql = 'INSERT INTO saved_searches (name, definition, followed_arrival, changed_ms) VALUES (?, ?, ?, ?)'
    return Number(this.sql.run(sql, name, JSON.stringify(definition), followedArrival, nowMs).lastInsertRowid)
  }

  change(key: number, { name, ...definition }: Definition, nowMs: number): void {
    const sql = 'UPDATE saved_searches SET name = ?, definition = ?, changed_ms = ? WHERE key = ?'
    this.sql.run(sql, name, JSON.stringify(definition), nowMs, key)
  }

  moveCursor(key: number, arrival: number): void {
    this.sql.run('UPDATE saved_searches SET followed_arrival = ? WHERE key = ?', arrival, key)
  }

  /** With its matches, its deliveries and its feed's key. */
  remove(key: number): void {
    this.sql.run('DELETE FROM saved_searches WHERE key = ?', key)
    this.sql.run("DELETE FROM feed_keys WHERE scope ->> 'search' = ?", key)
  }

  nameOf(kind: keyof Referents, key: number): string | undefined {
    return this.sql.column<string>(NAME_OF[kind], key)[0]
  }

  keyOf(kind: keyof Referents, name: string): number | undefined {
    return this.sql.column<number>(KEY_OF[kind], name)[0]
  }
}
