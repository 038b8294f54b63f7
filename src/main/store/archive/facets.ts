import type { Count } from '../../../shared/archive'
import type { Sql } from '../sqlite'

export interface SourceFacts {
  key: number
  id: string
  title: string
  tags: string[]
  itemCount: number
}

const OF_ITEMS = 'FROM json_each(?) AS wanted CROSS JOIN'

/** What a search is narrowed by, and how its matches divide among that. */
export class Facets {
  constructor(private readonly sql: Sql) {}

  /** Removed ones too, since their items stay. */
  sources(): SourceFacts[] {
    return this.sql
      .rows<Omit<SourceFacts, 'tags'> & { tags: string }>(
        'SELECT key, id, title, tags, item_count AS itemCount FROM sources',
      )
      .map((row) => ({ ...row, tags: JSON.parse(row.tags) }))
  }

  rubrics(): { key: number; name: string }[] {
    return this.sql.rows('SELECT key, name FROM rubrics')
  }

  countOrigins(seqs: number[]): { source: number; language: string | null; count: number }[] {
    const sql = `SELECT source, language, count(*) AS count ${OF_ITEMS} search_entries ON item = wanted.value GROUP BY 1, 2`
    return this.sql.rows(sql, JSON.stringify(seqs))
  }

  countRubrics(seqs: number[]): Count[] {
    const sql = `SELECT name AS value, name AS label, count FROM rubrics
      JOIN (SELECT rubric, count(*) AS count ${OF_ITEMS} item_rubrics ON item = wanted.value GROUP BY 1) ON rubric = key`
    return this.sql.rows(sql, JSON.stringify(seqs))
  }
}
