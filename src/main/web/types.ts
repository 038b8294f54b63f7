import type { MailServer } from '../../shared/archive'
import type { Problem } from '../../shared/problem'
import type { ScriptStep } from '../../shared/source/types'
import type { Manners } from './manners'

/** What a source may reach, and how it presents itself. Plain data, so that it can travel to another machine. */
export interface Access {
  /** Headers and secrets go only to these exact origins. */
  startOrigins: string[]
  /** The `URL.host`s on which private and loopback addresses are allowed. */
  privateHosts: string[]
  /** Start addresses. The `user:password@` of each is sent with every request to its origin, not just to itself. */
  logins?: string[]
  /** Values may hold `${NAME}`, as may `proxy` and the requested address. */
  headers: Record<string, string>
  secrets: Record<string, string>
  /** `false` goes direct; null follows `defaultProxy`, or else the usual proxy variables. */
  proxy: string | false | null
  /** The operator's, with its login. It is not for `privateHosts`, and no secret expands in it. */
  defaultProxy?: string
  userAgent: string | null
  delayMs: number | null
  /** The operator's, for where neither `delayMs` nor `--delay` is given. */
  defaultDelayMs?: number
  timeoutMs: number | null
  obeysRobots: boolean
  /** Pages are rendered. */
  browser: boolean
  /** The operator's word on the pages' encoding, which the browser needs before it runs their scripts. */
  encoding?: string
  /** Requests with the same key may use the same tabs, and so share storage. Those with none share nothing. */
  tabKey?: string
}

export interface Validators {
  etag: string | null
  lastModified: string | null
  /** Where they came from, if the request was redirected. They are sent to that address alone, so keep it with them. */
  url?: string
}

/** A cookie as JSON. Only `web/` looks inside. */
export type StoredCookie = Record<string, unknown>

/** The entries of a list that its last reading found, as the checksums of their links' keys. */
export interface KnownRows {
  signs: number[]
  ignoreParams?: string[]
}

/** What the browser does with a page. */
export interface Rendering {
  /** Has the page rendered even without `Access.browser`. */
  script?: ScriptStep[]
  /** A selector of what is to be read from the final document. A page that never shows it is given as it is. */
  waitFor?: string
  /** A selector of the entries that a repeated step is to bring. Without it, any new text or link counts. */
  rows?: string
  /** Lets the script's last repeated step end when it brings only these. */
  known?: KnownRows
}

export interface WebRequest extends Rendering {
  url: string
  access: Access
  cookies: StoredCookie[]
  validators?: Validators
  /** True only for an address from the source file itself: one that a site gave must never expand `${NAME}`. */
  expandsSecrets?: boolean
  /** An asset is an image, style or font of a previewed page. */
  purpose: 'page' | 'asset'
}

export interface Download {
  /** The final address, with no secret in it. */
  url: string
  status: number
  /** Lower case, without parameters. */
  mediaType: string
  charset: string | null
  contentLanguage: string | null
  /** A document or a picture is not downloaded for a page: its body is empty. */
  nature: 'text' | 'document' | 'picture'
  body: Uint8Array
  /** The size that the server declared. */
  length: number | null
  validators: Validators
  elapsedMs: number
  /** The JSON that a rendered page asked its own site for. */
  dataUrls?: string[]
  /** What the page showed earlier and has since dropped, as a list does that recycles its rows. */
  earlier?: Download[]
  /** Set where a repeated step ended before the list did. */
  cut?: Cut
  /** The document as it stood at each `extract` step, in their order. */
  extracts?: Download[]
}

/** `known` is no loss; a `bound` or a failure may be one. */
export type Cut = { cause: 'known' | 'bound' } | { cause: 'failed'; problem: Problem }

export type Reply = { /** Those set or expired on the way, for `mergeCookies`. */ cookies: StoredCookie[] } & (
  | { outcome: 'downloaded'; download: Download }
  | { outcome: 'not-modified' }
  /** An error status comes with its page, for the workbench to show, and a failed step with a PNG of it. */
  | { outcome: 'failed'; problem: Problem; download?: Download; screenshot?: Uint8Array }
)

/** A page that stays open in the browser, to be acted on a step at a time. A failure is a `PageFailure`. */
export interface Tab {
  /** `number` counts from 1, and names the step in a problem. `secrets` are those set since the tab was opened. */
  perform(step: ScriptStep, number: number, secrets?: Access['secrets']): Promise<void>
  /** The document as it stands, with no secret in it. */
  snapshot(): Promise<Download>
  /** Those set or expired since it was opened, for `mergeCookies`. */
  cookies(): Promise<StoredCookie[]>
  close(): Promise<void>
}

export interface RobotsFile {
  text: string
  fetchedMs: number
}

/** What outlives a process. */
export interface WebState {
  robotsOf(origin: string): RobotsFile | undefined
  keepRobots(origin: string, file: RobotsFile): void
  heldUntilMs(site: string): number | undefined
  hold(site: string, untilMs: number): void
}

export interface Post {
  url: string
  headers: Record<string, string>
  json: object
}

export interface MailAccount extends MailServer {
  password: string | null
}

export interface Mail {
  /** Makes its Message-ID. */
  key: string
  dateMs: number
  to: string
  subject: string
  text: string
  html: string
}

/** The settings that bear on every request. Plain data, so that workers keep to them too. */
export interface Terms {
  /** Replaces the default gap between requests to one site, and no source may go below it. */
  leastGapMs: number | undefined
  /** PEM texts of authorities to trust besides Node's. */
  extraCa: string[]
  isLoopbackOnly: boolean
}

export interface Web {
  manners: Manners
  terms: Terms
  /** Never rejects, except when `signal` aborts. */
  fetch(request: WebRequest, signal?: AbortSignal): Promise<Reply>
  /** These two go where the operator said, so private hosts are allowed. A failure is a ProblemError. */
  post(post: Post, signal: AbortSignal): Promise<void>
  mail(account: MailAccount, mail: Mail, signal: AbortSignal): Promise<void>
  /** Opens a page in the browser, even one with an error status, and runs its `script`. `signal` closes the tab. */
  openTab(request: WebRequest, signal?: AbortSignal): Promise<Tab>
  /** Whether an address's host is public or private now; `unknown` if it does not resolve. */
  kindOfHost(url: string): Promise<'public' | 'private' | 'unknown'>
  close(): Promise<void>
}
