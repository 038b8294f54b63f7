import type { Problem } from './problem'
import type { Configurator, Structure } from './source/types'

export const DEFAULT_MAP_PAGES = 200

/** One node of the site's tree. */
export interface MapPage {
  url: string
  /** The page's own; for one that was not read, the words of the link to it. May be empty. */
  title: string
  /** The place in `SiteMap.tree` of the page that first linked to it, always an earlier one. Null for the start. */
  parent: number | null
  /** `seen`: linked to, but past the limit of pages. */
  state: 'read' | 'seen' | 'failed'
  /** A `PageGroup.id`; null for a page that failed. */
  group: number | null
  problem?: Problem
}

export type GroupKind = 'listing' | 'article' | 'other'

/** A part of a template. Long texts are cut short. */
export type TemplatePart = { isOptional: boolean; isRepeated: boolean } & (
  | { kind: 'element'; selector: string; parts: TemplatePart[] }
  /** `selector` is null for bare text. */
  | { kind: 'constant'; selector: string | null; text: string }
  | { kind: 'changing'; selector: string | null; examples: string[] }
)

export interface PageGroup {
  /** Its place in `SiteMap.groups`. */
  id: number
  kind: GroupKind
  /** For a `links` step. Null where no one pattern covers the group. */
  mask: string | null
  /** Its pages, read or only seen. */
  size: number
  readCount: number
  /** Links among its read pages, over n(n-1): 0 where none links to another, 1 where all link to all. */
  interLinkDegree: number
  /** Up to five, those that were read first. */
  samples: { url: string; title: string }[]
  /** From the start page to the group's pages; with `structure`, a configurator. Null where a step has no mask. */
  path: Configurator['path'] | null
  /** Empty where no page was read or no rule held, so that every field is automatic. */
  structure: Structure
  /** Empty where fewer than two pages were compared. */
  template: TemplatePart[]
}

/** Links from one group's pages to another's, less navigation and upward links. */
export interface GroupLink {
  from: number
  to: number
  count: number
}

export const PRUNINGS = ['not-http', 'other-site', 'media', 'action', 'trap', 'upward', 'navigation'] as const
export type Pruning = (typeof PRUNINGS)[number]

export interface SiteMap {
  /** The start page's final address. */
  start: string
  /** Breadth first, from the start page. */
  tree: MapPage[]
  /** Articles, then listings, then the rest; the largest of each kind first. */
  groups: PageGroup[]
  links: GroupLink[]
  /** How many links were left out, by reason. */
  pruned: Record<Pruning, number>
  /** What cut the walk short or left a group without its template. A single page's problem is in the tree. */
  problems: Problem[]
}

export interface MapProgress {
  stage: 'walking' | 'comparing'
  /** Pages while walking, groups while comparing. The total grows as the walk finds links. */
  done: number
  total: number
  /** The page last dealt with. */
  url: string
}

/** `POST /api/map` answers with a `MapEvent` a line, ending in `done` or `failed`. Closing the request cancels it. */
export interface MapRequest {
  url: string
  /** The most pages to ask for. */
  pages?: number
}

export type MapEvent =
  | ({ type: 'progress' } & MapProgress)
  | { type: 'done'; map: SiteMap; libraryXml: string }
  | { type: 'failed'; problem: Problem }
