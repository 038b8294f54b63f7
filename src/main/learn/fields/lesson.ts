import type { Rule } from '../../../shared/source/types'
import type { Scope } from '../teach/types'
import { type Field, keyOf, read } from './reading'

/** What a rule has to give in a marked scope: null where the field is absent. */
export interface Demand {
  scope: Scope
  value: string | null
}

/** What a field is learned from. */
export interface Lesson {
  field: Field
  demands: Demand[]
  others: Scope[]
}

export const markedValuesOf = ({ demands }: Lesson): string[] => demands.flatMap(({ value }) => value ?? [])

export function outcomeOf(field: Field, rule: Rule, { scope, value }: Demand): 'right' | 'wrong' | 'miss' {
  const values = read(field, rule, scope)?.values
  if (!values) return 'miss'
  return value !== null && values.some((each) => keyOf(field, each) === keyOf(field, value)) ? 'right' : 'wrong'
}

export const meetsDemands = ({ field, demands }: Lesson, rule: Rule): boolean =>
  demands.every((demand) => outcomeOf(field, rule, demand) === (demand.value === null ? 'miss' : 'right'))
