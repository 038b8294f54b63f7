import type { Problem } from '../../shared/problem'
import type { StoredCookie } from '../web/types'
import type { Sql } from './sqlite'

/** Why the script is not to run for now. */
export interface LoginHold {
  /** A digest of the `login` that was tried. */
  rules: string
  failures: number
  untilMs: number
  problem: Problem
}

export interface LoginState {
  cookies: StoredCookie[]
  /** Counts logins and pastes, so that a late reply to older cookies can be told. */
  generation: number
  /** A page that has shown `loggedIn`. */
  witness?: string
  hold?: LoginHold
}

/** Logins by source id and binding, as secrets are, so that a draft shares its source's. */
export class Logins {
  constructor(private readonly sql: Sql) {}

  of(id: string, binding: string): LoginState | undefined {
    const [state] = this.sql.column<string>('SELECT state FROM logins WHERE id = ? AND binding = ?', id, binding)
    return state === undefined ? undefined : JSON.parse(state)
  }

  keep(id: string, binding: string, state: LoginState): void {
    this.sql.run('REPLACE INTO logins VALUES (?, ?, ?)', id, binding, JSON.stringify(state))
  }

  /** Whether a source or a draft has the id. */
  hasOwner(id: string): boolean {
    return !!this.sql.row(
      'SELECT 1 FROM sources WHERE id = ? AND NOT is_removed UNION ALL SELECT 1 FROM drafts WHERE id = ?',
      id,
      id,
    )
  }
}
