import type BetterSqlite from 'better-sqlite3'
import { codeOf, messageOf, ProblemError } from '../../shared/problem'
import { loadDriver } from './driver'

let Driver: typeof BetterSqlite | undefined

export type Connection = BetterSqlite.Database

export function connect(file: string, options?: BetterSqlite.Options): Connection {
  Driver ??= loadDriver()
  return new Driver(file, options)
}

/** A write that the disk refused, as a problem; any other error as it is. */
export function explained(error: unknown, { name }: Connection): unknown {
  if (!/^SQLITE_(?:FULL|IOERR)/.test(codeOf(error))) return error
  return new ProblemError({
    code: 'disk-full',
    message: `${name} could not be written to: ${messageOf(error)}. What it holds is safe.`,
    fix: 'Free some space on its disk. The next scan reads what this one could not store.',
  })
}

/** A connection that prepares each statement once. */
export class Sql {
  private readonly statements = new Map<string, BetterSqlite.Statement>()
  private readonly runWork: BetterSqlite.Transaction<(work: () => unknown) => unknown>

  constructor(readonly connection: Connection) {
    this.runWork = connection.transaction((work) => work())
  }

  private prepared(sql: string): BetterSqlite.Statement {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql)
    this.statements.set(sql, statement)
    return statement
  }

  private writing<T>(work: () => T): T {
    try {
      return work()
    } catch (error) {
      throw explained(error, this.connection)
    }
  }

  run(sql: string, ...values: unknown[]): BetterSqlite.RunResult {
    return this.writing(() => this.prepared(sql).run(...values))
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

  /** Reads as of one moment, and keeps no writer waiting. */
  snapshot<T>(work: () => T): T {
    return this.runWork.deferred(work) as T
  }

  /** Immediate, because a reader that turns writer cannot wait for another process. */
  transaction<T>(work: () => T): T {
    return this.writing(() => this.runWork.immediate(work) as T)
  }
}
