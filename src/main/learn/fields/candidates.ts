import { groupBy } from '../../../shared/group-by'
import type { RuleObject } from '../../../shared/source/types'
import { findSpans, plainValue } from '../../extract/find'
import { type Element, type PageNode, parentElement } from '../../page/nodes'
import { holds, type Span } from '../../page/span'
import { BLOCKS } from '../../page/tags'
import { lineOf } from '../../page/text'
import { learnLandmarks } from '../landmarks'
import { namedSteps } from '../rules/selector'
import type { Scope } from '../teach/types'
import { type Cut, cutsOf, type Parts } from './cuts'
import { ancestorsUpTo, labelsBefore } from './labels'
import { type Field, isAddress, isDate, isMarkup, keyOf, type Reading, read, takesAll, worded } from './reading'
import { runsIn } from './runs'
import type { Spot } from './spots'
import { labelledWays, lineWays } from './ways/labelled'
import { namedWays, neighbourWays, stepsOf } from './ways/names'
import { positionWays, textWays } from './ways/positions'
import type { View, Way } from './ways/way'

/** A rule that gives a spot's value back. */
export interface Candidate extends Omit<Way, 'rule'> {
  rule: string | RuleObject
  spot: Spot
  /** What it takes in the spot's own scope. */
  own: Reading
}

/** A way that was followed in the spot's scope, and came to a text that holds the value. */
interface Arrival extends Way {
  base: Span
  isFirst: boolean
}

const WIDER_HOLDERS = 2
/** A wider element is tried if it says no more than this beside the value. */
const WIDER_CHARS = 60
const WAYS_KEPT: Record<View, number> = { name: 4, label: 3, position: 3, landmark: 2 }
/** How many ways are followed, at most, for each that is kept. */
const WAYS_FOLLOWED_EACH = 8
/** Ways and cuts are paired while the product of their ranks is within this. */
const PAIRING_REACH = 12
const MATCHES_COMPARED = 30
/** How many levels up the members of one list of values may part. */
const LIST_LEVELS = 3
const COST = {
  wider: 0.08,
  pastName: 0.3,
  pastBlock: 0.5,
  cut: 0.15,
  needlessCut: 0.55,
  ownText: 0.15,
  strangers: 0.5,
  notFirst: 0.1,
  landmarks: 1.2,
  loneMember: 0.4,
}

const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end

/** The spot's element, and those around it that say little more. */
function holdersOf({ scope, holder, data, value }: Spot): Element[] {
  const holders = holder ? [holder] : []
  const { page } = scope.context
  for (
    let at = holder && parentElement(holder);
    at && !data && holders.length <= WIDER_HOLDERS;
    at = parentElement(at)
  ) {
    const chars = runsIn(page, at).reduce((sum, { text }) => sum + text.length, 0)
    if (!holds(scope.span, at) || at.name === 'body' || chars > value.length + WIDER_CHARS) break
    holders.push(at)
  }
  return holders
}

/** Whether another match belongs to the same list as the value, and is no other part of the page. */
function isListMate(scope: Scope, base: Span, other: Span): boolean {
  const isNear = (from: Span, to: Span) => !from.element || ancestorsUpTo(from.element, to).length <= LIST_LEVELS
  const later = other.start > base.start ? other : base
  const [label] = labelsBefore(scope, later)
  const hasOwnLabel = label && label.strength > 0.8 && label.run.node.start >= Math.min(base.end, other.end)
  const [ownName, otherName] = [base, other].map(({ element }) => element && namedSteps(element)[0])
  return ownName === otherName && isNear(base, other) && isNear(other, base) && !hasOwnLabel
}

function follow(spot: Spot, way: Way, target: PageNode | null, isList: boolean): Arrival[] {
  const { context, span: scope } = spot.scope
  const spans = findSpans(context.page, way.rule, scope, 'all')
  const at = spans.findIndex((span) =>
    target ? span.start === target.start && (span.element ?? target) === target : overlaps(span, spot.span),
  )
  const base = spans[at]
  if (!base) return []
  // Where the value is missing, a rule that also matches elsewhere would take that instead.
  const says = (span: Span) =>
    span.literal ?? context.page.source.slice(span.start, Math.min(span.end, span.start + 500))
  const others = spans.slice(0, MATCHES_COMPARED).filter((span) => span !== base && says(span) !== says(base))
  const hasStrangers = others.some((span) => !isListMate(spot.scope, base, span))
  const cost =
    way.cost +
    (hasStrangers ? COST.strangers * (isList ? 3 : 1) : 0) +
    (isList ? (others.length === 0 ? COST.loneMember : 0) : others.length > 0 ? COST.notFirst : 0)
  return [{ ...way, cost, hasStrangers, base, isFirst: at === 0 || isList }]
}

function partsOf(spot: Spot, { rule, base }: Arrival): Parts | undefined {
  const { page } = spot.scope.context
  const value = spot.span.literal ?? lineOf(page, spot.span)
  const text = spot.data?.text ?? plainValue(page, rule, base)
  const guess = spot.data?.at ?? lineOf(page, { start: base.start, end: spot.span.start }).length
  const at = [text.indexOf(value, guess), text.lastIndexOf(value, guess)].find((index) => index >= 0)
  return at === undefined ? undefined : { before: text.slice(0, at), value, after: text.slice(at + value.length) }
}

/** The cheapest ways of each kind, the best of every kind before the second best of any. */
function shortlist(arrivals: Arrival[]): Arrival[] {
  const counts: Record<View, number> = { name: 0, label: 0, position: 0, landmark: 0 }

  return arrivals
    .toSorted((a, b) => a.cost - b.cost)

    .map((arrival) => ({ arrival, rank: counts[arrival.view]++ }))
    .filter(({ arrival, rank }) => rank < WAYS_KEPT[arrival.view])
    .sort((a, b) => a.rank - b.rank)
    .map(({ arrival }) => arrival)
}

/** Follows the ways of each kind, the cheapest first, until no further one could make the shortlist. */
function arrivalsOf(spot: Spot, ways: Way[], target: PageNode | null, isList: boolean, isThorough: boolean): Arrival[] {
  return [...groupBy(ways, ({ view }) => view)].flatMap(([view, group]) => {
    const arrivals: Arrival[] = []
    const wanted = isThorough ? WAYS_KEPT[view] : Math.floor(WAYS_KEPT[view] / 2)
    const distinct = new Map(group.sort((a, b) => b.cost - a.cost).map((way) => [JSON.stringify(way.rule), way]))
    for (const way of [...distinct.values()].sort((a, b) => a.cost - b.cost).slice(0, wanted * WAYS_FOLLOWED_EACH)) {
      if (arrivals.filter(({ cost, isFirst }) => isFirst && cost <= way.cost).length >= wanted) break
      arrivals.push(...follow(spot, way, target, isList))
    }
    return arrivals
  })
}

/** Lists of arrivals, each at one text. */
function arrivalsAt(spot: Spot, field: Field, isThorough: boolean): Arrival[][] {
  const { scope, data, holder } = spot
  const isList = takesAll(field)
  const followed = (ways: Way[], target: PageNode | null) => arrivalsOf(spot, ways, target, isList, isThorough)
  const attr = holder?.name === 'meta' && data?.attr === 'content' ? undefined : data?.attr
  // An address and a date are found in their element's attributes with no word from the rule.
  const attrs = attr && spot.isWhole && (isAddress(field) || isDate(field)) ? [undefined, attr] : [attr]
  const holders = holdersOf(spot)
  const atElements = holders.slice(0, isThorough ? undefined : 2).flatMap((element, level) => {
    // A link or a span around a value comes and goes, but a block's parent soon holds other blocks.
    const widening = holders
      .slice(0, level)
      .reduce(
        (sum, inner) =>
          sum +
          (BLOCKS.has(inner.name)
            ? COST.pastBlock
            : inner.name !== 'a' && stepsOf(inner).length > 0
              ? COST.pastName
              : COST.wider),
        0,
      )
    const isLaidOut = element.name !== 'script' && element.name !== 'meta'
    const ways = [
      ...namedWays(spot, element, field.name),
      ...(isLaidOut
        ? [
            ...labelledWays(spot, element, field),
            ...neighbourWays(spot, element),
            ...positionWays(scope, element, isList),
          ]
        : []),
    ]
    return attrs.map((attr, order) =>
      followed(
        ways.map(({ rule, view, cost }) => ({
          rule: attr ? { ...rule, attr } : rule,
          view,
          cost: cost + widening + order * COST.wider,
        })),
        element,
      ),
    )
  })
  const atLine = followed(lineWays(spot, field), null)
  const [run, ...further] = data || isMarkup(field) ? [] : runsIn(scope.context.page, spot.span)
  if (!run || further.length > 0) return [...atElements, atLine]
  const atText = () => followed([...labelledWays(spot, run.node, field), ...textWays(scope, run.node)], run.node)
  const dearer = (arrival: Arrival) => ({ ...arrival, cost: arrival.cost + COST.ownText })
  if (!holder?.children.some(({ type }) => type === 'tag') || spot.isWhole) {
    // On another page the element may hold a second line or a badge as well. A title is all of its heading.
    const mayGrow = isThorough && !field.core && !isList && spot.isWhole
    return [...atElements, atLine, mayGrow ? atText().map(dearer) : []]
  }
  const ownText = (atElements[0] ?? []).map((arrival) => dearer({ ...arrival, rule: { ...arrival.rule, remove: '*' } }))
  return [...atElements, ownText, atText(), atLine]
}

/** Null unless the way gives the spot's value back, and from that spot. */
export function candidateOf(field: Field, spot: Spot, way: Way): Candidate | null {
  const rule = worded(field, way.rule)
  const own = read(field, rule, spot.scope)
  const isRight = own?.values.some((value) => keyOf(field, value) === keyOf(field, spot.value))
  return own && isRight && own.spans.some((span) => overlaps(span, spot.span)) ? { ...way, rule, spot, own } : null
}

function withCuts(field: Field, spot: Spot, arrivals: Arrival[], peers: Scope[]): Way[] {
  const [first] = arrivals
  const parts = first && !isMarkup(field) && first.rule.regex === undefined ? partsOf(spot, first) : undefined
  if (!first || !parts || !(parts.before + parts.after).trim()) return []
  const { language } = spot.scope.context.dates
  const spacesNumbers = !!language && !language.startsWith('en')
  const isData = spot.holder?.name === 'script' || /^\s*[[{]/.test(spot.data?.text ?? '')
  const cuts = cutsOf(parts, { isData, canVerify: peers.length > 0, takesAll: takesAll(field), spacesNumbers })
  // Where the tree already sets the value apart, a pattern can only guess at the same edges. A bare number is the
  // exception, as the next page may have its fraction in an element of its own.
  const isAmount = /^\d[\d,]*$/.test(parts.value) && /\p{Sc}\s*$/u.test(parts.before)
  const { page } = spot.scope.context
  const spansMore = !spot.data && !first.rule.remove && runsIn(page, first.base).length > runsIn(page, spot.span).length
  const cutCost = isAmount ? -COST.pastName - COST.cut : spansMore ? COST.needlessCut : COST.cut
  const paired = ({ rule, view, cost, isFirst, hasStrangers }: Arrival, cut: Cut): Way => ({
    rule: { ...rule, regex: cut.regex },
    view: isFirst ? view : 'label',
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
  arrivalsAt(spot, field, isThorough).flatMap((arrivals) => [
    ...shortlist(arrivals.filter(({ isFirst }) => isFirst)),
    ...withCuts(field, spot, arrivals, peers),
  ])

/** Stalker's rules for a spot, which read the source and so owe nothing to the tree. */
export function landmarkWaysTo(field: Field, spot: Spot, peers: Scope[]): Way[] {
  return (takesAll(field) ? [] : learnLandmarks([spot], peers)).map((rule) => ({
    rule,
    view: 'landmark',
    cost: COST.landmarks + 0.1 * [rule.begin, rule.end].flat().length + (rule.from ? 0.1 : 0),
  }))
}
