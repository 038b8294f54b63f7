import type { SourceSummary } from './api'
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

export interface MonitorRow extends SourceSummary {
  /** When it entered its state. */
  since: string | null
  /** Items that arrived on each of `Monitor.days`. */
  arrivals: number[]
  repair: Repair['status'] | null
}

export interface Monitor {
  /** The whole schedule. */
  isPaused: boolean
  /** Dates in the asked zone, the oldest first. */
  days: string[]
  sources: MonitorRow[]
}

export interface LogEntry {
  seq: number
  time: string
  level: 'info' | 'warn' | 'error'
  kind: 'scan' | 'state' | 'revision' | 'repair'
  message: string
  problems: Problem[]
}

export interface MonitorApi {
  getMonitor(input: { timeZone: string }): Monitor
  /** Newest first. */
  listLog(input: { id: string; before?: number }): LogEntry[]
  pauseSchedule(input: { paused: boolean }): null
}

export interface RepairApi {
  getRepair(input: { id: string }): Repair | null
  /** Reads the site now, and proposes what it finds. Fails with the reason if it finds nothing. */
  findRepair(input: { id: string }): Repair
  /** Saves the proposal as a revision, and starts a scan. */
  applyRepair(input: { id: string }): null
  /** Goes back to the rules before an applied repair, which is then not applied by itself again. */
  undoRepair(input: { id: string }): null
  /** Drops a proposal, or the notice of an applied repair. */
  dismissRepair(input: { id: string }): null
}
