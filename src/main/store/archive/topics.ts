import type { Sql } from '../sqlite'
import { type StoredTerms, unpackTerms } from './facts'

export interface Period {
  fromMs: number
  toMs: number
}

export interface StoryArticle {
  title: string | null
  language: string | null
  terms: StoredTerms
  labels: string[]
}

export interface SampledItem {
  seq: number
  source: number
  ids: Uint32Array
}

const IN_PERIOD =
  'FROM item_facts INDEXED BY facts_by_time WHERE NOT is_hidden AND time_ms >= @fromMs AND time_ms < @toMs'
const OF_STORY = 'story = ? AND NOT is_hidden'
/** A longer period's stories are ranked by its latest articles. */
const MOST_RANKED_ITEMS = 60_000

/** Reads what a period's items are about, at a cost that does not grow with the archive. */
export class Topics {
  constructor(private readonly sql: Sql) {}

  /** The stories that most sources told of in the period. */
  leadingStories(period: Period, count: number): number[] {
    return this.sql.column(
      `SELECT story FROM (SELECT story, source ${IN_PERIOD} AND story NOT NULL ORDER BY time_ms DESC LIMIT ${MOST_RANKED_ITEMS})
       GROUP BY story ORDER BY count(DISTINCT source) DESC, count(*) DESC, story DESC LIMIT @count`,
      { ...period, count },
    )
  }

  /** In the order in which they took it up. */
  sourcesOf(story: number): { id: string; title: string; itemCount: number; firstMs: number; lastMs: number }[] {
    return this.sql.rows(
      `SELECT id, title, count(*) AS itemCount, min(time_ms) AS firstMs, max(time_ms) AS lastMs
       FROM item_facts JOIN sources ON key = source WHERE ${OF_STORY} GROUP BY source ORDER BY firstMs, id`,
      story,
    )
  }

  /** Copies last. */
  articlesOf(story: number, count: number): StoryArticle[] {
    const first = `SELECT item, language FROM item_facts WHERE ${OF_STORY} ORDER BY copy_of NOT NULL, time_ms LIMIT ?`
    const sql = `SELECT title, first.language, terms, labels
      FROM (${first}) AS first CROSS JOIN item_terms USING (item) CROSS JOIN items ON seq = item`
    return this.sql
      .rows<Pick<StoryArticle, 'title' | 'language'> & { terms: Buffer; labels: string }>(sql, story, count)
      .map((row) => ({ ...row, terms: unpackTerms(row.terms), labels: JSON.parse(row.labels) }))
  }

  /**
   * The first terms of about `most` items, spread evenly over the period, each of which stands for `step` items.
   * Copies are left out, or one text in many sources would make all its words look hot.
   */
  sample(period: Period, most: number, termCount: number): { items: SampledItem[]; step: number } {
    const [count = 0] = this.sql.column<number>(`SELECT count(*) ${IN_PERIOD}`, period)
    const step = Math.max(1, Math.ceil(count / most))
    const rows = this.sql.rows<{ seq: number; source: number; ids: string }>(
      `SELECT item AS seq, source, hex(substr(terms, 1, min(length(terms) / 2, ${4 * termCount}))) AS ids
       FROM (SELECT item, source ${IN_PERIOD} AND item % @step = 0 AND copy_of IS NULL) CROSS JOIN item_terms USING (item)`,
      { ...period, step },
    )
    // One buffer for all, as making one for each row would take longer than the query.
    const all = new Uint32Array(new Uint8Array(Buffer.from(rows.map(({ ids }) => ids).join(''), 'hex')).buffer)
    let end = 0
    const items = rows.map(({ seq, source, ids }) => {
      const start = end
      end += ids.length / 8
      return { seq, source, ids: all.subarray(start, end) }
    })
    return { items, step }
  }

  labelsOf(seq: number): string[] {
    return JSON.parse(this.sql.column<string>('SELECT labels FROM item_terms WHERE item = ?', seq)[0] ?? '[]')
  }
}
