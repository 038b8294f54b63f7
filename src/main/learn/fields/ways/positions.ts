import { type Element, parentElement, type Text } from '../../../page/nodes'
import { selectOne } from '../../../page/select'
import { elementsIn, holds } from '../../../page/span'
import { likeSiblingsOf, stableNamesOf, tagOf } from '../../rules/selector'
import type { Scope } from '../../teach/types'
import { stepsOf } from './names'
import { descent, type Way } from './way'
import { anywhereIn, MOST_MATCHES, namedStepOf, nodeTestOf, pathDown } from './xpath'

const MOST_ANCHORS = 2
/** How many levels above a value its path may begin. */
const ANCHOR_REACH = 12
const PATH_COST = { base: 0.8, count: 0.15, step: 0.03 }

/** Ancestors that a name of their own finds, the nearest first, and then the top of the scope. */
function anchorsOf({ context: { page }, span }: Scope, element: Element): [Element | undefined, string][] {
  const anchors: [Element | undefined, string][] = []
  for (const at of descent(undefined, element).slice(-ANCHOR_REACH, -1).reverse()) {
    if (!holds(span, at) || at === span.element) break
    const found = stepsOf(at).find(([step, cost]) => cost < 0.5 && selectOne(page, step, span) === at)
    if (found) anchors.push([at, found[0]])
    if (anchors.length === MOST_ANCHORS) return anchors
  }
  if (span.element) return [...anchors, [span.element, ':scope']]
  const top = descent(undefined, element).find((each) => each.name !== 'html' && holds(span, each))
  return top && top !== element ? [...anchors, [top, stepTo(top, 'first')]] : anchors
}

function stepTo(element: Element, counts: 'first' | 'last' | 'none'): string {
  const siblings = likeSiblingsOf(element)
  const tag = tagOf(element)
  const at = siblings.indexOf(element)
  if (siblings.length === 1 || counts === 'none') return tag
  const isShared = (name: string) =>
    siblings.some((each) => each !== element && each.type === 'tag' && stableNamesOf(each).includes(name))
  const name = stableNamesOf(element).find((each) => !isShared(each))
  if (name) return tag + name
  if (counts === 'first') return `${tag}:nth-of-type(${at + 1})`
  return at === siblings.length - 1 ? `${tag}:last-of-type` : `${tag}:nth-last-of-type(${siblings.length - at})`
}

/** Paths from a named ancestor. The innermost count is also made from the end, or left out for a list of values. */
export function positionWays(scope: Scope, element: Element, takesAll: boolean): Way[] {
  return anchorsOf(scope, element).flatMap(([anchor, start]) => {
    const path = descent(anchor, element)
    const counted = path.findLast((each) => stepTo(each, 'first').includes(':'))
    const variants = takesAll ? (['none', 'first'] as const) : (['first', 'last'] as const)
    return variants.map((counts, order): Way => {
      const css = [start, ...path.map((each) => stepTo(each, each === counted ? counts : 'first'))].join(' > ')
      const cost =
        PATH_COST.base + PATH_COST.count * (css.match(/-of-type/g)?.length ?? 0) + PATH_COST.step * path.length
      return { rule: { css }, view: 'position', cost: cost + order * 0.05 }
    })
  })
}

/** Paths to one text among an element's children, such as the second line of an address. */
export function textWays(scope: Scope, text: Text): Way[] {
  const elements = elementsIn(scope.context.page, scope.span)
  const rareStepOf = (element: Element) => {
    const isLike = ({ name, attribs }: Element) =>
      name === element.name && attribs.class === element.attribs.class && attribs.id === element.attribs.id
    const step = namedStepOf(element)
    return step && elements.filter(isLike).length <= MOST_MATCHES ? step : undefined
  }
  const anchors = descent(undefined, text)
    .slice(-ANCHOR_REACH)
    .reverse()
    .flatMap((node): [Element, string][] => {
      if (node.type !== 'tag' || !holds(scope.span, node)) return []
      const step = rareStepOf(node)
      return node === scope.span.element ? [[node, '.']] : step ? [[node, anywhereIn(scope) + step]] : []
    })
  const parent = parentElement(text)
  const siblings = likeSiblingsOf(text)
  const counts = [siblings.indexOf(text) + 1, ...(siblings.at(-1) === text && siblings.length > 1 ? ['last()'] : [])]
  const fromAbove = anchors.slice(0, MOST_ANCHORS).flatMap(([anchor, start]) =>
    counts.map((count): Way => {
      const xpath = `${start}${parent ? pathDown(anchor, parent) : ''}/${nodeTestOf(text)}[${count}]`
      const cost = 0.3 + (count === 1 ? 0 : 0.3) + (anchor === parent ? 0 : 0.5)
      return { rule: { xpath }, view: anchor === parent && count === 1 ? 'name' : 'position', cost }
    }),
  )
  const step = text.prev?.type === 'tag' && rareStepOf(text.prev)
  const xpath = `${anywhereIn(scope)}${step}/following-sibling::node()[1]`
  return step ? [...fromAbove, { rule: { xpath }, view: 'name', cost: 0.5 }] : fromAbove
}
