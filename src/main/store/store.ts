import { codeOf, ProblemError } from '../../shared/problem'
import { Breakages } from './archive/breakages'
import { Copies } from './archive/copies'
import { Facets } from './archive/facets'
import { Facts } from './archive/facts'
import { Filters } from './archive/filters'
import { Finder } from './archive/finder'
import { Hits } from './archive/hits'
import { Outbox } from './archive/outbox'
import { Rubrics } from './archive/rubrics'
import { SavedSearches } from './archive/saved-searches'
import { SearchIndex } from './archive/search-index'
import { SearchMatches } from './archive/search-matches'
import { Stories } from './archive/stories'
import { StoredTermCounts } from './archive/term-counts'
import { Topics } from './archive/topics'
import { Unstudied } from './archive/unstudied'
import { Vocabulary } from './archive/vocabulary'
import { Withheld } from './archive/withheld'
import { writeBackup } from './backup'
import { Drafts } from './drafts'
import { Feeds } from './feeds'
import { backupFile, databaseFile, prepareDataFolder } from './folder'
import { Items } from './items'
import { type Lock, tryLock, waitForLock } from './locks'
import { Log } from './log'
import { Logins } from './logins'
import { formatOf, migrate, missingMigrations } from './migrations'
import { Norms } from './norms'
import { Overview } from './overview'
import { Pages } from './pages'
import { Repairs } from './repairs'
import { Retention } from './retention'
import { Schedule } from './schedule'
import { Secrets } from './secrets'
import { Settings } from './settings'
import { Sources } from './sources'
import { type Connection, connect, explained, Sql } from './sqlite'
import { StoredWebState } from './web-state'

const BUSY_TIMEOUT_MS = 30_000

/** Everything that Feedwright keeps. Without a folder it lives in memory, as for Browse. */
export class Store {
  readonly sources: Sources
  readonly drafts: Drafts
  readonly secrets: Secrets
  readonly logins: Logins
  readonly feeds: Feeds
  readonly facts: Facts
  readonly topics: Topics
  readonly copies: Copies
  readonly stories: Stories
  readonly termCounts: StoredTermCounts
  readonly index: SearchIndex
  readonly finder: Finder
  readonly facets: Facets
  readonly hits: Hits
  readonly unstudied: Unstudied
  readonly filters: Filters
  readonly withheld: Withheld
  readonly rubrics: Rubrics
  readonly vocabulary: Vocabulary
  readonly settings: Settings
  readonly retention: Retention
  readonly log: Log
  readonly norms: Norms
  readonly overview: Overview
  readonly repairs: Repairs
  readonly schedule: Schedule
  readonly savedSearches: SavedSearches
  readonly searchMatches: SearchMatches
  readonly breakages: Breakages
  readonly outbox: Outbox
  readonly web: StoredWebState
  private readonly sql: Sql

  private constructor(
    connection: Connection,
    private readonly folder: string | null,
  ) {
    connection.pragma('foreign_keys = ON')
    this.sql = new Sql(connection)
    this.sources = new Sources(this.sql)
    this.drafts = new Drafts(this.sql)
    this.secrets = new Secrets(this.sql)
    this.logins = new Logins(this.sql)
    this.feeds = new Feeds(this.sql)
    this.facts = new Facts(this.sql)
    this.topics = new Topics(this.sql)
    this.copies = new Copies(this.sql)
    this.stories = new Stories(this.sql)
    this.termCounts = new StoredTermCounts(this.sql)
    this.index = new SearchIndex(this.sql)
    this.finder = new Finder(this.sql)
    this.facets = new Facets(this.sql)
    this.hits = new Hits(this.sql)
    this.unstudied = new Unstudied(this.sql)
    this.filters = new Filters(this.sql)
    this.vocabulary = new Vocabulary(this.sql)
    this.rubrics = new Rubrics(this.sql)
    this.withheld = new Withheld(this.sql)
    this.settings = new Settings(this.sql)
    this.retention = new Retention(this.sql)
    this.log = new Log(this.sql)
    this.norms = new Norms(this.sql)
    this.overview = new Overview(this.sql)
    this.repairs = new Repairs(this.sql)
    this.schedule = new Schedule(this.sql)
    this.savedSearches = new SavedSearches(this.sql)
    this.searchMatches = new SearchMatches(this.sql)
    this.breakages = new Breakages(this.sql)
    this.outbox = new Outbox(this.sql)
    this.web = new StoredWebState(this.sql)
  }

  static inMemory(): Store {
    const connection = connect(':memory:')
    migrate(connection)
    return new Store(connection, null)
  }

  /** For a worker thread of a process that has opened the folder. */
  static openToRead(folder: string): Store {
    return new Store(connect(databaseFile(folder), { readonly: true, timeout: BUSY_TIMEOUT_MS }), folder)
  }

  static async open(folder: string): Promise<Store> {
    prepareDataFolder(folder)
    const connection = connect(databaseFile(folder), { timeout: BUSY_TIMEOUT_MS })
    try {
      // A backup that has been put back is not in WAL mode.
      if (missingMigrations(connection).length > 0 || connection.pragma('journal_mode', { simple: true }) !== 'wal') {
        // Turning WAL on does not wait for another process as other statements do.
        const lock = await waitForLock(folder, 'migration')
        try {
          const format = formatOf(connection)
          if (format > 0 && missingMigrations(connection).length > 0)
            writeBackup(connection, backupFile(folder, format))
          connection.pragma('journal_mode = WAL')
          migrate(connection)
        } finally {
          lock.release()
        }
      }
      connection.pragma('synchronous = NORMAL')
      return new Store(connection, folder)
    } catch (error) {
      connection.close()
      if (!/NOTADB|CORRUPT/.test(codeOf(error))) throw explained(error, connection)
      throw new ProblemError({
        code: 'damaged-database',
        message: `${databaseFile(folder)} is damaged or is not a database, and has been left as it is.`,
        fix: 'Put a backup in its place, or name another data folder with --data.',
      })
    }
  }

  itemsOf(sourceKey: number): Items {
    return new Items(this.sql, sourceKey)
  }

  pagesOf(sourceKey: number): Pages {
    return new Pages(this.sql, sourceKey)
  }

  transaction<T>(work: () => T): T {
    return this.sql.transaction(work)
  }

  snapshot<T>(work: () => T): T {
    return this.sql.snapshot(work)
  }

  /** Waits until no other scan, in any process, holds the source. */
  lease(sourceKey: number, signal?: AbortSignal, onWait?: () => void): Promise<Lock> {
    return this.lock(`source-${sourceKey}`, signal, onWait)
  }

  async lock(name: string, signal?: AbortSignal, onWait?: () => void): Promise<Lock> {
    return this.folder ? waitForLock(this.folder, name, signal, onWait) : { release() {} }
  }

  /** Null if another holds it, in this process or any other. */
  tryLock(name: string): Lock | null {
    return this.folder ? tryLock(this.folder, name) : { release() {} }
  }

  backUp(file: string): void {
    writeBackup(this.sql.connection, file)
  }

  close(): void {
    this.sql.connection.close()
  }
}
