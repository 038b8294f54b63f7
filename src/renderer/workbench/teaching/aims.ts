import type { Stage } from '../../../shared/api'
import {
  CORE_FIELDS,
  type FieldRules,
  type Rule,
  type RuleObject,
  type Source,
  stepsOf,
} from '../../../shared/source/types'
import type { Aim } from '../../../shared/teaching'

/** Where in a source's paths a page stands. */
export type Position = Pick<Stage, 'configurator' | 'depth'>
export type FieldAim = Extract<Aim, { field: string[] }>
export type ValueAim = Extract<Aim, { kind: 'value' }>

export const isCore = (field: string[]): boolean => field.length === 1 && CORE_FIELDS.some((name) => name === field[0])

export const fieldName = (field: string[]): string => field.join(' › ') || 'items'

export function aimName(aim: Aim): string {
  if (aim.kind === 'links') return 'links'
  return aim.kind === 'next' ? 'next page' : fieldName(aim.field)
}

export const fieldOf = (aim: Aim): string[] => ('field' in aim ? aim.field : [])

/** Whatever their options. */
export const isSameAim = (one: Aim, other: Aim): boolean =>
  one.kind === other.kind && JSON.stringify(fieldOf(one)) === JSON.stringify(fieldOf(other))

const choicesOf = (rule: Rule | false | undefined): RuleObject[] =>
  rule ? [rule].flat().map((each) => (typeof each === 'string' ? { css: each } : each)) : []

export const holdsRecords = (rule: Rule | false | undefined): boolean =>
  choicesOf(rule).some(({ each, fields }) => each ?? fields)

export function targetDepth({ configurators }: Source, configurator: number): number {
  return (configurators[configurator]?.path.length ?? 1) - 1
}

/** The rules that read values from a page: its step's `entry`, or on a target the structure. */
export function rulesAt({ configurators }: Source, { configurator, depth }: Position): FieldRules {
  const owner = configurators[configurator]
  const step = owner && stepsOf(owner)[depth]
  return (step ? step.entry : owner?.structure) ?? {}
}

/** The rules by name inside the records of `level`; with an empty one, those of the item itself. */
export function rulesIn(rules: FieldRules, level: string[]): Map<string, Rule> {
  const core = CORE_FIELDS.flatMap((name): [string, Rule][] => (rules[name] ? [[name, rules[name]]] : []))
  return level.reduce(
    (outer, name) => new Map(choicesOf(outer.get(name)).flatMap(({ fields = {} }) => Object.entries(fields))),
    new Map([...Object.entries(rules.fields ?? {}), ...core]),
  )
}

/** A field with the options that its rule has, so that a further example keeps them. */
export function aimAsWritten(rules: FieldRules, field: string[]): ValueAim {
  const [{ type, all } = {}] = choicesOf(rulesIn(rules, field.slice(0, -1)).get(field.at(-1) ?? ''))
  return { kind: 'value', field, type, all }
}
