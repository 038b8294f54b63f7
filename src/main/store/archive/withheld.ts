import { HIDDEN_BY_HAND } from '../../../shared/archive'
import { PURGED } from '../retention'
import type { Sql } from '../sqlite'

/** All that keeps an item out of feeds. The first that applies is its `hidden_reason`. */
export interface Grounds {
  isHiddenByHand: number
  /** The scan's: the source file's filter, a wall or a stray. */
  ownReason: string | null
  filter: number | null
  filterReason: string | null
}

interface Standing extends Grounds {
  source: number
  arrival: number | null
  hiddenReason: string | null
  isOnRecord: number
  keptArrival: number | null
  wasShown: number
}

const STANDING = `SELECT items.source, arrival, hidden_reason AS hiddenReason, item NOT NULL AS isOnRecord,
  coalesce(is_by_hand, 0) AS isHiddenByHand, iif(item IS NULL, hidden_reason, own_reason) AS ownReason,
  filter, filter_reason AS filterReason, kept_arrival AS keptArrival, arrival NOT NULL OR was_shown IS 1 AS wasShown
  FROM items LEFT JOIN withheld ON item = seq WHERE seq = ?`

/** Those that a scan has found and withheld, and that get their place when it ends. */
export const UNPLACED = 'SELECT item FROM withheld WHERE source = @source AND kept_arrival IS NULL'

/**
 * Takes items out of feeds and puts them back. A withheld item keeps the arrival number that it had or would have had,
 * so that it returns to its own place, behind every reader and alert that has passed there.
 */
export class Withheld {
  constructor(private readonly sql: Sql) {}

  /** Of an item that is not purged. */
  seqOf(id: string): number | undefined {
    return this.sql.column<number>('SELECT seq FROM items WHERE id = ? AND hidden_reason IS NOT ?', id, PURGED)[0]
  }

  /** For a new item that its source file's filter keeps out. */
  enter(seq: number): void {
    const columns = 'item, source, own_reason'
    this.sql.run(`INSERT INTO withheld (${columns}) SELECT seq, source, hidden_reason FROM items WHERE seq = ?`, seq)
  }

  /** False if the item is not withheld. */
  keepPlace(seq: number, arrival: number): boolean {
    return this.sql.run('UPDATE withheld SET kept_arrival = ? WHERE item = ?', arrival, seq).changes > 0
  }

  /** `isEdit` says that the item has changed, not the filters: if that frees one that nobody has seen, it is news. */
  amend(seq: number, change: Partial<Grounds>, nowMs: number, isEdit = false): void {
    const old = this.sql.row<Standing>(STANDING, seq)
    if (!old || old.hiddenReason === PURGED) return
    const next = { ...old, ...change, seq, keptArrival: old.arrival ?? old.keptArrival }
    const reason = next.isHiddenByHand ? HIDDEN_BY_HAND : (next.ownReason ?? next.filterReason)
    // A stray has no place: once it is let in, it arrives as any new item does.
    const isKept = next.isOnRecord || next.wasShown || next.isHiddenByHand || next.filter !== null
    if (reason !== null && isKept) {
      const values = '@seq, @source, @isHiddenByHand, @ownReason, @filter, @filterReason, @keptArrival, @wasShown'
      this.sql.run(`REPLACE INTO withheld VALUES (${values})`, next)
    } else if (old.isOnRecord) this.sql.run('DELETE FROM withheld WHERE item = ?', seq)
    if (reason === old.hiddenReason) return

    const arrival = reason === null && (next.wasShown || !isEdit) ? next.keptArrival : null
    this.sql.run('UPDATE items SET hidden_reason = ?, arrival = ? WHERE seq = ?', reason, arrival, seq)
    // Saved searches have passed its place, and look again at what has been taken in again.
    if (reason === null) this.sql.run('REPLACE INTO unstudied (item, source) VALUES (?, ?)', seq, old.source)
    if (arrival !== old.arrival) this.recount(old.source, arrival === null ? -1 : 1, nowMs)
  }

  private recount(source: number, difference: number, nowMs: number): void {
    this.sql.run(
      'UPDATE sources SET item_count = item_count + ?, feed_version = feed_version + 1, feed_changed_ms = ? WHERE key = ?',
      ...[difference, nowMs, source],
    )
    // A trigger has just counted it among today's arrivals, which it is not.
    const today = "unixepoch(? / 1000, 'unixepoch', 'localtime') / 86400"
    if (difference > 0)
      this.sql.run(`UPDATE arrivals SET count = count - 1 WHERE source = ? AND day = ${today}`, source, nowMs)
  }
}
