import type { ScanProgress, SourceState, SourceSummary } from './api'
import type { ItemValues } from './item'
import type { Problem } from './problem'

/** New rules for a changed site. */
export interface Repair {
  /** `applied` stays until the operator has seen it or undone it. */
  status: 'proposed' | 'applied'
  found: string
  /** The revision that it starts from, whose text is `before`. */
  baseRevision: number
  before: string
  after: string
  /** Sentences: what changed on the site, and what was checked. */
  findings: string[]
  /** Why it was not applied by itself. */
  doubts: string[]
  /** What the old and the new rules give on today's site. */
  preview: { before: PreviewItem[]; after: PreviewItem[] }
}

export type PreviewItem = Pick<ItemValues, 'link' | 'title' | 'published' | 'text'>

/** The demo site's two looks. Going from one to the other breaks its rules, so that a repair can be watched. */
export const DEMO_DESIGNS = ['classic', 'modern'] as const
export type DemoDesign = (typeof DEMO_DESIGNS)[number]

/** The worst first. */
export const STATE_ORDER: SourceState[] = ['broken', 'degraded', 'throttled', 'new', 'ok', 'paused']

/** What a list says of a repair. `finding` is the first of its findings. */
export type RepairNotice = Pick<Repair, 'status' | 'found'> & { finding: string }

/** What would help with a source's problems: new rules, another try, or a change that only the operator can make. */
export type Remedy = 'repair' | 'scan' | 'edit'

export interface MonitorRow extends SourceSummary {
  /** When a scan first found it in its state. */
  since: string | null
  /** Items that arrived on each of `Monitor.days`. */
  arrivals: number[]
  repair: RepairNotice | null
  remedy: Remedy
}

export interface Monitor {
  stamp: string
  /** Otherwise `sources` holds only those that changed since the stamp that was given. */
  isWhole: boolean
  /** Dates on the server's calendar, ending with today. */
  days: string[]
  sources: MonitorRow[]
  /** Null unless the demo site is running. */
  demo: { origin: string; design: DemoDesign } | null
}

export interface QueueWorker {
  id: string
  name: string
  hasBrowser: boolean
  /** Why it gets no pages. */
  refusal: Problem | null
  pagesInHand: number
  /** For this coordinator, since the two met. */
  pagesRead: number
}

export interface QueueStatus {
  /** With no password. */
  address: string
  /** What pages wait for, other than their turn. */
  obstacle: Problem | null
  /** Pages that no worker has taken, and those of them that need a browser. */
  waiting: number
  waitingRendered: number
  workers: QueueWorker[]
}

export interface Pulse {
  /** Changes with what any process writes that a window shows. */
  stamp: string
  /** The ids of the sources that changed since the stamp that was given; null if anything may have. */
  changed: string[] | null
  /** The whole schedule. */
  isPaused: boolean
  scans: ScanProgress[]
  /** Why scans cannot store their results, as on a full disk. */
  failure: Problem | null
  /** Deliveries whose last try failed. */
  failingAlerts: number
  /** Whether `listNotices` has something for a window to show. */
  hasNotices: boolean
  /** Null where scans use no workers. */
  queue: QueueStatus | null
}

/** Scans in a row that went alike. */
export interface ScanRun {
  /** When the first of them ended. */
  began: string
  scans: number
  added: number
  pagesRead: number
}

export interface LogEntry {
  seq: number
  time: string
  level: 'info' | 'warn' | 'error'
  kind: 'scan' | 'state' | 'revision' | 'repair'
  message: string
  problems: Problem[]
  run: ScanRun | null
}

export interface MonitorApi {
  /** Cheap enough to poll. */
  pulse(input: { since?: string }): Pulse
  getMonitor(input: { since?: string }): Monitor
  /** Newest first. */
  listLog(input: { id: string }): LogEntry[]
  pauseSchedule(input: { paused: boolean }): null
  pauseSources(input: { ids: string[]; paused: boolean }): null
  removeSources(input: { ids: string[]; purge: boolean }): null
  setDemoDesign(input: { design: DemoDesign }): null
}

export interface RepairApi {
  getRepair(input: { id: string }): Repair | null
  /** Reads the site now, and proposes what it finds. Fails with the reason if it finds nothing. */
  findRepair(input: { id: string }): Repair
  /** Saves the proposal as a revision, and starts a scan. Refused if the proposal is no longer the one `found` then. */
  applyRepair(input: { id: string; found: string }): null
  /** Goes back to the rules before an applied repair, which is then not applied by itself again. */
  undoRepair(input: { id: string }): null
  /** Drops a proposal, or the notice of an applied repair. */
  dismissRepair(input: { id: string }): null
}
