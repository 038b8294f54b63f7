import type { Alerting } from '../../shared/archive'
import type { DemoDesign } from '../../shared/monitor'
import type { ProxyServer } from '../../shared/settings'
import type { MailAccount } from '../web/types'
import type { Sql } from './sqlite'

interface Values {
  /** Kept so that feed addresses last. */
  port: number
  demoPort: number
  demoDesign: DemoDesign
  /** Lets its holder read the metrics, and nothing else. */
  metricsKey: string
  /** Written only to see that writing works. */
  lastHealthCheckMs: number
  /** Only grows, so that no two items ever share an arrival number. */
  lastArrival: number
  /** The address, with its token, of the server that last ran on this folder. */
  serverUrl: string
  /** Where others reached that server, if it was told. */
  publicOrigin: string | null
  /** Null keeps items for ever. */
  retentionDays: number | null
  lastPurgeMs: number
  /** The items that are still to be queued for a new analysis. */
  redo: { after: number; until: number } | null
  isSchedulePaused: boolean
  /** The browser that renders pages. Null looks for one. */
  browserPath: string | null
  /** These two are for the sources that name none. */
  delayMs: number | null
  proxy: (ProxyServer & { password: string | null }) | null
  breakageAlerts: Alerting & { digestSinceMs: number }
  mailAccount: MailAccount | null
  rubricsVersion: number
  filtersVersion: number
  /** The items up to this `seq` have yet to meet a new filter for all sources. */
  filterSweep: number
}

export class Settings {
  constructor(private readonly sql: Sql) {}

  get<Name extends keyof Values>(name: Name): Values[Name] | undefined {
    const [value] = this.sql.column<string>('SELECT value FROM settings WHERE name = ?', name)
    return value === undefined ? undefined : JSON.parse(value)
  }

  set<Name extends keyof Values>(name: Name, value: Values[Name]): void {
    this.sql.run('REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value))
  }
}
