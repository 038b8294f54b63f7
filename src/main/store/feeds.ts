import { randomBytes } from 'node:crypto'
import type { Item } from '../../shared/item'
import { DEFAULTS } from '../../shared/limits'
import { keywordsOf } from './archive/facts'
import { IS_JUDGED } from './archive/filters'
import { VALUE_COLUMNS, type ValuesRow, valuesOfRow } from './item-rows'
import type { Sql } from './sqlite'

export type SourceScope = { source: number } | { tag: string } | { all: true }
export type FeedScope = SourceScope | { search: number }

/** A source as a feed needs it. `version` grows with every change to its items. */
export interface FeedMember {
  key: number
  title: string
  start: string
  language: string | null
  version: number
  changedMs: number
}

interface Row extends ValuesRow, Pick<Item, 'source' | 'id' | 'copyOf'> {
  firstSeenMs: number
  updatedMs: number | null
  /** As JSON. */
  labels: string | null
  rubrics: string
}

const MEMBERS = 'SELECT key, title, start, language, feed_version AS version, feed_changed_ms AS changedMs FROM sources'
const BATCH_SIZE = 100

// An item's own column keeps the language that its page declared, so that finding another makes no new version.
const VALUES = VALUE_COLUMNS.map((name) =>
  name === 'language' ? 'coalesce(facts.language, items.language) AS language' : `items.${name}`,
)
const ITEMS = `SELECT sources.id AS source, items.id, first_seen_ms AS firstSeenMs, updated_ms AS updatedMs, ${VALUES.join(', ')},
  (SELECT labels FROM item_terms WHERE item = items.seq) AS labels,
  (SELECT head.id FROM items AS head WHERE head.seq = facts.copy_of) AS copyOf,
  (SELECT json_group_array(name) FROM item_rubrics JOIN rubrics ON rubrics.key = rubric WHERE item = items.seq) AS rubrics`

const orNull = (list: string[]) => (list.length > 0 ? list : null)

function itemOf(row: Row): Item {
  const { link, title, published, ...rest } = valuesOfRow(row)
  const firstSeen = new Date(row.firstSeenMs).toISOString()
  const updated = row.updatedMs === null ? null : new Date(row.updatedMs).toISOString()
  return {
    source: row.source,
    id: row.id,
    link,
    title,
    published,
    firstSeen,
    updated,
    ...rest,
    keywords: orNull(keywordsOf(row.labels ?? '[]')),
    rubrics: orNull(JSON.parse(row.rubrics).sort()),
    copyOf: row.copyOf,
  }
}

/** Reads items as feeds show them: by arrival, the latest first. */
export class Feeds {
  constructor(private readonly sql: Sql) {}

  /** The lasting, read-only key in a feed's address. */
  keyOf(scope: FeedScope): string {
    const json = JSON.stringify(scope)
    const find = () => this.sql.column<string>('SELECT key FROM feed_keys WHERE scope = ?', json)[0]
    const known = find()
    if (known) return known
    this.sql.run('INSERT OR IGNORE INTO feed_keys VALUES (?, ?)', randomBytes(16).toString('hex'), json)
    return find() ?? ''
  }

  scopeOf(key: string): FeedScope | undefined {
    const [json] = this.sql.column<string>('SELECT scope FROM feed_keys WHERE key = ?', key)
    return json === undefined ? undefined : JSON.parse(json)
  }

  members(scope: SourceScope): FeedMember[] {
    if ('source' in scope) return this.sql.rows(`${MEMBERS} WHERE key = ?`, scope.source)
    if ('all' in scope) return this.sql.rows(MEMBERS)
    return this.sql.rows(
      `${MEMBERS} WHERE EXISTS (SELECT 1 FROM json_each(tags) WHERE value = ? COLLATE NOCASE)`,
      scope.tag,
    )
  }

  /** Also of one that has been filtered or hidden since a reader saw it. */
  arrivalOf(itemId: string): number | undefined {
    const sql = 'SELECT coalesce(arrival, kept_arrival) FROM items LEFT JOIN withheld ON item = seq WHERE id = ?'
    return this.sql.column<number | null>(sql, itemId)[0] ?? undefined
  }

  idOfArrival(arrival: number): string | undefined {
    return this.sql.column<string>('SELECT id FROM items WHERE arrival = ?', arrival)[0]
  }

  /** The arrival numbers of the latest items before `before`. */
  latest(members: FeedMember[], limit: number = DEFAULTS.feedItems, before = Number.MAX_SAFE_INTEGER): number[] {
    return this.sql.column(
      `SELECT arrival FROM items WHERE source IN (SELECT value FROM json_each(?)) AND arrival < ?
       ORDER BY arrival DESC LIMIT ?`,
      ...[JSON.stringify(members.map(({ key }) => key)), before, limit],
    )
  }

  /** The arrival numbers before `before` that each source's last scan added. */
  ofLastScans(members: FeedMember[], before: number): number[] {
    return this.sql.column(
      `SELECT arrival FROM sources CROSS JOIN items ON source = key AND arrival >= last_scan_first_arrival AND arrival < ?
       WHERE key IN (SELECT value FROM json_each(?)) ORDER BY arrival DESC`,
      ...[before, JSON.stringify(members.map(({ key }) => key))],
    )
  }

  /** Leaves out each item whose text had already arrived from one of the members, even if that one has gone since. */
  withoutRepeats(members: FeedMember[], arrivals: number[]): number[] {
    const repeats = new Set(
      this.sql.column<number>(
        `SELECT own.arrival FROM json_each(?) AS wanted CROSS JOIN items AS own ON own.arrival = wanted.value
         CROSS JOIN item_facts AS facts ON facts.item = own.seq WHERE facts.copy_group NOT NULL AND EXISTS (
           SELECT 1 FROM item_facts AS copy CROSS JOIN items AS earlier ON earlier.seq = copy.item
           LEFT JOIN withheld ON withheld.item = copy.item AND was_shown
           WHERE copy.copy_group = facts.copy_group AND coalesce(earlier.arrival, kept_arrival) < own.arrival
             AND copy.source IN (SELECT value FROM json_each(?)))`,
        ...[JSON.stringify(arrivals), JSON.stringify(members.map(({ key }) => key))],
      ),
    )
    return arrivals.filter((arrival) => !repeats.has(arrival))
  }

  /** A few at a time, so that a long feed takes little memory and holds no statement open. */
  *items(arrivals: number[]): Generator<Item> {
    for (let at = 0; at < arrivals.length; at += BATCH_SIZE)
      yield* this.itemsBy('arrival', arrivals.slice(at, at + BATCH_SIZE))
  }

  /** Items that are not hidden, whether they have arrived or not. */
  bySeq(seqs: number[]): Item[] {
    return this.itemsBy('seq', seqs)
  }

  evenIfHidden(seqs: number[]): Item[] {
    return this.itemsBy('seq', seqs, 'TRUE')
  }

  private itemsBy(
    column: 'arrival' | 'seq',
    numbers: number[],
    which = `hidden_reason IS NULL AND ${IS_JUDGED}`,
  ): Item[] {
    const sql = `${ITEMS}
      FROM json_each(?) AS wanted CROSS JOIN items ON ${column} = wanted.value JOIN sources ON sources.key = items.source
      LEFT JOIN item_facts AS facts ON facts.item = items.seq
      WHERE ${which} ORDER BY wanted.key`
    return this.sql.rows<Row>(sql, JSON.stringify(numbers)).map(itemOf)
  }
}
