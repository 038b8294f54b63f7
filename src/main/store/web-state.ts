import type { RobotsFile, WebState } from '../web/types'
import type { Sql } from './sqlite'

export class StoredWebState implements WebState {
  constructor(private readonly sql: Sql) {}

  robotsOf(origin: string): RobotsFile | undefined {
    return this.sql.row('SELECT text, fetched_ms AS fetchedMs FROM robots WHERE origin = ?', origin)
  }

  keepRobots(origin: string, { fetchedMs, text }: RobotsFile): void {
    this.sql.run('REPLACE INTO robots VALUES (?, ?, ?)', origin, fetchedMs, text)
  }

  heldUntilMs(site: string): number | undefined {
    return this.sql.column<number>('SELECT until_ms FROM holds WHERE site = ?', site)[0]
  }

  hold(site: string, untilMs: number): void {
    this.sql.run('REPLACE INTO holds VALUES (?, ?)', site, Math.ceil(untilMs))
  }
}
