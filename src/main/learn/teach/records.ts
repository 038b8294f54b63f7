import { bestOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { ProblemError } from '../../../shared/problem'
import { closest, type Element, outermost, parentElement } from '../../page/nodes'
import { elementsIn, holds, spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import { findRegions } from '../records/regions'
import { labelOf } from '../records/shape'
import { type Splitting, splittingOf } from '../records/structure'
import { isElement } from '../records/types'
import { itemSelectors } from '../records/wording'
import { selectorsForAll } from '../rules/like-selectors'
import { selectorsFor } from '../rules/selector'
import { likeOf, nestedLike } from './like'
import { routeSelectors, selectorOf } from './selection'
import type { Scope } from './types'

export interface Picked {
  scope: Scope
  element: Element
  excludes?: boolean
}

export interface RecordOptions {
  /** Whether the records are a page's items, which may be cut by landmarks and within bounds. */
  areItems?: boolean
  /** Take only the records inside this one. */
  list?: Element
  /** Leave the records inside a record to a level of their own. */
  isOuterOnly?: boolean
}

export interface LearnedRecords extends Splitting {
  count: number
}

/** How deep in a list its records may lie. */
const LIST_REACH = 3
const MOST_GUESSES = 60
const MOST_OF_A_KIND = 8

const byPlace = (a: Element, b: Element) => a.id - b.id

/** The like of what was marked, less the kinds of record that were excluded whole. */
export function wantedOf(picks: Picked[], likeOfPick: (pick: Picked) => Element[]): Element[] {
  const included = picks.filter(({ excludes }) => !excludes)
  const unwanted = picks
    .filter(({ excludes }) => excludes)
    .map(likeOfPick)
    .filter((like) => !included.some(({ element }) => like.includes(element)))
  const left = new Set(included.flatMap(likeOfPick))
  for (const element of unwanted.flat()) left.delete(element)
  return [...left]
}

/** The page's data region that has an element as a record, or as a part of one that runs over several. */
function regionOf({ scope, element }: Picked) {
  return findRegions(scope.context.page).find(({ entries }) => entries.some(({ nodes }) => nodes.includes(element)))
}

function likeRecords(pick: Picked, { areItems, list, isOuterOnly }: RecordOptions): Element[] {
  const { scope, element } = pick
  // A thread's opening post is often unlike its replies, and the region knows it for one of them.
  const region = areItems && !pick.excludes ? regionOf(pick) : undefined
  const kin = region?.entries.every(({ nodes }) => nodes.length === 1)
    ? region.entries.map(({ nodes }) => nodes[0])
    : []
  const level = [...new Set([...likeOf(element, scope), ...kin])].sort(byPlace)
  const all = isOuterOnly ? outermost(level) : [...new Set([...level, ...nestedLike(element, level, scope)])]
  return all.filter(
    (each) => each.start >= scope.span.start && each.start < scope.span.end && (!list || holds(list, each)),
  )
}

/** The rule that splits scopes into the marked records and their like. */
export function learnRecords(picks: Picked[], options: RecordOptions = {}): LearnedRecords {
  const included = picks.filter(({ excludes }) => !excludes)
  const [first] = included
  if (!first) {
    throw new ProblemError(
      { code: 'nothing-marked', message: 'Every mark excludes something.', fix: 'Mark one that is wanted.' },
      'wrong-input',
    )
  }
  const region = options.areItems && picks.length === 1 ? regionOf(first) : undefined
  const runsOver =
    region?.entries.some(({ nodes }) => nodes.length > 1) && splittingOf(first.scope.context.page, region)
  if (region && runsOver) return { ...runsOver, count: region.entries.length }

  const likes = new Map(picks.map((pick) => [pick, likeRecords(pick, options)]))
  const wanted = wantedOf(picks, (pick) => likes.get(pick) ?? [])
  const partsOf = (records: Element[]) => [records.flatMap((each) => each.children.find(isElement) ?? [])]
  const listSteps = options.list ? selectorsFor(options.list).slice(0, 2) : []
  const plain = [wanted, ...included.map((pick) => likes.get(pick) ?? [])].map((like) =>
    itemSelectors(like, partsOf(like)),
  )
  const routes = included.flatMap((pick) => routeSelectors(pick.element, likes.get(pick) ?? [], pick.scope))
  const anchored = routes.filter((css) => css.startsWith(':scope'))
  const inList = listSteps.flatMap((head) => (plain[0] ?? []).slice(0, 2).map((css) => `${head} ${css}`))
  const { css, count } = selectorOf({
    scopes: [...new Set(picks.map(({ scope }) => scope))],
    takenOf: (element) => element,
    wanted: new Set(wanted),
    included: included.map(({ element }) => element),
    excluded: picks.flatMap(({ element, excludes }) => (excludes ? element : [])),
    candidates: [
      // On another page a reply may have replies of its own, though none has here.
      ...(options.isOuterOnly ? anchored : []),
      ...plain.flatMap((each) => each.slice(0, 40)),
      ...inList,
      ...routes,
      ...[...groupBy(wanted, labelOf).values()].flatMap((kind) => selectorsForAll(kind).slice(0, MOST_OF_A_KIND)),
      ...plain.flat(),
    ],
  })
  return { items: css, count }
}

/** The likeliest record of a list: the repeated element that holds most of its text. */
export function recordIn(list: Element, { context }: Scope): Element | undefined {
  const inside: Scope = { context, span: spanOf(list) }
  const depthOf = (element: Element) => {
    let depth = 0
    for (let at = parentElement(element); at && at !== list && depth <= LIST_REACH; at = parentElement(at)) depth++
    return depth
  }
  const near = elementsIn(context.page, inside.span).filter((each) => depthOf(each) <= LIST_REACH)
  const guesses = near.sort((a, b) => depthOf(a) - depthOf(b)).slice(0, MOST_GUESSES)
  const worthOf = (element: Element) => {
    const like = likeOf(element, inside)
    const length = like.reduce((sum, each) => sum + lineOf(context.page, spanOf(each)).length, 0)
    return like.length > 1 ? length : length / 4
  }
  return bestOf(guesses, worthOf)
}

/** The nearest element that holds all of these. */
export const holderOf = ([first, ...rest]: Element[]): Element | undefined =>
  closest(first ? parentElement(first) : null, (each) => rest.every((other) => holds(each, other))) ?? undefined
