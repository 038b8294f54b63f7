import type { Element, PageNode } from '../../page/nodes'
import { isPlainName, moduleStemOf, namedSteps, quoted, tagOf } from '../rules/selector'

const TELLING_ATTRIBUTE = /^(?:data-(?:test|qa|cy|role|type|hook|component|section)[a-z-]*|width|align|cellpadding)$/
const MOST_CLASSES = 12
const MOST_STEPS = 4

/** As selectors. Those that would need an escape are left out. */
export const classesOf = ({ attribs }: Element): string[] =>
  (attribs.class?.split(/\s+/) ?? [])
    .filter(isPlainName)
    .slice(0, MOST_CLASSES)
    .map((name) => `.${name}`)

export function elementBefore(element: Element): Element | null {
  let node: PageNode | null = element.prev
  while (node && node.type !== 'tag') node = node.prev
  return node
}

/**
 * One-step selectors of an element. The `named` ones say what it is. `all` goes on to utility and generated classes,
 * which may not outlive the site's next build, and ends with its tag.
 */
export function stepsTo(element: Element): { named: string[]; all: string[] } {
  const tag = tagOf(element)
  const modules = (element.attribs.class?.split(/\s+/) ?? []).flatMap((name) => moduleStemOf(name) ?? [])
  const named = [...namedSteps(element), ...modules.map((name) => `[class*=${quoted(name)}]`)]
    .filter((step) => !step.startsWith(`${tag}.`) && !step.startsWith(`${tag}#`))
    .slice(0, MOST_STEPS)
  const attributes = Object.entries(element.attribs)
    .filter(([name, value]) => TELLING_ATTRIBUTE.test(name) && /^[\w%:. -]{1,40}$/.test(value))
    .map(([name, value]) => `${tag}[${name}=${quoted(value)}]`)
  const classes = classesOf(element).filter((name) => !named.includes(name))
  const others = [...attributes, ...classes.map((name) => tag + name)].slice(0, MOST_STEPS)
  return { named, all: [...new Set([...named, ...others, tag])] }
}
