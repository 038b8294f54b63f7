import type { AlertApi, AnalysisApi, CurationApi, SearchApi } from './archive'
import type { FeedFormat, Item } from './item'
import type { MonitorApi, RepairApi } from './monitor'
import type { Problem } from './problem'
import type { RecordingApi } from './recording'
import type { SettingsApi } from './settings'
import type { KeyPath } from './source/types'
import type { TeachingApi } from './teaching'

export type SourceState = 'new' | 'ok' | 'degraded' | 'broken' | 'throttled' | 'paused'

export interface SourceSummary {
  id: string
  title: string
  tags: string[]
  start: string
  state: SourceState
  problems: Problem[]
  items: number
  lastScan: string | null
  nextScan: string | null
}

export interface SourceDetail extends SourceSummary {
  text: string
  revision: number
  feeds: FeedAddresses
}

export type FeedAddresses = Record<FeedFormat, string>

export interface Revision {
  revision: number
  saved: string
  text: string
}

export interface Draft {
  id: string
  text: string
  /** The revision that the editing began from; null for a source that was never saved. */
  baseRevision: number | null
}

export type SaveResult =
  /** `rereadable` counts the stored items that the changed rules could read again; 0 if no rule changed. */
  | { saved: true; revision: number; rereadable: number }
  /** Someone else saved first. Show the diff, then save again from `current.revision`. */
  | { saved: false; current: Revision }

export interface ImportResult {
  /** The file, the address, or the line of a list. */
  name: string
  /** Null where nothing was stored. */
  id: string | null
  /** `refused` is a fault of the input; `failed` is a site that could not be read or gave no sound source. */
  outcome: 'added' | 'updated' | 'unchanged' | 'paused' | 'refused' | 'failed'
  /** With a source that was stored, what needs a look. */
  problems: Problem[]
}

export interface ScanProgress {
  id: string
  stage: 'waiting' | 'running'
  pagesRead: number
  pagesLeft: number
  added: number
}

/** The source that the workbench works on: its id binds secrets and cookies, and its text need not be saved. */
export interface DraftRef {
  id: string
  text: string
}

/** Offsets into a page's `source`, the end excluded. */
export type Range = [start: number, end: number]

/** Something on a page: where it stands in Raw, and the `data-fw` numbers of its elements in Rendered. */
export interface Place {
  range: Range
  nodes: number[]
  /** Text that lies between those elements, directly in the element `parent`. */
  looseText?: { parent: number; texts: string[] }
}

export type PageKind = 'html' | 'xml' | 'json' | 'text'

export interface PageInfo {
  key: string
  /** The final address. */
  url: string
  status: number
  bytes: number
  encoding: string
  elapsedMs: number
  kind: PageKind
  source: string
  /** For `<iframe sandbox="allow-same-origin">`. */
  previewPath: string
  problems: Problem[]
}

export const TAG_LISTS = ['headings', 'links', 'emphasis', 'images', 'meta', 'tables'] as const
export type TagListName = (typeof TAG_LISTS)[number]

export interface TagEntry extends Place {
  tag: string
  text: string
  /** A link's or an image's absolute address. */
  url?: string
  /** A meta element's name, or a table's size. */
  detail?: string
  /** A short selector that reaches this element and its like. */
  selector: string
}

export interface PageViews {
  /** As Lynx shows it: `[1]` in the text is `links[0]`. */
  text: string
  links: string[]
  tags: Record<TagListName, TagEntry[]>
}

/** The sample page at one depth of a path. Depth 0 is the start page, and the last depth is the target. */
export interface Stage {
  configurator: number
  depth: number
  /** The addresses that this depth reached, to go through. */
  samples: string[]
  /** The sample that the matches were counted on; null if the step before reached nothing. */
  url: string | null
  /** Null while the page has not been downloaded, or if that failed. */
  pageKey: string | null
  problem?: Problem
}

/** What one step, bound or rule matches on the page of its stage. */
export interface Match {
  /** Steps are `['configurators', c, 'path', n]`; rules go down to the field, and to each of its alternatives. */
  path: KeyPath
  configurator: number
  depth: number
  count: number
  /** For a rule that runs inside each message, entry or record: how many of those there were. */
  of?: number
  /** The first 500. */
  places: Place[]
  /** The first few values or addresses, shortened. */
  values: string[]
  problem?: Problem
}

export interface TrialRequest extends DraftRef {
  /** Samples that the operator went to; the first of each stage otherwise. */
  chosen: { configurator: number; depth: number; url: string }[]
  /** False counts against cached pages alone, so that typing makes no request. */
  download: boolean
}

export interface Trial {
  stages: Stage[]
  matches: Match[]
}

/** What happened at one depth of a path. The last depth of a configurator is its targets. */
export interface TraceStep {
  configurator: number
  depth: number
  /** The step as it was written, or `structure`. */
  label: string
  pagesRead: number
  /** The first 50 pages, read or failed. `found` counts links, or items on a target. */
  pages: { url: string; found: number; problem?: Problem }[]
  /** Links kept, or items on the targets. */
  kept: number
  /** `reason` is a phrase for people. */
  dropped: { reason: string; count: number; examples: string[] }[]
}

export type BrowseEvent =
  /** An item with a known id takes that item's place. */
  | { type: 'item'; item: Item }
  /** It turned out to be a wall or a filtered item. */
  | { type: 'retract'; id: string }
  | { type: 'trace'; trace: TraceStep[] }
  | { type: 'done'; problems: Problem[]; rss: string; csv: string; hasMore: boolean }

/**
 * Every call is `POST /api/NAME` with a JSON body and `Authorization: Bearer TOKEN`; the token is in the page's
 * fragment as `#token=`. A failure has a status of 400 or more and the body `{ problem }`.
 */
export interface Api
  extends MonitorApi,
    RepairApi,
    TeachingApi,
    AlertApi,
    RecordingApi,
    AnalysisApi,
    CurationApi,
    SearchApi,
    SettingsApi {
  /** `problems` are the server's own, such as its feeds' port being taken. */
  about(): { version: string; dataFolder: string; problems: Problem[] }
  listSources(): SourceSummary[]
  getSource(input: { id: string }): SourceDetail
  /** Also discards the draft. A null `baseRevision` makes a new source. */
  saveSource(input: Draft): SaveResult
  renameSource(input: { id: string; newId: string }): null
  /** Newest first. To restore one, save its text. */
  listRevisions(input: { id: string }): Revision[]
  listDrafts(): Draft[]
  keepDraft(input: Draft): null
  discardDraft(input: { id: string }): null
  /** All sources without `ids`. */
  exportSources(input: { ids?: string[] }): { name: string; text: string }[]
  exportOpml(): string
  /** The feed of a tag, or of all sources. */
  getFeeds(input: { tag?: string }): FeedAddresses
  /** The secrets that the text names. */
  listSecrets(input: DraftRef): { name: string; isSet: boolean }[]
  setSecret(input: DraftRef & { name: string; value: string }): null
  /** Returns at once; all sources that are not paused without `ids`. */
  startScans(input: { ids?: string[]; refresh?: boolean }): null
  stopScans(): null
  /** The stored feed, newest arrival first. */
  listItems(input: { id: string; limit: number; after?: string }): Item[]
  /** From the cache unless `reload`. A page with an error status is still a page. */
  openPage(input: { url: string; source?: DraftRef; reload?: boolean }): PageInfo
  /** Fails with `page-expired` once the page has left the cache; open it again. */
  getPage(input: { key: string }): PageInfo
  /** The picture that a problem names. */
  getScreenshot(input: { path: string }): { dataUrl: string }
  getPageViews(input: { key: string }): PageViews
  /** Fails with `wrong-source-file` if the text has errors. */
  tryRules(input: TrialRequest): Trial
  /** The path of a frame that shows the item's `content`. */
  previewItem(input: { item: Item; source: DraftRef; dark: boolean }): { previewPath: string }
}

/** `POST /api/browse` answers with a `BrowseEvent` a line. Closing the request cancels the run. */
export interface BrowseRequest extends DraftRef {
  limit: number
}

/** `POST /api/import` answers with an `ImportEvent` a line. Closing the request cancels what is not yet added. */
export interface ImportRequest {
  /** Whole web addresses. The operator typed them, so private ones are read too. */
  addresses: string[]
  /** Source files and lists of sites, told apart by their endings. */
  files: { name: string; base64: string }[]
  /** Let a source file take over an id that reads another site. */
  replace: boolean
  /** Read a list's private addresses, which are otherwise added paused. */
  allowPrivate: boolean
  /** Read the page of each entry of a feed, rather than take the feed as it is. */
  fullText?: boolean
}

export type ImportEvent =
  /** In the order of finishing. `total` counts each entry of a list. */
  { type: 'result'; result: ImportResult; total: number } | { type: 'done' } | { type: 'failed'; problem: Problem }
