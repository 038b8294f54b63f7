import type { Alerting, SearchQuery } from '../../../shared/archive'
import type { Sql } from '../sqlite'

/** A source or a rubric that a query names, kept so that the query can follow a rename. */
export interface Referent {
  facet: 'source' | 'rubric'
  name: string
  key: number
}

export interface Definition extends Alerting {
  name: string
  query: SearchQuery
  referents: Referent[]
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
const NAME_OF = { source: 'SELECT id FROM sources WHERE key = ?', rubric: 'SELECT name FROM rubrics WHERE key = ?' }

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

  /** The key of the one that has most to catch up on, unless all have reached that arrival. */
  furthestBehind(arrival: number): number | undefined {
    const sql = 'SELECT key FROM saved_searches WHERE followed_arrival < ? ORDER BY followed_arrival LIMIT 1'
    return this.sql.column<number>(sql, arrival)[0]
  }

  create({ name, ...definition }: Definition, followedArrival: number): number {
    const sql = 'INSERT INTO saved_searches (name, definition, followed_arrival) VALUES (?, ?, ?)'
    return Number(this.sql.run(sql, name, JSON.stringify(definition), followedArrival).lastInsertRowid)
  }

  change(key: number, { name, ...definition }: Definition): void {
    const sql = 'UPDATE saved_searches SET name = ?, definition = ? WHERE key = ?'
    this.sql.run(sql, name, JSON.stringify(definition), key)
  }

  moveCursor(key: number, arrival: number): void {
    this.sql.run('UPDATE saved_searches SET followed_arrival = ? WHERE key = ?', arrival, key)
  }

  /** With its matches, its deliveries and its feed's key. */
  remove(key: number): void {
    this.sql.run('DELETE FROM saved_searches WHERE key = ?', key)
    this.sql.run("DELETE FROM feed_keys WHERE scope ->> 'search' = ?", key)
  }

  nameOf(facet: Referent['facet'], key: number): string | undefined {
    return this.sql.column<string>(NAME_OF[facet], key)[0]
  }
}
