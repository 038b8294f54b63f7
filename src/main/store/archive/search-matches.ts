import { DAY_MS } from '../../../shared/duration'
import type { Sql } from '../sqlite'

export interface Arrival {
  seq: number
  arrival: number
  source: number
  /** One that only waits for a redone analysis is in the index already. */
  isStudied: number
}

/** What an alert says of an item. */
export interface Headline {
  id: string
  source: string
  sourceTitle: string
  title: string | null
  link: string | null
  published: string | null
  summary: string | null
}

const SUMMARY_LENGTH = 1000
// An edit can bring an item past a filter long after it was found.
const IS_NEWS = `NOT is_backlog AND coalesce(updated_ms - first_seen_ms, 0) < ${2 * DAY_MS}`
const AMONG = 'IN (SELECT value FROM json_each(@items))'

/** Whether the search has another match with the text of `found`, whose row is `twin` and whose item is `twin_item`. */
const hasTwin = (condition: string) => `EXISTS (SELECT 1 FROM item_facts AS own
  CROSS JOIN item_facts AS copy ON copy.copy_group = own.copy_group AND copy.item <> own.item
  CROSS JOIN search_matches AS twin ON twin.search = found.search AND twin.item = copy.item
  CROSS JOIN items AS twin_item ON twin_item.seq = twin.item
  WHERE own.item = found.item AND ${condition})`

// Judged as it is read, so that hiding an item or redoing the analysis needs no change here.
const shownBy = (index: string, twinArrival: string) => `FROM search_matches AS found INDEXED BY ${index}
  CROSS JOIN items ON items.arrival = found.arrival WHERE found.search = @search
  AND NOT ${hasTwin(`${twinArrival} = twin.arrival AND twin.arrival < found.arrival`)}`
// A twin that has been hidden or purged since still counts in the feed, as its readers have had the text.
const SHOWN = shownBy(
  'matches_by_arrival',
  'coalesce(twin_item.arrival, (SELECT kept_arrival FROM withheld WHERE item = twin.item AND was_shown))',
)

/** The items that saved searches have matched: their feeds, and what waits to be told. */
export class SearchMatches {
  constructor(private readonly sql: Sql) {}

  /** Oldest first. */
  arrivalsAfter(arrival: number, count: number): Arrival[] {
    return this.sql.rows(
      `SELECT seq, arrival, source, NOT EXISTS (SELECT 1 FROM unstudied WHERE item = seq AND unstudied.source NOT NULL) AS isStudied
       FROM items WHERE arrival > ? ORDER BY arrival LIMIT ?`,
      ...[arrival, count],
    )
  }

  /** Items that have been analysed again since they arrived, the latest first. */
  restudied(count: number): number[] {
    return this.sql.column('SELECT item FROM restudied ORDER BY item DESC LIMIT ?', count)
  }

  forgetRestudied(items: number[]): void {
    this.sql.run(`DELETE FROM restudied WHERE item ${AMONG}`, { items: JSON.stringify(items) })
  }

  /** With `waitingMs`, those that are news wait for an alert. One that has matched before never does again. */
  add(search: number, items: number[], waitingMs: number | null): void {
    this.sql.run(
      `INSERT INTO search_matches (search, item, arrival, waiting_ms)
       SELECT @search, seq, arrival, iif(${IS_NEWS}, @waitingMs, NULL) FROM items WHERE seq ${AMONG} AND arrival NOT NULL
       ON CONFLICT DO UPDATE SET arrival = excluded.arrival`,
      { search, items: JSON.stringify(items), waitingMs },
    )
  }

  /** Those of the items that arrived no later than `arrival`. */
  arrivedBy(items: number[], arrival: number): number[] {
    const sql = `SELECT seq FROM items WHERE seq ${AMONG} AND +arrival <= @arrival`
    return this.sql.column(sql, { items: JSON.stringify(items), arrival })
  }

  waitingItems(search: number): number[] {
    return this.sql.column('SELECT item FROM search_matches WHERE search = ? AND waiting_ms NOT NULL', search)
  }

  /** Drops the search's other matches: all of them, or those that are `among` some items. */
  keepOnly(search: number, items: number[], among?: number[]): void {
    const which = among ? 'item IN (SELECT value FROM json_each(@among)) AND +search = @search' : 'search = @search'
    const sql = `DELETE FROM search_matches WHERE ${which} AND item NOT ${AMONG}`
    this.sql.run(sql, { search, items: JSON.stringify(items), among: JSON.stringify(among) })
  }

  /** The arrival numbers of the feed's latest items before `before`. */
  latest(search: number, limit: number, before = Number.MAX_SAFE_INTEGER): number[] {
    const sql = `SELECT found.arrival ${SHOWN} AND found.arrival < @before ORDER BY found.arrival DESC LIMIT @limit`
    return this.sql.column(sql, { search, before, limit })
  }

  /** The arrival numbers before `before` that each source's last scan added to the feed. */
  ofLastScans(search: number, before: number): number[] {
    const added = `SELECT arrival FROM sources
      CROSS JOIN items ON source = key AND arrival >= last_scan_first_arrival AND arrival < @before`
    const sql = `SELECT found.arrival ${SHOWN} AND found.arrival IN (${added}) ORDER BY found.arrival DESC`
    return this.sql.column(sql, { search, before })
  }

  /** The keys of the sources whose items have these arrival numbers. */
  sourcesOf(arrivals: number[]): number[] {
    const sql = `SELECT DISTINCT source FROM items WHERE arrival ${AMONG} ORDER BY +source`
    return this.sql.column(sql, { items: JSON.stringify(arrivals) })
  }

  /** Each search with matches that wait for an alert, and since when. */
  waiting(): { search: number; sinceMs: number }[] {
    return this.sql.rows(
      `SELECT search, min(waiting_ms) AS sinceMs FROM search_matches INDEXED BY matches_waiting
       WHERE waiting_ms NOT NULL GROUP BY search`,
    )
  }

  /** Ends the wait of a search's matches, and gives those that are still worth telling, the latest first. */
  takeWaiting(search: number): number[] {
    const items = this.sql.column<number>(
      `SELECT found.item ${shownBy('matches_waiting', 'twin_item.arrival')}
       AND found.waiting_ms NOT NULL AND NOT ${hasTwin('twin.is_told')} ORDER BY found.arrival DESC`,
      { search },
    )
    this.sql.run(
      `UPDATE search_matches SET waiting_ms = NULL, is_told = item ${AMONG} WHERE search = @search AND waiting_ms NOT NULL`,
      { search, items: JSON.stringify(items) },
    )
    return items
  }

  /** Those of the items that are still in feeds, in the same order. */
  stillShown(items: number[]): number[] {
    return this.sql.column(
      `SELECT seq FROM json_each(?) AS wanted CROSS JOIN items ON seq = wanted.value
       WHERE hidden_reason IS NULL ORDER BY wanted.key`,
      JSON.stringify(items),
    )
  }

  headlines(items: number[]): Headline[] {
    return this.sql.rows(
      `SELECT items.id, sources.id AS source, sources.title AS sourceTitle, items.title, link, published,
         substr(coalesce(summary, text), 1, ${SUMMARY_LENGTH}) AS summary
       FROM json_each(?) AS wanted CROSS JOIN items ON seq = wanted.value JOIN sources ON sources.key = source
       ORDER BY wanted.key`,
      JSON.stringify(items),
    )
  }
}
