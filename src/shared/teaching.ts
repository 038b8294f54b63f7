import type { DraftRef, Match, Place, Range } from './api'
import type { FieldValue } from './item'
import type { Problem } from './problem'
import type { KeyPath, ValueType } from './source/types'

/** What the operator pointed at on a page. */
export type Pointer =
  /** An element by its `data-fw` number, or one of its attributes. */
  | { node: number; attr?: string }
  /** A selection in Raw. */
  | { range: Range }
  /** A value that was typed, or selected in Text or Rendered; `node` is the element that the selection lies in. */
  | { value: string; node?: number }

export interface Mark {
  url: string
  /** Null says that this page has no such value. */
  at: Pointer | null
  /** For links and records: leave out this one and its like. */
  excludes?: boolean
}

/**
 * What marks are for. `field` goes from the outermost name to the innermost: `['title']`, `['comments', 'who']`. A lone
 * core name is the core field. An empty one stands for the structure's `items`.
 */
export type Aim =
  /** On a page that a step is applied to, it becomes a rule of that step's `entry`. */
  | { kind: 'value'; field: string[]; type?: ValueType; all?: boolean }
  /** The element that holds the records. */
  | { kind: 'list'; field: string[] }
  | { kind: 'records'; field: string[] }
  /** The step that is applied to the page; on a target, a further step. */
  | { kind: 'links' }
  | { kind: 'next' }

/** Every mark so far for one aim, the newest last. The rule is learned anew from all of them. */
export interface Lesson extends DraftRef {
  configurator: number
  /** Where in the path the marked pages stand, as in `Stage`. */
  depth: number
  aim: Aim
  marks: Mark[]
}

/** A page that is worth the operator's look. */
export interface Question {
  url: string
  field: string[]
  /** `disagreement`: two independent rules give these values. `unverified`: no rule held on the other pages. */
  reason: 'disagreement' | 'unverified'
  /** To answer, add a mark with one of them. */
  choices: { value: string; at: Pointer }[]
}

export interface Taught {
  /** The source file with the rule written in, and all else as it was. */
  text: string
  /** Where the rule now stands. */
  path: KeyPath
  /** A sentence, such as "Found on 8 of 8 other pages." */
  summary: string
  question: Question | null
}

/** The label that a page gives a value. */
export interface Caption {
  name: string
  /** The text after it, where the two share an element. */
  value: string | null
}

/** What a pointer could be taken as. */
export interface Pointed {
  place: Place
  selector: string
  text: string
  /** Attributes that could hold a value. */
  attributes: { name: string; value: string }[]
  number: number | null
  /** ISO 8601. */
  date: string | null
  link: string | null
  image: string | null
  /** How many elements of the page are like it, itself included. */
  likeCount: number
  /** The `data-fw` number of the repeated element that it is a part of, such as the post around a post's text. */
  wholeRecord: number | null
  caption: Caption | null
  /** The `field` of the innermost record that it lies in; null outside all records. */
  within: string[] | null
}

export interface PointRequest extends DraftRef {
  configurator: number
  depth: number
  url: string
  at: Pointer
}

export interface GridRequest extends DraftRef {
  configurator: number
  /** Targets that were marked, or the one on view. They come first, and the rest are sampled from their group. */
  urls: string[]
  samples: number
}

export interface Cell {
  value: FieldValue
  /** `automatic`: the rule missed, and the value was found without it. */
  verdict: 'fine' | 'missing' | 'odd' | 'automatic'
  /** Why it is odd. */
  reason?: string
}

/** Pages by fields. On a page of messages a cell holds the value of each. */
export interface Grid {
  fields: string[]
  rows: { url: string; cells: Cell[]; problem?: Problem }[]
}

/** `POST /api/category` answers with a `CategoryEvent` a line. Closing the request cancels the work. */
export interface CategoryRequest extends DraftRef {
  configurator: number
  /** The product page. */
  url: string
  /** The `url` of one of an earlier answer's `others`. */
  listing?: string
}

export interface Category {
  name: string
  url: string
}

export type CategoryEvent =
  | { type: 'progress'; message: string; pagesRead: number }
  /** `others` are the wider and the further categories that also list the product. `doubts` are sentences. */
  | { type: 'done'; text: string; category: Category; productCount: number; others: Category[]; doubts: string[] }
  | { type: 'failed'; problem: Problem }

export interface TeachingApi {
  /** A short selector for each element of a page, by its `data-fw` number. */
  listSelectors(input: { key: string }): string[]
  /** Fails with `not-on-page`, which shows the nearest text. */
  describePointer(input: PointRequest): Pointed
  /** What the rules of one depth match on a page, whether or not the path is known to reach it. */
  matchRules(input: Omit<PointRequest, 'at'>): Match[]
  /** Downloads sample pages to verify on, the first time. */
  teach(input: Lesson): Taught
  getGrid(input: GridRequest): Grid
}
