import type { Sql } from './sqlite'

/** The `hidden_reason` of an item of which only enough is left to know it again. */
export const PURGED = 'older than the archive keeps'

export interface Aged {
  seq: number
  firstSeenMs: number
  /** Neither purged already, nor needed whole to tell an edit on its page from a new item. */
  mayGo: number
}

// A message with no link, and the latest item of a page that is read on every scan, are known by their text alone.
const MAY_GO = `hidden_reason IS NOT '${PURGED}' AND (arrival IS NOT NULL OR hidden_reason IS NOT NULL) AND NOT (place > 0 AND (
  NOT notes ->> 'hasOwnLink'
  OR EXISTS (SELECT 1 FROM listings WHERE listings.source = items.source AND listings.key = page_key)
    AND seq IS (SELECT max(item) FROM item_keys WHERE item_keys.source = items.source AND key = 'url:' || page_key)))`
const OF_BATCH = 'IN (SELECT value FROM json_each(?))'

export class Retention {
  constructor(private readonly sql: Sql) {}

  /** Items in the order in which they were first seen. */
  after(seq: number, count: number): Aged[] {
    const columns = `seq, first_seen_ms AS firstSeenMs, ${MAY_GO} AS mayGo`
    return this.sql.rows(`SELECT ${columns} FROM items WHERE seq > ? ORDER BY seq LIMIT ?`, seq, count)
  }

  /** Keeps their keys, link, title and date, by which a scan knows them. */
  purge(seqs: number[], nowMs: number): void {
    const batch = JSON.stringify(seqs)
    this.sql.run(
      `UPDATE sources SET item_count = item_count - gone.count, feed_version = feed_version + 1, feed_changed_ms = ?
       FROM (SELECT source, count(arrival) AS count FROM items WHERE seq ${OF_BATCH} GROUP BY source) AS gone
       WHERE key = gone.source`,
      nowMs,
      batch,
    )
    for (const table of ['item_versions', 'item_rubrics'])
      this.sql.run(`DELETE FROM ${table} WHERE item ${OF_BATCH}`, batch)
    // One that feeds have shown keeps its place if it has copies, or the next of them would be news to a merged feed.
    this.sql.run(
      `REPLACE INTO withheld (item, source, kept_arrival, was_shown)
       SELECT seq, items.source, coalesce(arrival, kept_arrival), 1 FROM items LEFT JOIN withheld ON withheld.item = seq
       WHERE seq ${OF_BATCH} AND (arrival NOT NULL OR was_shown)`,
      batch,
    )
    this.sql.run(
      `DELETE FROM withheld WHERE item ${OF_BATCH}
       AND NOT (was_shown AND EXISTS (SELECT 1 FROM item_facts WHERE item = withheld.item AND copy_group NOT NULL))`,
      batch,
    )
    this.sql.run(
      `DELETE FROM search_matches WHERE item ${OF_BATCH}
       AND NOT EXISTS (SELECT 1 FROM withheld WHERE item = search_matches.item)`,
      batch,
    )
    this.sql.run(
      `UPDATE items SET hidden_reason = '${PURGED}', arrival = NULL, is_date_open = 0, author = NULL, image = NULL,
         categories = NULL, summary = NULL, fields = NULL, text = NULL, content = NULL WHERE seq ${OF_BATCH}`,
      batch,
    )
  }
}
