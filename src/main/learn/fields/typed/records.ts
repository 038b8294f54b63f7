import { closest, type Element, parentElement } from '../../../page/nodes'
import { holds, type Span } from '../../../page/span'
import { findRegions } from '../../records/regions'
import { likeOf } from '../../teach/like'
import type { Picked } from '../../teach/records'
import type { Scope } from '../../teach/types'
import { type Place, placesOfValue } from '../places'

const MOST_PLACES = 20

const sizeOf = ({ start, end }: Span) => end - start

/** Text first, and whole elements before mentions in a sentence. */
function likelyPlaces(scope: Scope, value: string): Place[] {
  const places = placesOfValue(scope, value).filter(({ holder }) => holder && holder.name !== 'script')
  const rankOf = ({ data, isWhole }: Place) => (data ? 2 : isWhole ? 0 : 1)
  return places.sort((a, b) => rankOf(a) - rankOf(b)).slice(0, MOST_PLACES)
}

/** The largest element around one that holds none of its like. */
function widened(element: Element, like: Element[], { span }: Scope): Element {
  const isOwn = (each: Element) => holds(span, each) && each !== span.element
  let record = element
  for (let at = parentElement(record); at && isOwn(at); at = parentElement(at)) {
    if (like.some((other) => other !== element && at && holds(at, other))) return record
    record = at
  }
  return element
}

/** The record of a scope that has all these values. With `mayRunOver`, it may be the first of several elements. */
function recordWith(scope: Scope, values: string[], mayRunOver: boolean): Element | undefined {
  const [first = [], ...rest] = values.map((value) => likelyPlaces(scope, value))
  const hasAll = (span: Span) => [first, ...rest].every((places) => places.some((place) => holds(span, place.span)))
  const isPage = scope.span.element === undefined && scope.span.start === 0
  const entries = (isPage ? findRegions(scope.context.page) : []).flatMap((region) =>
    region.entries.flatMap(({ nodes }) => {
      const span = { start: nodes[0].start, end: nodes.at(-1)?.end ?? 0 }
      return (mayRunOver || nodes.length === 1) && hasAll(span) ? { element: nodes[0], span } : []
    }),
  )
  const listed = first.flatMap((place) => entries.find(({ span }) => holds(span, place.span)) ?? [])[0]
  if (listed) return listed.element

  const holders = first
    .flatMap(({ holder }) => closest(holder, hasAll) ?? [])
    .filter((each) => holds(scope.span, each) && each !== scope.span.element && !['body', 'html'].includes(each.name))
  if (rest.length > 0) holders.sort((a, b) => sizeOf(a) - sizeOf(b))
  const options = holders.map((element) => ({ element, like: likeOf(element, scope) }))
  const best = options.find(({ like }) => like.length > 1) ?? options[0]
  return best && widened(best.element, best.like, scope)
}

/** The record with all these values, in the first scope that has one. */
export function firstRecordWith(scopes: Scope[], values: string[], mayRunOver: boolean): Picked | undefined {
  for (const scope of scopes) {
    const element = recordWith(scope, values, mayRunOver)
    if (element) return { scope, element }
  }
  return undefined
}
