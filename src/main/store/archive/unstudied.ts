import { LIMITS } from '../../../shared/limits'
import { PURGED } from '../retention'
import { Settings } from '../settings'
import type { Sql } from '../sqlite'

/** An item as the intake reads it. */
export interface UnstudiedItem {
  /** Void once the item has changed, gone, or been taken in by another process. */
  ticket: number
  seq: number
  source: number
  title: string | null
  summary: string | null
  text: string | null
  author: string | null
  /** As JSON. */
  categories: string | null
  fields: string | null
  /** `published`, else first sight. */
  timeMs: number
  /** What its page declared, and what the operator set for its source. */
  declaredLanguage: string | null
  sourceLanguage: string | null
  hiddenReason: string | null
  isPurged: boolean
  hasArrived: boolean
}

type Row = Omit<UnstudiedItem, 'timeMs' | 'isPurged' | 'hasArrived'> & {
  published: string | null
  firstSeenMs: number
  arrival: number | null
}

const BATCH_ITEMS = 64
const BATCH_BYTES = 500_000
const REDO_STEP = 1024

const cut = (column: string) =>
  `iif(octet_length(items.${column}) > ${LIMITS.studiedChars}, substr(items.${column}, 1, ${LIMITS.studiedChars}), items.${column}) AS ${column}`
const SIZES = `SELECT ticket, coalesce(octet_length(text), 0) AS bytes FROM unstudied CROSS JOIN items ON seq = item`
const ITEMS = `SELECT ticket, seq, items.source, ${['title', 'summary', 'text', 'author'].map(cut).join(', ')}, published, categories, fields,
    first_seen_ms AS firstSeenMs, arrival, hidden_reason AS hiddenReason,
    items.language AS declaredLanguage, sources.language AS sourceLanguage
  FROM json_each(?) AS wanted CROSS JOIN unstudied ON ticket = wanted.value CROSS JOIN items ON seq = item
  JOIN sources ON sources.key = items.source`

function itemOf({ published, firstSeenMs, arrival, ...rest }: Row): UnstudiedItem {
  const timeMs = Date.parse(published ?? '')
  return {
    ...rest,
    timeMs: Number.isNaN(timeMs) ? firstSeenMs : timeMs,
    isPurged: rest.hiddenReason === PURGED,
    hasArrived: arrival !== null,
  }
}

/** The queue of items whose analysis is missing or out of date. Triggers fill it. */
export class Unstudied {
  private readonly settings: Settings

  constructor(private readonly sql: Sql) {
    this.settings = new Settings(sql)
  }

  /** The next batch: of what scans have stored or changed for that source, or else of anything. */
  next(source?: number): UnstudiedItem[] {
    if (source === undefined) this.topUp()
    const [where, values] = source === undefined ? ['', []] : ['WHERE unstudied.source = ?', [source]]
    const sql = `${SIZES} ${where} ORDER BY ticket LIMIT ${BATCH_ITEMS}`
    const tickets: number[] = []
    let total = 0
    for (const { ticket, bytes } of this.sql.rows<{ ticket: number; bytes: number }>(sql, ...values)) {
      total += bytes
      if (total > BATCH_BYTES && tickets.length > 0) break
      tickets.push(ticket)
    }
    return tickets.length > 0 ? this.sql.rows<Row>(ITEMS, JSON.stringify(tickets)).map(itemOf) : []
  }

  /** Takes the item off the queue. False if its ticket is void. */
  claim({ ticket }: UnstudiedItem): boolean {
    return this.sql.run('DELETE FROM unstudied WHERE ticket = ?', ticket).changes > 0
  }

  count(): number {
    const { after = 0, until = 0 } = this.settings.get('redo') ?? {}
    const sql =
      'SELECT count(*) FROM unstudied WHERE item NOT BETWEEN ? AND ? OR item NOT IN (SELECT item FROM item_facts)'
    const [queued = 0] = this.sql.column<number>(sql, after + 1, until)
    const [toRedo = 0] = this.sql.column<number>(
      'SELECT count(*) FROM item_facts WHERE item BETWEEN ? AND ?',
      ...[after + 1, until],
    )
    return queued + toRedo
  }

  /** Has every item studied again. Only a cursor is written, from which the queue is filled as it empties. */
  redoAll(): void {
    const until = this.sql.column<number | null>('SELECT max(seq) FROM items')[0] ?? 0
    this.settings.set('redo', { after: 0, until })
  }

  private topUp(): void {
    const isDue = () => !!this.settings.get('redo') && !this.sql.row('SELECT 1 FROM unstudied WHERE source IS NULL')
    if (!isDue()) return
    this.sql.transaction(() => {
      const redo = this.settings.get('redo')
      if (!redo) return
      const seqs = this.sql.column<number>(
        `SELECT seq FROM items WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT ${REDO_STEP}`,
        ...[redo.after, redo.until],
      )
      this.sql.run('INSERT OR IGNORE INTO unstudied (item) SELECT value FROM json_each(?)', JSON.stringify(seqs))
      const after = seqs.at(REDO_STEP - 1)
      this.settings.set('redo', after === undefined ? null : { ...redo, after })
    })
  }
}
