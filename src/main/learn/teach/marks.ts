import { ProblemError } from '../../../shared/problem'
import type { Mark, Pointer } from '../../../shared/teaching'
import { contextOf } from '../../extract/context'
import { type Element, nodeAround, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { holds, type Span, wholePage } from '../../page/span'
import { locate } from '../fields'
import type { Level } from './scopes'
import type { Scope } from './types'

export interface PageMark extends Omit<Mark, 'url'> {
  page: Page
}

export const wrongMark = (code: string, message: string, fix: string): ProblemError =>
  new ProblemError({ code, message, fix }, 'wrong-input')

export const pageScope = (page: Page, { settings, structure }: Level): Scope => ({
  context: contextOf(page, settings, structure),
  span: wholePage(page),
})

export const isInside = (element: Element, { span }: Scope): boolean =>
  element !== span.element && element.start >= span.start && element.start < span.end

/** Of the places that a pointer may mean, the best one that lies in a scope, with the innermost such scope. */
export function placeIn(scopes: Scope[], whole: Scope, at: Pointer): { scope: Scope; span: Span } | undefined {
  for (const span of locate(whole, at)) {
    // A message ends where its first reply begins, so its own element reaches past it.
    const scope = scopes.findLast(
      (each) => holds(each.span, span) || (span.element && each.span.element === span.element),
    )
    if (scope) return { scope, span }
  }
  return undefined
}

/** The element that a pointer means, or lies in. */
export function elementAt(whole: Scope, at: Pointer | null): Element {
  const { root, elements } = whole.context.page.tree
  const [span] = at && !('node' in at && !('value' in at)) ? locate(whole, at) : []
  const around = span && (span.element ?? nodeAround(root, span.start, span.end))
  const holder = around?.type === 'tag' ? around : around && around.type !== 'root' ? parentElement(around) : undefined
  const element = holder ?? (at && 'node' in at && at.node !== undefined ? elements[at.node] : undefined)
  if (element) return element
  throw wrongMark('not-on-page', 'The mark is not on an element of the page.', 'Reload the page, and mark it again.')
}
