export type DateOrder = 'dmy' | 'mdy' | 'ymd'
export type ValueType = 'text' | 'html' | 'number' | 'date' | 'url'

/** Rows of (regular expression, text). */
export type ReplaceTable = [string, string][]

export interface RuleObject {
  css?: string
  xpath?: string
  /** A JSONPath. With `css` or `attr`, into the JSON that those hold. */
  json?: string
  regex?: string
  begin?: string | string[]
  end?: string | string[]
  from?: 'start' | 'end'
  attr?: string
  all?: boolean
  remove?: string | string[]
  type?: ValueType
  format?: string
  replace?: ReplaceTable
  each?: Rule
  fields?: Record<string, Rule>
}

/** A string is a CSS selector; a list holds alternatives. */
export type Rule = string | RuleObject | (string | RuleObject)[]

export const CORE_FIELDS = [
  'title',
  'link',
  'published',
  'author',
  'summary',
  'content',
  'image',
  'categories',
  'id',
] as const
export type CoreField = (typeof CORE_FIELDS)[number]

export type FieldRules = { [Field in CoreField]?: Rule | false } & { fields?: Record<string, Rule> }

/** With `param`, the next page is this one with that query parameter set to the rule's value, or else counted up. */
export interface NextRule extends RuleObject {
  param?: string
  by?: number
}

export interface Paging {
  next?: Rule | NextRule
  pages?: number
}

export interface Structure extends FieldRules, Paging {
  begin?: string | string[]
  end?: string | string[]
  items?: Rule
  /** The target is a feed, and each of its entries a message. */
  feed?: true
  replace?: ReplaceTable
}

/** Has exactly one kind, such as `mask` or `css`. */
export interface StepObject extends Paging {
  mask?: string
  links?: string
  json?: string
  css?: string
  feed?: true
  entry?: FieldRules
}

/** A string is a mask. */
type Step = string | StepObject

export const ACTIONS = ['click', 'type', 'select', 'scroll', 'wait', 'extract'] as const
export type Action = (typeof ACTIONS)[number]

/** An element, what is done with it, and for `extract` the form of the output. */
export interface ScriptStep {
  element?: string
  do: Action
  /** May hold `${NAME}`. */
  text?: string
  enter?: boolean
  option?: string
  time?: string | number
  /** Until nothing new appears, at most so many times; `true` is the default bound. */
  repeat?: boolean | number
  optional?: boolean
  structure?: Structure
}

export interface Login {
  /** Where the script begins; else on the page that showed no login. */
  url?: string
  script?: ScriptStep[]
  loggedIn: Rule
}

export interface Configurator {
  name?: string
  script?: ScriptStep[]
  path: [start: string | string[], ...steps: Step[]]
  structure?: Structure
}

interface RequestSettings {
  headers?: Record<string, string>
  /** An address; `false` goes direct; absent or null follows the usual proxy variables. */
  proxy?: string | false | null
  browser?: boolean
  delay?: string | number
  timeout?: string | number
  userAgent?: string
  /** `false` opts out of robots.txt. */
  robots?: boolean
}

export type FilterTerm = string | { regex: string } | { author: string }

export interface Source {
  title?: string
  tags?: string[]
  language?: string
  timezone?: string
  dateOrder?: DateOrder
  encoding?: string
  every?: string
  request?: RequestSettings
  login?: Login
  ignoreParams?: string[]
  filter?: { include?: FilterTerm[]; exclude?: FilterTerm[] }
  configurators: Configurator[]
}

/** Where a value stands in a source file, such as `['configurators', 0, 'structure', 'title']`. */
export type KeyPath = (string | number)[]

export const startsOf = (configurator: Configurator): string[] => [configurator.path[0]].flat()
export const allStartsOf = (source: Source): string[] => source.configurators.flatMap(startsOf)
/** The addresses that the file itself names, whose origins get its headers and secrets. */
export const addressesOf = (source: Source): string[] => allStartsOf(source).concat(source.login?.url ?? [])

export function stepsOf({ path: [, ...steps] }: Configurator): StepObject[] {
  return steps.map((step) => (typeof step === 'string' ? { mask: step } : step))
}

/** Whether a structure cuts a page into messages. Otherwise the page is one item. */
export const givesMessages = (structure?: Structure): boolean => structure?.items !== undefined || !!structure?.feed

/** Whether a configurator gets its items, or the way to them, from a feed or a sitemap. */
export const readsFeed = (configurator: Configurator): boolean =>
  !!configurator.structure?.feed || stepsOf(configurator).some(({ feed }) => feed)

/** The source that is only an address. */
export const startingAt = (url: string): Source => ({ configurators: [{ path: [url] }] })
