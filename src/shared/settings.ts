/** The proxy of the sources that name none. */
export interface ProxyServer {
  /** Scheme, host and port. */
  address: string
  user: string | null
}

export interface Settings {
  dataFolder: string
  /** Between requests to one site, for sources with no `delay`. Null is the built-in one. */
  delayMs: number | null
  /** The `--delay` that the server was started with, which takes the place of `delayMs`. */
  givenDelayMs: number | null
  /** A password is never given back. */
  proxy: (ProxyServer & { hasPassword: boolean }) | null
  /** `chosen` is null where a browser is looked for, and `path` where there is none. */
  browser: { chosen: string | null; path: string | null }
  /** Null keeps items for ever. */
  retentionDays: number | null
  /** Null unless the desktop app runs the server. */
  desktop: DesktopSettings | null
}

export interface DesktopSettings {
  /** Null where the system could not start this copy of the app. */
  startsAtLogin: boolean | null
  /** By `--data`, which no stored choice overrules. */
  isFolderGiven: boolean
}

export interface SettingsApi {
  getSettings(): Settings
  /** A duration, as a source's `delay` is written. An empty one goes back to the built-in gap. */
  setDelay(input: { delay: string }): null
  /** Without `password`, the stored one is kept if the address and the user are the same. */
  setProxy(input: { proxy: ProxyServer | null; password?: string }): null
  /** An empty `program` has one looked for. */
  setBrowser(input: { program: string }): null
  /** How many items a retention would purge now. */
  countExpired(input: { days: number }): number
  /** Fails with `would-purge` if any item would go, unless `mayPurge`. */
  setRetention(input: { days: number | null; mayPurge: boolean }): { purged: number }
  /** These two are the desktop app's. */
  setStartsAtLogin(input: { isOn: boolean }): null
  /** Asks in dialogs of the system, and restarts the app if the operator agrees. */
  changeDataFolder(): null
}
