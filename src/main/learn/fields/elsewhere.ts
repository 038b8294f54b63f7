import { selectAll } from '../../page/select'
import { lineOf } from '../../page/text'
import { namedSteps } from '../rules/selector'
import type { Scope } from '../teach/types'
import type { Candidate } from './candidates'
import { labelKeyOf } from './labels'
import { type Place, placesOf, textPlace } from './places'
import { type Field, read, worded } from './reading'
import { runsAround, runsIn } from './runs'

const MOST_PLACES = 3
const LEAST_LABEL_STRENGTH = 0.5

function afterLabel({ spot }: Candidate, scope: Scope): Place[] {
  const [label] = spot.labels
  if (!label || label.strength < LEAST_LABEL_STRENGTH) return []
  const { page } = scope.context
  const key = labelKeyOf(label.run.text)
  return runsIn(page, scope.span)
    .filter(({ text, isShown }) => isShown && labelKeyOf(text) === key)
    .slice(0, MOST_PLACES)
    .flatMap(
      ({ node }) => runsAround(page, scope.span, node, 2).after.find(({ text }) => /[\p{L}\p{N}]/u.test(text)) ?? [],
    )
    .map(({ node }) => textPlace(page, { start: node.start, end: node.end }))
}

/** Only a name that the marked page gave to nothing else says what an element is. */
function underName({ spot }: Candidate, scope: Scope): Place[] {
  const steps = spot.holder && !spot.data ? namedSteps(spot.holder) : []
  const matchesIn = ({ context, span }: Scope, step: string) => selectAll(context.page, step, span)
  return steps
    .filter((step) => matchesIn(spot.scope, step).length === 1)
    .flatMap((step) => matchesIn(scope, step).slice(0, 1))
    .flatMap(({ id }) => placesOf(scope, { node: id }))
}

/** Where a scope that a rule misses has the rule's label, id or class. */
export function placesElsewhere(field: Field, missing: Candidate, scope: Scope): Place[] {
  const { page } = scope.context
  const { regex } = typeof missing.rule === 'string' ? { regex: undefined } : missing.rule
  const places = [...afterLabel(missing, scope), ...underName(missing, scope)].slice(0, MOST_PLACES)
  if (regex === undefined) return places
  return places.flatMap((place) => {
    const text = { context: scope.context, span: { ...place.span, literal: lineOf(page, place.span) } }
    const value = read(field, worded(field, { regex }), text)?.spans[0]?.literal
    return value?.trim() ? placesOf(scope, { value, node: place.holder?.id }).slice(0, 1) : []
  })
}
