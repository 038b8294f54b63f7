import type { Element, PageNode } from '../../../page/nodes'
import { isStableName } from '../../../page/selectors'
import { placeAmongKin, tagOf } from '../../rules/selector'
import type { Scope } from '../../teach/types'
import { descent } from './way'

/** XPath 1.0 has no escapes, so a text with both kinds of quote is put together from parts. */
export function literalOf(text: string): string {
  if (!text.includes('"')) return `"${text}"`
  return text.includes("'") ? `concat("${text.replaceAll('"', `", '"', "`)}")` : `'${text}'`
}

/** A step that matches more than this in a scope tells nothing apart, and the XPath engine is slow to sort so many. */
export const MOST_MATCHES = 60

/** How a path begins that looks anywhere in a scope. */
export const anywhereIn = ({ span }: Scope): string => (span.element ? './/' : '//')

export const nodeTestOf = (node: PageNode): string => (node.type === 'tag' ? tagOf(node) : 'text()[normalize-space()]')

/** A step to an element by its id or class, if it has one. */
export function namedStepOf(element: Element): string | undefined {
  const { id = '', class: classes = '', itemprop } = element.attribs
  const tag = tagOf(element)
  if (isStableName(id)) return `${tag}[@id=${literalOf(id)}]`
  if (itemprop) return `${tag}[@itemprop=${literalOf(itemprop)}]`
  const name = classes.split(/\s+/).find(isStableName)
  if (!name) return tag === 'h1' ? tag : undefined
  return name === classes ? `${tag}[@class=${literalOf(name)}]` : `${tag}[contains(@class, ${literalOf(name)})]`
}

/** The steps down from an ancestor. With `takesAll` they count no siblings. */
export function pathDown(from: PageNode | undefined, to: PageNode, takesAll = false): string {
  const steps = descent(from, to).map((node) => {
    const position = placeAmongKin(node) + 1
    return `/${nodeTestOf(node)}${position > 1 && !takesAll ? `[${position}]` : ''}`
  })
  return steps.join('')
}
