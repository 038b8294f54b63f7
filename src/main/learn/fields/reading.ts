import type { FieldValue } from '../../../shared/item'
import type { FieldRules, Rule, RuleObject } from '../../../shared/source/types'
import { type CoreValues, type Observer, readFields } from '../../extract/fields'
import { readNumber } from '../../extract/number'
import type { Span } from '../../page/span'
import type { FieldTask, Scope } from '../teach/types'
import { compact } from './runs'

export type Field = Pick<FieldTask, 'name' | 'core' | 'type' | 'all'>

/** What the engine makes of a rule in one scope. */
export interface Reading {
  /** One text for each value; a date is in ISO 8601. */
  values: string[]
  spans: Span[]
}

export const takesAll = ({ all, core }: Field): boolean => all ?? core === 'categories'
export const isMarkup = ({ core, type }: Field): boolean => (core ? core === 'content' : type === 'html')
export const isDate = ({ core, type }: Field): boolean => (core ? core === 'published' : type === 'date')
export const isAddress = ({ core, type }: Field): boolean =>
  core ? core === 'link' || core === 'image' : type === 'url'

/** A rule with what the field asks of every rule, in its shortest form. */
export function worded({ core, type, all }: Field, rule: RuleObject): string | RuleObject {
  const isPlain = type === undefined || type === 'text' || core !== undefined
  const saysAll = all !== undefined && all !== (core === 'categories')
  const full = { ...rule, ...(saysAll ? { all } : {}), ...(isPlain ? {} : { type }) }
  return full.css !== undefined && Object.keys(full).length === 1 ? full.css : full
}

function textsOf(value: FieldValue | CoreValues[keyof CoreValues]): string[] {
  if (value === null || value === undefined) return []
  if (Array.isArray(value)) return value.flatMap(textsOf)
  if (typeof value !== 'object') return [String(value)]
  if ('printed' in value) return textsOf(value.iso ?? value.printed)
  return textsOf(value.text || ('html' in value ? value.html : null))
}

export function read({ core }: Field, rule: Rule, { context, span }: Scope): Reading | null {
  let spans: Span[] = []
  // The whole rule is reported last, after its alternatives.
  const observer: Observer = (_path, found) => {
    spans = found.spans
  }
  const rules: FieldRules = core ? { [core]: rule } : { fields: { value: rule } }
  const found = readFields({ ...context, observer }, rules, span, [])
  const values = textsOf(core ? found.core[core] : found.fields.value)
  return values.length > 0 ? { values, spans } : null
}

/** The value that a span has as this field. */
export const valueAt = (field: Field, { context }: Scope, span: Span): string | undefined =>
  read(field, worded(field, {}), { context, span })?.values[0]

/** Equal for two ways to print one value. */
export function keyOf(field: Field, value: string): string {
  if (isDate(field)) return value.slice(0, 'yyyy-mm-dd'.length)
  const text = compact(isMarkup(field) ? value.replace(/<[^>]*>/g, '') : value)
  return /^[\d.,]{1,12}$/.test(text) ? String(readNumber(text) ?? text) : text
}
