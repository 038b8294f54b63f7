import type { Revision, SourceState, SourceSummary } from '../../shared/api'
import type { Problem } from '../../shared/problem'
import type { DateOrder } from '../../shared/source/types'
import type { StoredCookie } from '../web/types'
import type { Sql } from './sqlite'

export type HostKinds = Record<string, 'public' | 'private'>

export interface StoredSource {
  /** Stays the same through a rename. */
  key: number
  id: string
  revision: number
  text: string
  isPaused: boolean
  isRemoved: boolean
  /** It was added from a list without being read, and its text names only the address of a site or of its feed. */
  awaitsRules: 'site' | 'feed' | null
  problems: Problem[]
  /** What each start host was when it was added. */
  hostKinds: HostKinds
  /** The order that the site's own dates have shown. */
  dateOrder: DateOrder | null
  scanCount: number
  lastScanMs: number | null
  nextScanMs: number
  cookies: StoredCookie[]
}

/** What lists show of a source file, so that they need not parse 1,500 of them. */
export interface Heading {
  title: string
  tags: string[]
  start: string
  language: string | null
}

type Encoded<T, Json extends keyof T, Flag extends keyof T = never> = Omit<T, Json | Flag> &
  Record<Json, string> &
  Record<Flag, number>

export const isoOf = (column: string) => `strftime('%Y-%m-%dT%H:%M:%SZ', ${column} / 1000, 'unixepoch')`

export const SUMMARY_COLUMNS = `id, title, tags, start, iif(is_paused, 'paused', state) AS state, problems, item_count AS items,
  ${isoOf('last_scan_ms')} AS lastScan, iif(is_paused, NULL, ${isoOf('next_scan_ms')}) AS nextScan`
const SUMMARIES = `SELECT ${SUMMARY_COLUMNS} FROM sources WHERE NOT is_removed`

export type SummaryRow = Encoded<SourceSummary, 'tags' | 'problems'>

export const decodedSummary = (row: SummaryRow): SourceSummary => ({
  ...row,
  tags: JSON.parse(row.tags),
  problems: JSON.parse(row.problems),
})

const REVISIONS = `SELECT revision, ${isoOf('saved_ms')} AS saved, text FROM revisions WHERE source = ? ORDER BY revision DESC`

const SOURCES = `SELECT key, id, revision, text, is_paused AS isPaused, is_removed AS isRemoved, problems,
  awaits_rules AS awaitsRules,
  host_kinds AS hostKinds, date_order AS dateOrder, scan_count AS scanCount, last_scan_ms AS lastScanMs,
  next_scan_ms AS nextScanMs, cookies
  FROM sources JOIN revisions USING (revision) WHERE source = key`

export class Sources {
  constructor(private readonly sql: Sql) {}

  summaries(id?: string): SourceSummary[] {
    const rows =
      id === undefined
        ? this.sql.rows<SummaryRow>(`${SUMMARIES} ORDER BY id`)
        : this.sql.rows<SummaryRow>(`${SUMMARIES} AND id = ?`, id)
    return rows.map(decodedSummary)
  }

  /** Removed sources too: their archive is still there. */
  byId(id: string): StoredSource | undefined {
    return this.one(`${SOURCES} AND id = ?`, id)
  }

  byKey(key: number): StoredSource | undefined {
    return this.one(`${SOURCES} AND key = ?`, key)
  }

  private one(sql: string, value: unknown): StoredSource | undefined {
    const row = this.sql.row<Encoded<StoredSource, 'problems' | 'hostKinds' | 'cookies', 'isPaused' | 'isRemoved'>>(
      sql,
      value,
    )
    if (!row) return undefined
    const [problems, hostKinds, cookies] = [row.problems, row.hostKinds, row.cookies].map((json) => JSON.parse(json))
    return {
      ...row,
      problems,
      hostKinds,
      cookies,
      isPaused: !!row.isPaused,
      isRemoved: !!row.isRemoved,
    }
  }

  isAt(key: number, revision: number): boolean {
    return !!this.sql.row('SELECT 1 FROM sources WHERE key = ? AND revision = ? AND NOT is_removed', key, revision)
  }

  /** The longest due first. */
  unpaused(): { key: number; id: string }[] {
    return this.sql.rows('SELECT key, id FROM sources WHERE NOT is_paused AND NOT is_removed ORDER BY next_scan_ms')
  }

  create(id: string): number {
    return Number(this.sql.run('INSERT INTO sources (id) VALUES (?)', id).lastInsertRowid)
  }

  addRevision(key: number, text: string, { title, tags, start, language }: Heading, nowMs: number): void {
    this.sql.run(
      `UPDATE sources SET revision = revision + 1, title = ?, tags = ?, start = ?, language = ?, is_removed = 0,
         awaits_rules = NULL, feed_version = feed_version + 1, feed_changed_ms = ? WHERE key = ?`,
      ...[title, JSON.stringify(tags), start, language, nowMs, key],
    )
    this.sql.run('INSERT INTO revisions SELECT key, revision, ?, ? FROM sources WHERE key = ?', nowMs, text, key)
  }

  revisions(key: number): Revision[] {
    return this.sql.rows(REVISIONS, key)
  }

  latestRevision(key: number): Revision | undefined {
    return this.sql.row(`${REVISIONS} LIMIT 1`, key)
  }

  setHealth(key: number, state: SourceState, problems: Problem[]): void {
    this.sql.run('UPDATE sources SET state = ?, problems = ? WHERE key = ?', state, JSON.stringify(problems), key)
  }

  countScan(key: number, nowMs: number): void {
    this.sql.run('UPDATE sources SET scan_count = scan_count + 1, last_scan_ms = ? WHERE key = ?', nowMs, key)
  }

  setNextScan(key: number, timeMs: number): void {
    this.sql.run('UPDATE sources SET next_scan_ms = ? WHERE key = ?', Math.ceil(timeMs), key)
  }

  stopAwaitingRules(key: number): void {
    this.sql.run('UPDATE sources SET awaits_rules = NULL WHERE key = ?', key)
  }

  setHostKinds(key: number, kinds: HostKinds): void {
    this.sql.run('UPDATE sources SET host_kinds = ? WHERE key = ?', JSON.stringify(kinds), key)
  }

  setCookies(key: number, cookies: StoredCookie[]): void {
    this.sql.run('UPDATE sources SET cookies = ? WHERE key = ?', JSON.stringify(cookies), key)
  }

  setDateOrder(key: number, order: DateOrder | null): void {
    this.sql.run('UPDATE sources SET date_order = ? WHERE key = ?', order, key)
  }

  setPaused(key: number, isPaused: boolean): void {
    this.sql.run('UPDATE sources SET is_paused = ? WHERE key = ?', Number(isPaused), key)
  }

  holdForRules(key: number, kind: StoredSource['awaitsRules'], problems: Problem[]): void {
    this.sql.run(
      'UPDATE sources SET is_paused = 1, awaits_rules = ?, problems = ? WHERE key = ?',
      kind,
      JSON.stringify(problems),
      key,
    )
  }

  /** A source with no title of its own is called by its id. */
  rename(key: number, id: string): void {
    this.sql.run(
      'UPDATE sources SET title = iif(title = id, @id, title), id = @id, feed_version = feed_version + 1 WHERE key = @key',
      { id, key },
    )
  }

  /** Out of the lists and the schedule; the items stay. */
  remove(key: number): void {
    this.sql.run(
      "UPDATE sources SET is_removed = 1, is_paused = 0, cookies = '[]', host_kinds = '{}' WHERE key = ?",
      key,
    )
  }

  purge(key: number): void {
    this.sql.run('DELETE FROM sources WHERE key = ?', key)
  }
}
