import type { Sql } from '../sqlite'
import { packTerms, type StoredTerms, unpackTerms } from './facts'

/** An article, or the first of a story. */
interface Dated {
  timeMs: number
  terms: StoredTerms
}

export interface Neighbour extends Dated {
  seq: number
  source: number
  story: number | null
}

type Packed<Value> = Omit<Value, 'terms'> & { terms: Buffer }

/** The groups of articles on one event. */
export class Stories {
  constructor(private readonly sql: Sql) {}

  neighbours(seqs: number[]): Neighbour[] {
    if (seqs.length === 0) return []
    const sql = `SELECT item AS seq, source, time_ms AS timeMs, story, terms
      FROM json_each(?) CROSS JOIN item_facts ON item = value JOIN item_terms USING (item)`
    const rows = this.sql.rows<Packed<Neighbour>>(sql, JSON.stringify(seqs))
    return rows.map((row) => ({ ...row, terms: unpackTerms(row.terms) }))
  }

  of(seq: number): number | null {
    return this.sql.column<number | null>('SELECT story FROM item_facts WHERE item = ?', seq)[0] ?? null
  }

  coreOf(story: number): Dated | undefined {
    const row = this.sql.row<Packed<Dated>>('SELECT time_ms AS timeMs, terms FROM stories WHERE id = ?', story)
    return row && { ...row, terms: unpackTerms(row.terms) }
  }

  begin({ timeMs, terms }: Dated): number {
    return Number(this.sql.run('INSERT INTO stories VALUES (NULL, ?, ?)', timeMs, packTerms(terms)).lastInsertRowid)
  }

  /** A story that this leaves with one article ends. */
  put(seq: number, story: number | null): void {
    this.sql.run('UPDATE item_facts SET story = ? WHERE item = ?', story, seq)
  }
}
