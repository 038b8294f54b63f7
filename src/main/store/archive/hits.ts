import type { ItemValues } from '../../../shared/item'
import { LIMITS } from '../../../shared/limits'
import type { Sql } from '../sqlite'
import { STANDINGS } from './shards'

export interface HitRow
  extends Pick<ItemValues, 'link' | 'title' | 'published' | 'author' | 'summary' | 'text' | 'language'> {
  seq: number
  id: string
  source: string
  sourceTitle: string
  firstSeenMs: number
  hiddenReason: string | null
  copyOf: string | null
  copies: number
  /** As JSON. */
  categories: string | null
  fields: string | null
}

const OTHERS = `FROM item_facts AS other CROSS JOIN search_entries AS entry USING (item)
  WHERE other.item <> facts.item AND entry.standing = ${STANDINGS.shown}`

const HITS = `SELECT seq, items.id, sources.id AS source, sources.title AS sourceTitle, link, items.title, published, author,
    first_seen_ms AS firstSeenMs, hidden_reason AS hiddenReason, summary, categories, fields,
    substr(text, 1, ${LIMITS.studiedChars}) AS text, iif(facts.item IS NULL, items.language, facts.language) AS language,
    (SELECT id FROM items AS earliest WHERE earliest.seq = facts.copy_of) AS copyOf,
    (SELECT count(*) ${OTHERS} AND other.copy_group = facts.copy_group) AS copies
  FROM json_each(?) AS wanted CROSS JOIN items ON seq = wanted.value JOIN sources ON sources.key = items.source
  LEFT JOIN item_facts AS facts ON facts.item = seq ORDER BY wanted.key`

/** What a list of results, and the pane beside it, show of items. */
export class Hits {
  constructor(private readonly sql: Sql) {}

  rows(seqs: number[]): HitRow[] {
    return this.sql.rows(HITS, JSON.stringify(seqs))
  }

  seqOf(id: string): number | undefined {
    return this.sql.column<number>('SELECT seq FROM items WHERE id = ?', id)[0]
  }

  /** The others with the same text, the earliest first. */
  copiesOf(seq: number, count: number): number[] {
    const sql = `SELECT other.item FROM item_facts AS facts JOIN item_facts AS other USING (copy_group)
      CROSS JOIN search_entries AS entry ON entry.item = other.item
      WHERE facts.item = ? AND other.item <> facts.item AND entry.standing = ${STANDINGS.shown}
      ORDER BY other.time_ms, other.item LIMIT ?`
    return this.sql.column(sql, seq, count)
  }

  /** Null unless its story has an article with another text. */
  storyOf(seq: number): number | null {
    const isOtherText = 'other.story = facts.story AND (other.copy_group = facts.copy_group) IS NOT TRUE'
    const sql = `SELECT story FROM item_facts AS facts WHERE item = ? AND EXISTS (SELECT 1 ${OTHERS} AND ${isOtherText})`
    return this.sql.column<number>(sql, seq)[0] ?? null
  }

  /** The newest first. */
  versionsOf(seq: number, count: number): { replacedMs: number; values: ItemValues }[] {
    const sql =
      'SELECT replaced_ms AS replacedMs, item_values AS json FROM item_versions WHERE item = ? ORDER BY rowid DESC LIMIT ?'
    return this.sql
      .rows<{ replacedMs: number; json: string }>(sql, seq, count)
      .map(({ replacedMs, json }) => ({ replacedMs, values: JSON.parse(json) }))
  }
}
