import type { DraftRef, PageInfo } from './api'
import type { Problem } from './problem'
import type { KeyPath, ScriptStep, Source } from './source/types'

/** The login, or the number of a configurator. */
export type ScriptOwner = 'login' | number

export const scriptPathOf = (owner: ScriptOwner): KeyPath =>
  owner === 'login' ? ['login', 'script'] : ['configurators', owner, 'script']

export const scriptOf = (source: Source, owner: ScriptOwner): ScriptStep[] =>
  (owner === 'login' ? source.login : source.configurators[owner])?.script ?? []

/** Whether a script is another, or that with more steps after it. */
export const continues = (script: ScriptStep[], earlier: ScriptStep[]): boolean =>
  JSON.stringify(script.slice(0, earlier.length)) === JSON.stringify(earlier)

/** What the operator did on the page. A `node` is an element's `data-fw` number. */
export type Gesture =
  | { do: 'click' | 'wait' | 'extract'; node: number }
  /** A password field's text becomes a secret whatever `isSecret` says. */
  | { do: 'type'; node: number; text: string; isSecret: boolean; enter: boolean }
  | { do: 'select'; node: number; option: string }
  /** `node` is a box that scrolls by itself. */
  | { do: 'scroll'; node?: number }
  /** Chooses `loggedIn`. */
  | { do: 'mark'; node: number }

export interface RecordingRequest extends DraftRef {
  /** Names the tab. The window makes it up each time that Record mode begins. */
  take: string
  owner: ScriptOwner
  /** Where a login with no `url` begins. */
  url: string
}

/** How `loggedIn` fared on the source's own pages, read as a scan reads them. */
export interface MarkCheck {
  pageCount: number
  /** `unseen` matches in the browser's tab and on none of those pages; `always` matches for a guest too. */
  outcome: 'sound' | 'missed' | 'partly' | 'unseen' | 'always'
  /** What it matches in the tab. */
  node?: number
}

/** The source file as a gesture or a paste leaves it, and the value that has changed. */
export interface Edit {
  text: string
  path: KeyPath
}

export interface Recording {
  /** The document that the tab now holds. */
  page: PageInfo
  /** Those that have been carried out. */
  steps: ScriptStep[]
  /** For each of them, the element of `page` that it names. */
  nodes: (number | null)[]
  /** Of the step after them. */
  failure: Problem | null
  /** Null until a login has been sent. */
  check: MarkCheck | null
  edit: Edit | null
}

export interface RecordingApi {
  /** Brings the tab to where the script leaves it, opening it anew if it has gone another way. */
  replay(input: RecordingRequest): Recording
  /** Carries out a gesture on the page of `pageKey`. One that fails is not written. */
  record(input: RecordingRequest & { pageKey: string; gesture: Gesture }): Recording
  stopRecording(input: { take: string }): null
  /** Replaces the source's cookies, and tries them. `edit` gives a source with no `login` its `loggedIn`. */
  pasteCookies(input: DraftRef & { cookies: string }): { kept: number; check: MarkCheck; edit: Edit | null }
  clearCookies(input: DraftRef): null
}
