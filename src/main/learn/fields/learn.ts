import type { RuleObject } from '../../../shared/source/types'
import type { Pointer } from '../../../shared/teaching'
import type { Span } from '../../page/span'
import { selectorsFor } from '../rules/selector'
import type { FieldTask, LearnedField, Scope } from '../teach/types'
import { placesOf } from './places'
import { read, valueAt, worded } from './reading'

/** The places that a pointer may mean, best first. */
export const locate = (scope: Scope, pointer: Pointer): Span[] =>
  placesOf(scope, pointer)
    .toSorted((a, b) => Number(!!a.data) - Number(!!b.data) || Number(b.isWhole) - Number(a.isWhole))
    .map(({ span }) => span)

export function learnField(task: FieldTask): LearnedField {
  const rules = task.examples.flatMap(({ scope, at }) =>
    (at ? placesOf(scope, at).slice(0, 10) : []).flatMap(({ holder, span, data }) =>
      (holder ? [...selectorsFor(holder), holder.name] : [])
        .map((css): RuleObject => (data?.attr ? { css, attr: data.attr } : { css }))
        .map((rule) => worded(task, rule))
        .filter((rule) => read(task, rule, scope)?.values[0] === valueAt(task, scope, span))
        .slice(0, 5),
    ),
  )
  const [best = { rule: 'body', foundCount: 0 }] = rules
    .map((rule) => ({ rule, foundCount: task.others.filter((scope) => read(task, rule, scope)).length }))
    .sort((a, b) => b.foundCount - a.foundCount)
  return { ...best, isVerified: best.foundCount > 0, doubt: null }
}

export const learnFields = (tasks: FieldTask[]): LearnedField[] => tasks.map(learnField)
