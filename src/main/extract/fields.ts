import type { FieldValue } from '../../shared/item'
import { type Problem, problemOf } from '../../shared/problem'
import type { CoreField, FieldRules, KeyPath, Rule, RuleObject } from '../../shared/source/types'
import type { Span } from '../page/span'
import type { Content } from './content'
import type { Fed } from './feeds/types'
import { findSpans, plainValue, type Take } from './find'
import { readNumber } from './number'
import {
  addressValue,
  contentValue,
  type DateValue,
  dateValue,
  type FoundDate,
  replaced,
  textValue,
  type ValueContext,
} from './values'

/** Told of every rule that runs, so that the workbench shows what the scanner does. */
export type Observer = (path: KeyPath, found: { spans: Span[]; value: unknown; problem?: Problem }) => void

export interface RuleContext extends ValueContext {
  observer?: Observer
}

export interface CoreValues {
  /** `raw` is the title before `replace`. */
  title?: { text: string; raw: string }
  link?: string
  published?: DateValue
  author?: string
  summary?: string
  content?: Content
  image?: string
  categories?: string[]
  id?: string
}

export interface Miss {
  field: string
  /** What the rule matched, if that could not be read as the field's type. */
  unreadable?: string
}

/** What a set of rules gave. Plain data: a listing entry's waits in the database until its target is read. */
export interface RuleValues {
  core: CoreValues
  fields: Record<string, FieldValue>
  misses: Miss[]
  /** The date that an entry shows, found with no rule. */
  listed?: FoundDate
  /** Of an entry of a feed or a sitemap. */
  fed?: Fed
}

interface Outcome<T> {
  value: T | null
  spans: Span[]
}

type Apply<T> = (rule: RuleObject, path: KeyPath) => Outcome<T>

/** The first alternative that gives a value. Under observation all of them run. */
export function firstOf<T>({ observer }: RuleContext, rule: Rule, path: KeyPath, apply: Apply<T>): Outcome<T> {
  if (Array.isArray(rule)) {
    let chosen: Outcome<T> = { value: null, spans: [] }
    for (const [at, alternative] of rule.entries()) {
      const outcome = attempt(alternative, [...path, at])
      if (chosen.value === null && (outcome.value !== null || chosen.spans.length === 0)) chosen = outcome
      if (chosen.value !== null && !observer) break
    }
    observer?.(path, chosen)
    return chosen
  }
  return attempt(rule, path)

  function attempt(each: string | RuleObject, at: KeyPath): Outcome<T> {
    try {
      const outcome = apply(typeof each === 'string' ? { css: each } : each, at)
      observer?.(at, outcome)
      return outcome
    } catch (error) {
      if (!observer) throw error
      observer(at, { spans: [], value: null, problem: problemOf(error) })
      return { value: null, spans: [] }
    }
  }
}

const nonEmpty = <T>(list: (T | null)[]): T[] | null => {
  const present = list.filter((each) => each !== null)
  return present.length > 0 ? present : null
}

/** The records that `items` or `each` splits a scope into. */
export function splitBy(context: RuleContext, rule: Rule, scope: Span, path: KeyPath): Span[] {
  return firstOf(context, rule, path, (each) => {
    const spans = findSpans(context.page, each, scope, 'split', true)
    return { spans, value: nonEmpty(spans) }
  }).spans
}

function typedValue(context: RuleContext, rule: RuleObject, span: Span): FieldValue {
  if (rule.type === 'date') return dateValue(context, rule, span)?.iso ?? null
  if (rule.type === 'url') return addressValue(context, rule, span, span.element?.name === 'img')
  if (rule.type === 'html') return contentValue(context, rule, [span])?.html ?? null
  // A JSON number is written the same way in every language.
  if (rule.type === 'number' && typeof span.datum?.value === 'number') return span.datum.value
  const text = textValue(context, rule, span)
  return rule.type === 'number' && text ? readNumber(text, context.dates.language) : text
}

function customValue(context: RuleContext, rule: Rule, scope: Span, path: KeyPath): Outcome<FieldValue> {
  return firstOf<FieldValue>(context, rule, path, (each, at) => {
    const { fields } = each
    const found = findSpans(context.page, each, scope, each.all ? 'all' : 'first', !!fields || each.type === 'html')
    const spans = found.flatMap((span) => (each.each ? splitBy(context, each.each, span, [...at, 'each']) : [span]))
    const values = spans.map((span) => {
      if (!fields) return typedValue(context, each, span)
      const entries = Object.entries(fields).map(([name, inner]): [string, FieldValue] => [
        name,
        customValue(context, inner, span, [...at, 'fields', name]).value,
      ])
      return entries.some(([, value]) => value !== null) ? Object.fromEntries(entries) : null
    })
    return { spans, value: each.all || each.each ? nonEmpty(values) : (values[0] ?? null) }
  })
}

type Readers = {
  [Field in CoreField]: (context: ValueContext, rule: RuleObject, spans: Span[]) => CoreValues[Field] | null
}

const texts = (context: ValueContext, rule: RuleObject, spans: Span[]) => [
  ...new Set(nonEmpty(spans.map((span) => textValue(context, rule, span)))),
]
const rawText = ({ page }: ValueContext, rule: RuleObject, spans: Span[]) =>
  spans.map((span) => plainValue(page, rule, span)).join(' ')
const first = <T>(spans: Span[], read: (span: Span) => T | null) => nonEmpty(spans.map(read))?.[0]

const READERS: Readers = {
  title(context, rule, spans) {
    const text = texts(context, rule, spans).join(' ')
    return text ? { text, raw: rawText(context, rule, spans) } : null
  },
  link: (context, rule, spans) => first(spans, (span) => addressValue(context, rule, span)),
  published: (context, rule, spans) => first(spans, (span) => dateValue(context, rule, span)),
  author: (context, rule, spans) => texts(context, rule, spans).join(', ') || null,
  summary: (context, rule, spans) => texts(context, rule, spans).join(' ') || null,
  content: contentValue,
  image: (context, rule, spans) => first(spans, (span) => addressValue(context, rule, span, true)),
  categories: (context, rule, spans) => nonEmpty(texts(context, rule, spans)),
  // The structure's table is left out, so that adding a row to it changes no id.
  id: (context, rule, spans) => replaced(rawText(context, rule, spans), rule.replace ?? []),
}

/** Runs the rules of a structure or an entry on one scope. `taken` is where the core values were found. */
export function readFields(
  context: RuleContext,
  rules: FieldRules,
  scope: Span | null,
  path: KeyPath,
): RuleValues & { taken: Span[] } {
  const result = {
    core: {} as CoreValues,
    fields: {} as RuleValues['fields'],
    misses: [] as Miss[],
    taken: [] as Span[],
  }
  const nothing: Span = { start: 0, end: 0, literal: '' }

  function readCore<Field extends CoreField>(field: Field): void {
    const rule = rules[field]
    if (rule === undefined || rule === false) return
    const { value, spans } = firstOf(context, rule, [...path, field], (each) => {
      const take: Take = (each.all ?? field === 'categories') ? 'all' : 'first'
      const found = findSpans(context.page, each, scope ?? nothing, take, field === 'content')
      return { spans: found, value: (found.length > 0 && READERS[field](context, each, found)) || null }
    })
    if (value) result.core[field] = value
    else {
      const unreadable = field === 'published' && spans[0] ? plainValue(context.page, {}, spans[0]).slice(0, 80) : ''
      result.misses.push(unreadable ? { field, unreadable } : { field })
    }
    if (value && ['title', 'published', 'author'].includes(field)) result.taken.push(...spans)
  }

  for (const field of Object.keys(READERS) as CoreField[]) readCore(field)
  for (const [name, rule] of Object.entries(rules.fields ?? {})) {
    const { value } = customValue(context, rule, scope ?? nothing, [...path, 'fields', name])
    Object.defineProperty(result.fields, name, { value, enumerable: true, writable: true })
    if (value === null) result.misses.push({ field: `fields.${name}` })
  }
  return result
}
