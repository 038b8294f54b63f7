import { randomUUID } from 'node:crypto'
import type { Channel } from '../../../shared/archive'
import type { Problem } from '../../../shared/problem'
import type { Sql } from '../sqlite'
import type { HealthChange } from './breakages'

/** What a delivery tells of. Items are named, not quoted, so that one that is hidden meanwhile is left out. */
export type Content =
  | { kind: 'matches'; search: { id: number; name: string }; items: number[] }
  | { kind: 'breakage'; sources: HealthChange[] }
  | { kind: 'test' }

export interface StoredDelivery {
  seq: number
  key: string
  channel: Channel
  subject: string
  createdMs: number
  sentMs: number | null
  tries: number
  problem: Problem | null
}

type Row = Omit<StoredDelivery, 'channel' | 'problem'> & { channel: string; problem: string | null }

const DELIVERIES =
  'SELECT seq, key, channel, subject, created_ms AS createdMs, sent_ms AS sentMs, tries, problem FROM deliveries'
const SENT_KEPT = 200

const decoded = (row: Row): StoredDelivery => ({
  ...row,
  channel: JSON.parse(row.channel),
  problem: row.problem && JSON.parse(row.problem),
})

/** The same text for the same receiver, in whatever order its keys were written. */
export const channelKey = (channel: Channel): string => JSON.stringify(channel, ['kind', 'url', 'to'])

/** Alerts on their way. A null `search` stands for source breakage. */
export class Outbox {
  constructor(private readonly sql: Sql) {}

  add(channel: Channel, subject: string, content: Content, nowMs: number): void {
    const search = content.kind === 'matches' ? content.search.id : null
    this.sql.run(
      'INSERT INTO deliveries (key, search, channel, subject, created_ms, due_ms, content) VALUES (?, ?, ?, ?, ?, 0, ?)',
      ...[randomUUID(), search, channelKey(channel), subject, nowMs, JSON.stringify(content)],
    )
  }

  /** Those with a delivery whose time has come. */
  channelsDue(nowMs: number): Channel[] {
    const sql = 'SELECT DISTINCT channel FROM deliveries WHERE sent_ms IS NULL AND due_ms <= ?'
    return this.sql.column<string>(sql, nowMs).map((json) => JSON.parse(json))
  }

  /** Oldest first. */
  waitingFor(channel: Channel): StoredDelivery[] {
    const sql = `${DELIVERIES} WHERE sent_ms IS NULL AND channel = ? ORDER BY seq`
    return this.sql.rows<Row>(sql, channelKey(channel)).map(decoded)
  }

  /** Undefined once it has been sent, dropped or given to another channel. */
  contentOf({ key, channel }: StoredDelivery): Content | undefined {
    const sql = 'SELECT content FROM deliveries WHERE key = ? AND channel = ? AND sent_ms IS NULL'
    const [json] = this.sql.column<string>(sql, key, channelKey(channel))
    return json === undefined ? undefined : JSON.parse(json)
  }

  /** Up to `count` that wait, the failing ones first, and then as many of the latest sent. */
  latest(count: number): StoredDelivery[] {
    return [
      ...this.sql.rows<Row>(`${DELIVERIES} WHERE sent_ms IS NULL ORDER BY problem IS NULL, seq DESC LIMIT ?`, count),
      ...this.sql.rows<Row>(`${DELIVERIES} WHERE sent_ms NOT NULL ORDER BY sent_ms DESC, seq DESC LIMIT ?`, count),
    ].map(decoded)
  }

  hasWaiting(channel: Channel): boolean {
    return Boolean(this.sql.row('SELECT 1 FROM deliveries WHERE sent_ms IS NULL AND channel = ?', channelKey(channel)))
  }

  countFailing(): number {
    return this.sql.column<number>('SELECT count(problem) FROM deliveries WHERE sent_ms IS NULL')[0] ?? 0
  }

  countTry(key: string): void {
    this.sql.run('UPDATE deliveries SET tries = tries + 1 WHERE key = ?', key)
  }

  markSent(key: string, nowMs: number): void {
    this.sql.transaction(() => {
      this.sql.run(
        `UPDATE deliveries SET sent_ms = ?, tries = max(tries, 1), problem = NULL, content = NULL
         WHERE key = ? AND sent_ms IS NULL`,
        ...[nowMs, key],
      )
      this.sql.run(
        `DELETE FROM deliveries WHERE seq IN
           (SELECT seq FROM deliveries WHERE sent_ms NOT NULL ORDER BY sent_ms DESC, seq DESC LIMIT -1 OFFSET ${SENT_KEPT})`,
      )
    })
  }

  markFailed(key: string, problem: Problem): void {
    this.sql.run('UPDATE deliveries SET problem = ? WHERE key = ?', JSON.stringify(problem), key)
  }

  /** Puts off what waits for a channel, up to the delivery `lastSeq`. */
  postpone(channel: Channel, lastSeq: number, dueMs: number): void {
    const sql = 'UPDATE deliveries SET due_ms = ? WHERE sent_ms IS NULL AND channel = ? AND seq <= ?'
    this.sql.run(sql, dueMs, channelKey(channel), lastSeq)
  }

  makeAllDue(): void {
    if (this.sql.row('SELECT 1 FROM deliveries WHERE sent_ms IS NULL AND due_ms > 0'))
      this.sql.run('UPDATE deliveries SET due_ms = 0 WHERE sent_ms IS NULL')
  }

  drop(key: string): void {
    this.sql.run('DELETE FROM deliveries WHERE key = ?', key)
  }

  /** Gives what waits for one channel to another, or drops it. */
  redirect(search: number | null, from: Channel, to: Channel | undefined): void {
    const which = 'WHERE sent_ms IS NULL AND search IS ? AND channel = ?'
    if (!to) this.sql.run(`DELETE FROM deliveries ${which}`, search, channelKey(from))
    else {
      const sql = `UPDATE deliveries SET channel = ?, due_ms = 0, tries = 0, problem = NULL ${which}`
      this.sql.run(sql, channelKey(to), search, channelKey(from))
    }
  }
}
