import { type Element, parentElement } from '../../page/nodes'
import { isStableName } from '../../page/selectors'
import { elementsIn, holds, spanOf } from '../../page/span'
import { tagSet } from '../../page/tags'
import { ALIKE, classesOf, shapeLikeness, shapeOf } from '../records/shape'
import { isElement } from '../records/types'
import { placeAmongKin } from '../rules/selector'
import type { Scope } from './types'

const ROWS = tagSet('li tr article dt dd')
/** A shape with fewer tag paths says too little to tell a record from a column of one. */
const SLIGHT_SHAPE = 4
const LOOSELY_ALIKE = 0.45

const namesOf = (element: Element) => classesOf(element).filter(isStableName)
const childrenOf = (element: Element) => element.children.filter(isElement)

function likenessTo(model: Element): (other: Element) => boolean {
  const [names, shape] = [namesOf(model), shapeOf(model)]
  const idOf = ({ attribs: { id = '' } }: Element) => (isStableName(id) && !ROWS.has(model.name) ? id : '')
  return (other) => {
    if (other === model) return true
    if (other.name !== model.name) return false
    const otherNames = namesOf(other)
    if (otherNames.some((name) => names.includes(name))) return true
    if (idOf(other) !== idOf(model)) return false
    const otherShape = shapeOf(other)
    const isNameless = names.length + otherNames.length === 0
    if (isNameless && ROWS.has(model.name) && Math.min(shape.paths.size, otherShape.paths.size) < SLIGHT_SHAPE) {
      return [...shape.paths].filter((path) => otherShape.paths.has(path)).length >= Math.min(2, shape.paths.size)
    }
    const isSlight = shape.paths.size < SLIGHT_SHAPE
    return isNameless
      ? shapeLikeness(shape, otherShape) >= LOOSELY_ALIKE
      : !isSlight && shapeLikeness(shape, otherShape) >= ALIKE + 0.1
  }
}

/** A cell, or one of a record's bare links, is told from its neighbours by its place alone. */
function isColumn(element: Element, holderCount: number): boolean {
  const isSlight = shapeOf(element).paths.size < SLIGHT_SHAPE
  if (element.name === 'td') return isSlight || holderCount > 1
  return holderCount > 1 && isSlight && !ROWS.has(element.name) && namesOf(element).length === 0
}

/** An element's ancestors inside a scope, the outermost first, and itself. */
export function routeTo(element: Element, { span }: Scope): Element[] {
  const route: Element[] = []
  for (let at: Element | null = element; at && at !== span.element && at.start >= span.start; at = parentElement(at)) {
    route.unshift(at)
  }
  return route
}

/** The elements of a scope that are reached as this one is, through ancestors that are alike at every level. */
export function likeOf(element: Element, scope: Scope): Element[] {
  const [top, ...below] = routeTo(element, scope)
  if (!top?.parent) return [element]
  const isInScope = (each: Element) => each.start >= scope.span.start && each.start < scope.span.end
  let holders = [top.parent.children.filter(isElement).filter(isInScope)]
  let found: Element[] = []
  for (const step of [top, ...below]) {
    const isLike = likenessTo(step)
    const place = placeAmongKin(step)
    const isGrid =
      step.name === 'td' &&
      (step.parent?.children ?? []).filter(isElement).every(isLike) &&
      shapeOf(step).paths.size >= SLIGHT_SHAPE
    const byPlace = !isGrid && isColumn(step, holders.length)
    found = holders.flatMap((children) =>
      byPlace ? children.filter(({ name }) => name === step.name).slice(place, place + 1) : children.filter(isLike),
    )
    holders = found.map(childrenOf)
  }
  return found.filter(isInScope)
}

/** The widest element that holds just one of an element's like, and is repeated as they are. */
export function wholeRecordOf(element: Element, like: Element[]): Element {
  let [whole, level] = [element, like]
  while (level.length > 1) {
    const parents = [...new Set(level.flatMap((each) => parentElement(each) ?? []))]
    const parent = parentElement(whole)
    if (!parent || parents.length < level.length) break
    ;[whole, level] = [parent, parents]
  }
  return whole
}

/** The same kind of record at any depth below these, as with replies inside their posts. */
export function nestedLike(model: Element, records: Element[], { context }: Scope): Element[] {
  const [name] = namesOf(model)
  if (!name) return []
  const isLike = (other: Element) => other.name === model.name && classesOf(other).includes(name)
  const outer = records.filter((each, at) => at === 0 || !holds(records[at - 1] ?? each, each))
  return outer.flatMap((record) => elementsIn(context.page, spanOf(record)).filter(isLike))
}
