import {
  CORE_FIELDS,
  type FieldRules,
  type Rule,
  type RuleObject,
  type StepObject,
  type Structure,
} from '../../../shared/source/types'
import { contextOf, type Settings } from '../../extract/context'
import type { Observer } from '../../extract/fields'
import { followStep } from '../../extract/links'
import { readTarget } from '../../extract/target'
import type { Page } from '../../page/page'
import type { Span } from '../../page/span'
import type { Scope } from './types'

/** One depth of a configurator: the step that is applied to its pages, or none on the target. */
export interface Level {
  step?: StepObject
  structure: Structure
  settings: Settings
}

const PROBE = '\0scope'
const NO_CORE_FIELDS = Object.fromEntries(CORE_FIELDS.map((field) => [field, false]))

/** The part of a rule that holds the fields of a nested record. */
export const recordRuleOf = (rule: Rule | undefined): RuleObject | undefined =>
  [rule ?? []].flat().find((each): each is RuleObject => typeof each !== 'string' && !!each.fields)

export const rulesOf = ({ step, structure }: Level): FieldRules => (step ? (step.entry ?? {}) : structure)

/** The way down to a record, with a rule there that takes its whole scope. */
function probing(fields: FieldRules['fields'], [name, ...rest]: string[]): Record<string, Rule> {
  if (name === undefined) return { [PROBE]: {} }
  const rule = recordRuleOf(fields?.[name])
  return rule ? { [name]: { ...rule, fields: probing(rule.fields, rest) } } : {}
}

/** Where the fields of the record at `within` are read on a page. The engine is asked, so that the two never differ. */
export function scopesOf(page: Page, level: Level, within: string[]): Scope[] {
  const { step, structure, settings } = level
  const spans: Span[] = []
  const observer: Observer = (path, found) => {
    if (path.at(-1) === PROBE) spans.push(...found.spans.filter(({ start, end }) => end > start))
  }
  const observed = contextOf(page, settings, structure, observer)
  const fields = probing(rulesOf(level).fields, within)
  if (step) followStep(observed, { ...step, entry: { fields } }, [], settings.ignoreParams)
  else readTarget(observed, { structure: { ...structure, ...NO_CORE_FIELDS, fields }, settings })
  const context = contextOf(page, settings, structure)
  return spans.map((span) => ({ context, span }))
}

/** Every nested record of a level, the outer ones first. */
export function recordPaths(fields: FieldRules['fields'], within: string[] = []): string[][] {
  return Object.entries(fields ?? {}).flatMap(([name, rule]) => {
    const record = recordRuleOf(rule)
    return record ? [[...within, name], ...recordPaths(record.fields, [...within, name])] : []
  })
}
