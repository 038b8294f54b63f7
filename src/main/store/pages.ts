import type { Problem } from '../../shared/problem'
import type { Link } from '../extract/links'
import type { Validators } from '../web/types'
import { Rechecks } from './rechecks'
import type { Sql } from './sqlite'
import { Trails } from './trails'

/** A page at its place in a path. Depth 0 is the start page. */
export interface PagePlace {
  configurator: number
  depth: number
  /** Its `addressKey`. */
  key: string
}

export interface PendingPage extends PagePlace, Link {
  /** 1, or its place in a run of `next` pages. */
  pageNumber: number
  /** It has been read before, so nothing is lost if it has gone. */
  isRevisit?: boolean
  /** When a link first led to it, if one did. */
  foundMs?: number
  /** It lies below a start page's first reading, which began then. */
  backlogMs?: number
  /** It lies below a start page's first reading by changed rules, when what is dated before this was old already. */
  horizonMs?: number
  /** A sitemap's articles wait their turn: those of the latest scan first, and among them the newest. */
  rank?: { waveMs: number; dateMs: number }
  failingSinceMs?: number | null
  /** The wall that it last met, and when it is worth trying again. */
  wall?: { problem: Problem; retryMs: number }
}

export interface ReadArticle {
  /** Null for an address that a link only passed through or ended at. */
  url: string | null
  headline: string
  title: string | null
  /** The day that its listing entry printed, or the time of its last change by a feed or a sitemap. */
  date: string | null
}

export type StoredArticle = ReadArticle & Omit<PagePlace, 'depth'>

/** What a listing or a page of messages gave, to stand in for it when the server says that it has not changed. */
export interface ListingMemory {
  validators: Validators
  links: Link[]
  next: string | null
  found: number
  /** Of a sitemap: those that it names, and the date that its own index gave it when it was last asked for. */
  sitemap?: { named: NamedSitemap[]; changed: string | null; askedMs: number }
}

export interface NamedSitemap extends Pick<PendingPage, 'url' | 'backlogMs'> {
  changed: string | null
  dateMs: number | null
}

const AT = 'source = @source AND configurator = @configurator AND depth = @depth AND key = @key'
const READ_ARTICLES = 'SELECT configurator, key, url, headline, title, date FROM read_articles WHERE source = ?'

/** What one source's scans remember of its pages. */
export class Pages {
  readonly trails: Trails
  readonly rechecks: Rechecks

  constructor(
    private readonly sql: Sql,
    private readonly source: number,
  ) {
    this.trails = new Trails(sql, source)
    this.rechecks = new Rechecks(sql, source)
  }

  private at({ configurator, depth, key }: PagePlace) {
    return { source: this.source, configurator, depth, key }
  }

  /** In the order that they were found. */
  pending(): PendingPage[] {
    const sql = 'SELECT page, failing_since_ms AS failingSinceMs FROM pending_pages WHERE source = ? ORDER BY rowid'
    const rows = this.sql.rows<{ page: string; failingSinceMs: number | null }>(sql, this.source)
    return rows.map(({ page, failingSinceMs }) => ({ ...JSON.parse(page), failingSinceMs }))
  }

  takePending(): PendingPage[] {
    const pages = this.pending()
    this.sql.run('DELETE FROM pending_pages WHERE source = ?', this.source)
    return pages
  }

  addPending(page: PendingPage): void {
    this.sql.run(
      `INSERT INTO pending_pages VALUES (@source, @configurator, @depth, @key, @failingSinceMs, @page)
       ON CONFLICT DO UPDATE SET page = excluded.page, failing_since_ms = excluded.failing_since_ms`,
      { ...this.at(page), failingSinceMs: page.failingSinceMs ?? null, page: JSON.stringify(page) },
    )
  }

  removePending(page: PagePlace): void {
    this.sql.run(`DELETE FROM pending_pages WHERE ${AT}`, this.at(page))
  }

  readArticle(configurator: number, key: string): ReadArticle | undefined {
    const sql = 'SELECT url, headline, title, date FROM read_articles WHERE source = ? AND configurator = ? AND key = ?'
    return this.sql.row(sql, this.source, configurator, key)
  }

  /** A batch at a time. */
  readArticlesAfter({ configurator, key }: Omit<PagePlace, 'depth'>, count: number): StoredArticle[] {
    const sql = `${READ_ARTICLES} AND (configurator, key) > (?, ?) ORDER BY configurator, key LIMIT ?`
    return this.sql.rows(sql, this.source, configurator, key, count)
  }

  /** Those of some configurators, and with `andQueries` all whose address has a query. */
  takeReadArticles(configurators: number[], andQueries: boolean): StoredArticle[] {
    if (configurators.length === 0 && !andQueries) return []
    const which = "(configurator IN (SELECT value FROM json_each(?)) OR (? AND key GLOB '*[?]*'))"
    const values = [this.source, JSON.stringify(configurators), Number(andQueries)]
    const articles = this.sql.rows<StoredArticle>(`${READ_ARTICLES} AND ${which}`, ...values)
    this.sql.run(`DELETE FROM read_articles WHERE source = ? AND ${which}`, ...values)
    return articles
  }

  markRead(configurator: number, key: string, { url, headline, title, date }: ReadArticle): void {
    const sql = `${url === null ? 'INSERT OR IGNORE' : 'REPLACE'} INTO read_articles VALUES (?, ?, ?, ?, ?, ?, ?)`
    this.sql.run(sql, this.source, configurator, key, url, headline, title, date)
  }

  markUnread(configurator: number, key: string): void {
    this.sql.run(
      'DELETE FROM read_articles WHERE source = ? AND configurator = ? AND key = ?',
      this.source,
      configurator,
      key,
    )
  }

  isListing(key: string): boolean {
    return !!this.sql.row('SELECT 1 FROM listings WHERE source = ? AND key = ?', this.source, key)
  }

  /** None once that many requests in a row have been conditional. */
  listingMemory(page: PagePlace, mostInARow: number): ListingMemory | undefined {
    const sql = `SELECT memory FROM listings WHERE ${AT} AND conditional_count < @mostInARow`
    const [json] = this.sql.column<string | null>(sql, { ...this.at(page), mostInARow })
    return json ? JSON.parse(json) : undefined
  }

  countRequest(page: PagePlace, isConditional: boolean): void {
    const count = isConditional ? 'conditional_count + 1' : '0'
    this.sql.run(`UPDATE listings SET conditional_count = ${count} WHERE ${AT}`, this.at(page))
  }

  keepListing(page: PagePlace, memory: ListingMemory | null): void {
    this.sql.run(
      `INSERT INTO listings (source, key, configurator, depth, memory) VALUES (@source, @key, @configurator, @depth, @memory)
       ON CONFLICT DO UPDATE SET memory = excluded.memory`,
      { ...this.at(page), memory: memory && JSON.stringify(memory) },
    )
  }

  forgetListings(): void {
    this.sql.run('DELETE FROM listings WHERE source = ?', this.source)
  }

  isWall(mark: string): boolean {
    return !!this.sql.row('SELECT 1 FROM walls WHERE source = ? AND mark = ?', this.source, mark)
  }

  addWall(mark: string): void {
    this.sql.run('INSERT OR IGNORE INTO walls VALUES (?, ?)', this.source, mark)
  }
}
