import type { Draft } from '../../shared/api'
import type { Sql } from './sqlite'

export class Drafts {
  constructor(private readonly sql: Sql) {}

  all(): Draft[] {
    return this.sql.rows('SELECT id, text, base_revision AS baseRevision FROM drafts ORDER BY id')
  }

  keep({ id, text, baseRevision }: Draft): void {
    this.sql.run('REPLACE INTO drafts VALUES (?, ?, ?)', id, baseRevision, text)
  }

  discard(id: string): void {
    this.sql.run('DELETE FROM drafts WHERE id = ?', id)
  }

  rename(id: string, newId: string): void {
    this.sql.run('UPDATE OR REPLACE drafts SET id = ? WHERE id = ?', newId, id)
  }
}
