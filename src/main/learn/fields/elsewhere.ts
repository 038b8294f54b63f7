import { compileRegex } from '../../../shared/regex'
import { selectAll } from '../../page/select'
import { lineOf } from '../../page/text'
import { namedSteps } from '../rules/selector'
import type { Scope } from '../teach/types'
import type { Candidate } from './candidates'
import { labelKeyOf, labelKeysIn } from './labels'
import { namesOtherPrice } from './naming'
import { type Place, placesOf, textPlace } from './places'
import { rangesOfText, runsAround, runsIn } from './runs'

const MOST_PLACES = 3
const MOST_LABEL_WORDS = 2
const OWN_CAPTION = /^([^:：]{1,50}?)(?:[:：]| [-–] )\s*(.+)/s

/** The text that follows a spot's label, however the label is marked up or punctuated here. */
function afterLabel({ spot }: Candidate, scope: Scope, fieldName: string): Place[] {
  const { page } = scope.context
  const key = labelKeyOf(spot.caption)
  // "Price" may have become "Sale price", unless the marked page has that too.
  const isReworded = (own: string) =>
    !labelKeysIn(scope).has(key) &&
    own.split(' ').length <= MOST_LABEL_WORDS &&
    own.split(' ').at(-1) === key.split(' ').at(-1) &&
    !labelKeysIn(spot.scope).has(own) &&
    !namesOtherPrice(fieldName, own)
  return (key ? runsIn(page, scope.span) : []).flatMap(({ node, text, isShown }) => {
    if (!isShown) return []
    if (labelKeyOf(text) === key || (/[:：]$/.test(text) && isReworded(labelKeyOf(text)))) {
      const next = runsAround(page, scope.span, node, 2).after.find((run) => /[\p{L}\p{N}]/u.test(run.text))?.node
      return next ? [textPlace(page, { start: next.start, end: next.end })] : []
    }
    const [, caption = '', value = ''] = OWN_CAPTION.exec(text) ?? []
    const range = labelKeyOf(caption) === key && [...rangesOfText(page, node, value)].at(-1)
    return range ? [textPlace(page, range)] : []
  })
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
export function placesElsewhere(missing: Candidate, scope: Scope, fieldName: string): Place[] {
  const { page } = scope.context
  const regex = typeof missing.rule === 'string' ? undefined : missing.rule.regex
  return [...afterLabel(missing, scope, fieldName), ...underName(missing, scope)].slice(0, MOST_PLACES).map((place) => {
    const part = regex && compileRegex(regex).exec(lineOf(page, place.span))?.[1]
    const [range] = part ? rangesOfText(page, place.span, part) : []
    return range ? textPlace(page, range) : place
  })
}
