import type { RuleObject } from '../../../shared/source/types'
import { plainValue } from '../../extract/find'
import { lineOf } from '../../page/text'
import { learnLandmarks } from '../landmarks'
import type { Scope } from '../teach/types'
import { type Arrival, arrivalsAt, overlaps, shortlist } from './arrivals'
import { type Cut, cutsOf, type Parts, wholeShapeOf } from './cuts'
import { type Field, isMarkup, keyOf, type Reading, read, takesAll, worded } from './reading'
import { runsIn } from './runs'
import { isDistinctive } from './shape'
import type { Spot } from './spots'
import { COST, type Way } from './ways/way'

/** A rule that gives a spot's value back. */
export interface Candidate extends Omit<Way, 'rule'> {
  rule: string | RuleObject
  spot: Spot
  /** What it takes in the spot's own scope. */
  own: Reading
}

/** Ways and cuts are paired while the product of their ranks is within this. */
const PAIRING_REACH = 12

function partsOf(spot: Spot, { rule, base }: Arrival): Parts | undefined {
  const { page } = spot.scope.context
  const value = spot.span.literal ?? lineOf(page, spot.span)
  const text = spot.data?.text ?? plainValue(page, rule, base)
  const guess = spot.data?.at ?? lineOf(page, { start: base.start, end: spot.span.start }).length
  const at = [text.indexOf(value, guess), text.lastIndexOf(value, guess)].find((index) => index >= 0)
  return at === undefined ? undefined : { before: text.slice(0, at), value, after: text.slice(at + value.length) }
}

/** Null unless the way gives the spot's value back, and from that spot. */
export function candidateOf(field: Field, spot: Spot, way: Way): Candidate | null {
  const rule = worded(field, way.rule)
  const own = read(field, rule, spot.scope)
  const isRight = own?.values.some((value) => keyOf(field, value) === keyOf(field, spot.value))
  return own && isRight && own.spans.some((span) => overlaps(span, spot.span)) ? { ...way, rule, spot, own } : null
}

function byShape(arrivals: Arrival[], regex: string | undefined): Way[] {
  return shortlist(arrivals.filter(({ view }) => regex && view === 'name')).map(
    ({ rule, view, cost, hasStrangers }) => ({
      rule: { ...rule, regex },
      view,
      hasStrangers,
      cost: cost + COST.needlessCut,
    }),
  )
}

function withCuts(field: Field, spot: Spot, arrivals: Arrival[], peers: Scope[]): Way[] {
  const [first] = arrivals
  const parts = first && !isMarkup(field) && first.rule.regex === undefined ? partsOf(spot, first) : undefined
  if (!first || !parts) return []
  const { language } = spot.scope.context.dates
  const spacesNumbers = !!language && !language.startsWith('en')
  if (!(parts.before + parts.after).trim()) return byShape(arrivals, wholeShapeOf(parts.value, spacesNumbers))
  const isData = spot.holder?.name === 'script' || /^\s*[[{]/.test(spot.data?.text ?? '')
  const cuts = cutsOf(parts, { isData, canVerify: peers.length > 0, takesAll: takesAll(field), spacesNumbers })
  // Where the tree already sets the value apart, a pattern can only guess at the same edges. A bare number is the
  // exception, as the next page may have its fraction in an element of its own.
  const isAmount = /^\d[\d,]*$/.test(parts.value) && /\p{Sc}\s*$/u.test(parts.before)
  const { page } = spot.scope.context
  const spansMore =
    !spot.data &&
    first.rule.remove !== '*' &&
    !isDistinctive(parts.value) &&
    runsIn(page, first.base).length > runsIn(page, spot.span).length
  const cutCost = isAmount ? -COST.pastName - COST.cut : spansMore ? COST.needlessCut : COST.cut
  const paired = ({ rule, view, cost, isFirst, hasStrangers, hasWeakLabel }: Arrival, cut: Cut): Way => ({
    rule: { ...rule, regex: cut.regex },
    view: isFirst ? view : 'label',
    hasWeakLabel,
    hasStrangers: hasStrangers && !cut.isWorded,
    presumesWords: cut.isWorded && !/[:：]/.test(cut.regex.replaceAll('(?:', '')),
    // Words in the pattern keep the selector's other matches out.
    cost: cost + cut.cost + cutCost - (cut.isWorded && !isFirst ? COST.strangers : 0),
  })
  const pairs = (ways: Arrival[], each: Cut[]) =>
    shortlist(ways).flatMap((way, at) => each.slice(0, PAIRING_REACH / (at + 1)).map((cut) => paired(way, cut)))
  return [
    ...pairs(
      arrivals.filter(({ isFirst }) => isFirst),
      cuts,
    ),
    ...pairs(
      arrivals.filter(({ isFirst, view }) => !isFirst && view === 'name'),
      cuts.filter(({ isWorded }) => isWorded).slice(0, 3),
    ),
  ]
}

/** Rules by name, label and position that may give a spot's value back. */
export const waysTo = (field: Field, spot: Spot, peers: Scope[], isThorough: boolean): Way[] =>
  arrivalsAt(spot, field, peers, isThorough).flatMap((arrivals) => [
    ...shortlist(arrivals.filter(({ isFirst }) => isFirst)),
    ...withCuts(field, spot, arrivals, peers),
  ])

/** Stalker's rules for the first spot, refined by the others. They read the source, and so owe nothing to the tree. */
export function landmarkWaysTo(field: Field, spots: Spot[], peers: Scope[]): Way[] {
  return (takesAll(field) ? [] : learnLandmarks(spots, peers)).map((rule) => ({
    rule,
    view: 'landmark',
    cost: COST.landmarks + 0.1 * [rule.begin, rule.end].flat().length + (rule.from ? 0.1 : 0),
  }))
}
