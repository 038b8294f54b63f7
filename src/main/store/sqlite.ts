import { createRequire } from 'node:module'
import type BetterSqlite from 'better-sqlite3'

// Version 13 needs no rebuild for Electron, but crashes where N-API is older than 10, as on Node 20.
const driver = Number(process.versions.napi) >= 10 ? 'better-sqlite3' : 'better-sqlite3-node20'

export type Connection = BetterSqlite.Database

export function connect(file: string, options?: BetterSqlite.Options): Connection {
  const Sqlite: typeof BetterSqlite = createRequire(import.meta.url)(driver)
  return new Sqlite(file, options)
}

/** A connection that prepares each statement once. */
export class Sql {
  private readonly statements = new Map<string, BetterSqlite.Statement>()

  constructor(readonly connection: Connection) {}

  private prepared(sql: string): BetterSqlite.Statement {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql)
    this.statements.set(sql, statement)
    return statement
  }

  run(sql: string, ...values: unknown[]): BetterSqlite.RunResult {
    return this.prepared(sql).run(...values)
  }

  row<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.prepared(sql)
      .pluck(false)
      .get(...values) as Row | undefined
  }

  rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.prepared(sql)
      .pluck(false)
      .all(...values) as Row[]
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.prepared(sql)
      .pluck()
      .all(...values) as Value[]
  }

  /** Immediate, because a reader that turns writer cannot wait for another process. */
  transaction<T>(work: () => T): T {
    return this.connection.transaction(work).immediate()
  }
}
