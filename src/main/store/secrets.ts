import type { Sql } from './sqlite'

/** Secrets by source id, so that a draft can have them too. `binding` names where they may be sent. */
export class Secrets {
  constructor(private readonly sql: Sql) {}

  of(id: string, binding: string): Record<string, string> {
    const rows = this.sql.rows<{ name: string; value: string }>(
      'SELECT name, value FROM secrets WHERE id = ? AND binding = ?',
      id,
      binding,
    )
    return Object.fromEntries(rows.map(({ name, value }) => [name, value]))
  }

  set(id: string, binding: string, name: string, value: string): void {
    this.sql.run('REPLACE INTO secrets VALUES (?, ?, ?, ?)', id, binding, name, value)
  }

  /** Its login's cookies too, which are as good as a password. */
  forget(id: string, exceptBinding = ''): void {
    this.sql.run('DELETE FROM secrets WHERE id = ? AND binding <> ?', id, exceptBinding)
    this.sql.run('DELETE FROM logins WHERE id = ? AND binding <> ?', id, exceptBinding)
  }

  rename(id: string, newId: string): void {
    this.sql.run('UPDATE OR REPLACE secrets SET id = ? WHERE id = ?', newId, id)
    this.sql.run('UPDATE OR REPLACE logins SET id = ? WHERE id = ?', newId, id)
  }
}
