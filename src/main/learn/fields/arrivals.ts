import { groupBy } from '../../../shared/group-by'
import { findSpans } from '../../extract/find'
import { closest, type Element, type PageNode, parentElement } from '../../page/nodes'
import { holds, type Span } from '../../page/span'
import { BLOCKS } from '../../page/tags'
import { namedSteps } from '../rules/selector'
import type { Scope } from '../teach/types'
import { ancestorsUpTo, labelsBefore } from './labels'
import { type Field, isAddress, isDate, isMarkup, takesAll } from './reading'
import { runsIn } from './runs'
import { isAmount } from './shape'
import type { Spot } from './spots'
import { isStruck, strikeGuard } from './struck'
import { labelledWays, lineWays } from './ways/labelled'
import { namedWays, neighbourWays, stepsOf } from './ways/names'
import { positionWays, textWays } from './ways/positions'
import { COST, type View, type Way } from './ways/way'
import { wordedWays } from './ways/worded'

/** A way that was followed in the spot's scope, and came to a text that holds the value. */
export interface Arrival extends Way {
  base: Span
  isFirst: boolean
}

type Kind = View | 'bare'

const kindOf = ({ view, isBare }: Way): Kind => (isBare ? 'bare' : view)

const WIDER_HOLDERS = 2
/** A wider element is tried if it says no more than this beside the value. */
const WIDER_CHARS = 60
const WAYS_KEPT: Record<Kind, number> = { name: 4, bare: 2, label: 3, position: 3, landmark: 2 }
/** How many ways are followed, at most, for each that is kept. */
const WAYS_FOLLOWED_EACH = 8
const MATCHES_COMPARED = 30
/** How many levels up the members of one list of values may part. */
const LIST_LEVELS = 3

export const overlaps = (a: Span, b: Span) => a.start < b.end && b.start < a.end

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

/** A link or a span around a value comes and goes, but a block's parent soon holds other blocks. */
function costOfPassing(inner: Element): number {
  if (BLOCKS.has(inner.name)) return COST.pastBlock
  return inner.name !== 'a' && stepsOf(inner).length > 0 ? COST.pastName : COST.wider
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
    (isList ? (others.length === 0 ? COST.loneMember : 0) : others.length > 0 ? COST.firstOfList : 0)
  return [{ ...way, cost, hasStrangers, base, isFirst: at === 0 || isList }]
}

/** The cheapest ways of each kind, the best of every kind before the second best of any. */
export function shortlist(arrivals: Arrival[]): Arrival[] {
  const counts: Record<Kind, number> = { name: 0, bare: 0, label: 0, position: 0, landmark: 0 }
  return arrivals
    .toSorted((a, b) => a.cost - b.cost)
    .map((arrival) => ({ arrival, rank: counts[kindOf(arrival)]++ }))
    .filter(({ arrival, rank }) => rank < WAYS_KEPT[kindOf(arrival)])
    .sort((a, b) => a.rank - b.rank)
    .map(({ arrival }) => arrival)
}

/** Follows the ways of each kind, the cheapest first, until no further one could make the shortlist. */
function arrivalsOf(spot: Spot, ways: Way[], target: PageNode | null, isList: boolean, isThorough: boolean): Arrival[] {
  return [...groupBy(ways, kindOf)].flatMap(([kind, group]) => {
    const arrivals: Arrival[] = []
    const wanted = isThorough ? WAYS_KEPT[kind] : Math.floor(WAYS_KEPT[kind] / 2)
    const distinct = new Map(group.sort((a, b) => b.cost - a.cost).map((way) => [JSON.stringify(way.rule), way]))
    for (const way of [...distinct.values()].sort((a, b) => a.cost - b.cost).slice(0, wanted * WAYS_FOLLOWED_EACH)) {
      if (arrivals.filter(({ cost, isFirst }) => isFirst && cost <= way.cost).length >= wanted) break
      arrivals.push(...follow(spot, way, target, isList))
    }
    return arrivals
  })
}

/** Lists of arrivals, each at one text. */
export function arrivalsAt(spot: Spot, field: Field, peers: Scope[], isThorough: boolean): Arrival[][] {
  const { scope, data, holder } = spot
  const isList = takesAll(field)
  const followed = (ways: Way[], target: PageNode | null) => arrivalsOf(spot, ways, target, isList, isThorough)
  const attr = holder?.name === 'meta' && data?.attr === 'content' ? undefined : data?.attr
  // An address and a date are found in their element's attributes with no word from the rule.
  const attrs = attr && spot.isWhole && (isAddress(field) || isDate(field)) ? [undefined, attr] : [attr]
  const holders = holdersOf(spot)
  const isPrice = !data && (field.type === 'number' || field.name === 'price' || isAmount(spot.value))
  const sales = isPrice && !isStruck(scope, holder) ? [scope, ...peers] : []
  const atElements = holders.slice(0, isThorough ? undefined : 2).flatMap((element, level) => {
    const widening = holders.slice(0, level).reduce((sum, inner) => sum + costOfPassing(inner), 0)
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
    const guarded = strikeGuard(sales, element)
    return attrs.map((attr, order) =>
      followed(
        ways.map(({ rule, cost, ...way }) => ({
          ...way,
          rule: attr ? { ...rule, attr } : guarded(rule),
          cost: cost + widening + order * COST.wider,
        })),
        element,
      ),
    )
  })
  const block = closest(holder, ({ name }) => BLOCKS.has(name))
  const lines = lineWays(spot, field).map((way) => ({
    ...way,
    rule: block ? strikeGuard(sales, block)(way.rule) : way.rule,
  }))
  const atLine = followed(lines, null)
  const [run, ...further] = data || isMarkup(field) ? [] : runsIn(scope.context.page, spot.span)
  if (!run || further.length > 0) return [...atElements, atLine]
  const atText = () => followed([...labelledWays(spot, run.node, field), ...textWays(scope, run.node)], run.node)
  const byWords = spot.standsAlone && !isList ? followed(wordedWays(spot, run.node), run.node) : []
  const dearer = (arrival: Arrival) => ({ ...arrival, cost: arrival.cost + COST.ownText })
  if (!holder?.children.some(({ type }) => type === 'tag') || spot.isWhole) {
    // On another page the element may hold a second line or a badge as well. A title is all of its heading.
    const mayGrow = isThorough && !field.core && !isList && spot.isWhole
    return [...atElements, atLine, byWords, mayGrow ? atText().map(dearer) : []]
  }
  const ownText = (atElements[0] ?? []).map((arrival) => dearer({ ...arrival, rule: { ...arrival.rule, remove: '*' } }))
  return [...atElements, ownText, atText(), atLine, byWords]
}
