import { type Element, type PageNode, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectOne } from '../../page/select'
import { isStableName } from '../../page/selectors'
import { wholePage } from '../../page/span'
import { tagSet } from '../../page/tags'
import { namesOf } from '../templates/align'

const LANDMARKS = tagSet('article main header footer figure h1 h2 h3 time address')
const NAMING_ATTRIBUTES = ['itemprop', 'property', 'rel', 'role']
const MOST_ANCESTORS = 6
/** A CSS module's class, such as `Price_amount__x7Ka2`. */
const MODULE_CLASS = /^([a-z][a-z-]+_[a-z-]+__)[\w-]{5}$/i
/** Any other name followed by what looks like a hash. */
const HASHED_CLASS = /^([a-z][a-z_-]{3,}?)(?:_{2,3}|--?|_)(?=[\w-]*\d|[a-z]*[A-Z])[\w-]{4,10}$/i

/** Whether a class or an id can stand in a selector with no escape. */
export const isPlainName = (name: string): boolean => /^[a-z_][\w-]*$/i.test(name)

/** The numbers of `post_17` and `post_18` differ, but their start is a name. */
export const idStemOf = ({ attribs: { id = '' } }: Element): string | undefined => /^([\p{L}_-]+)\d+$/u.exec(id)?.[1]

/** The part of a CSS module's class that stays from build to build. */
export const moduleStemOf = (name: string): string | undefined => MODULE_CLASS.exec(name)?.[1]

/** The same for any class that seems to end in a hash: a guess, which other pages have to prove. */
export const classStemOf = (name: string): string | undefined =>
  moduleStemOf(name) ?? (/[\dA-Z]/.test(name.slice(-6)) ? HASHED_CLASS.exec(name)?.[1] : undefined)

export const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`
export const tagOf = ({ name }: Element): string => (/^[a-z][a-z\d-]*$/.test(name) ? name : '*')
export const stableNamesOf = (element: Element): string[] =>
  namesOf(element)
    .filter((name) => isStableName(name.slice(1)))
    .slice(0, 4)

/** The nearest first. */
export function ancestorsOf(element: Element, most: number): Element[] {
  const ancestors: Element[] = []
  for (let at = parentElement(element); at && ancestors.length < most; at = parentElement(at)) ancestors.push(at)
  return ancestors
}

/** The children of a node's parent that one step of a path would not tell from it. */
export function likeSiblingsOf(node: PageNode): PageNode[] {
  const isLike = (other: PageNode) =>
    node.type === 'tag'
      ? other.type === 'tag' && other.name === node.name
      : other.type === 'text' && /[^ \t\n\r]/.test(other.data)
  return node.parent?.children.filter(isLike) ?? [node]
}

/** Its place among those, from 0. */
export const placeAmongKin = (node: PageNode): number => likeSiblingsOf(node).indexOf(node)

/** Such as `[itemprop="price"]`. */
export function attributeSteps(element: Element): string[] {
  const isMeta = element.name === 'meta'
  return [...NAMING_ATTRIBUTES, ...(isMeta ? ['name'] : [])].flatMap((name) => {
    const value = element.attribs[name] ?? ''
    return /^[\w:.-]+$/.test(value) ? `${isMeta ? 'meta' : ''}[${name}=${quoted(value)}]` : []
  })
}

/** The selectors of one step that say what an element is. */
export function namedSteps(element: Element): string[] {
  const [tag, names] = [tagOf(element), stableNamesOf(element)]
  const tagged = [...names.map((name) => tag + name), ...(LANDMARKS.has(tag) ? [tag] : [])]
  return [...names, ...attributeSteps(element), ...tagged]
}

/** Selectors that may reach an element, the plainest first. None counts siblings. */
export function selectorsFor(element: Element): string[] {
  const [own, tag] = [namedSteps(element), tagOf(element)]
  const ancestors = ancestorsOf(element, MOST_ANCESTORS)
  const within = (steps: string[]) =>
    ancestors.flatMap((ancestor) => namedSteps(ancestor).flatMap((outer) => steps.map((step) => `${outer} ${step}`)))
  const [parent, grandparent] = ancestors
  const asChild = parent ? namedSteps(parent).map((outer) => `${outer} > ${tag}`) : []
  const asGrandchild =
    parent && grandparent ? namedSteps(grandparent).map((outer) => `${outer} > ${tagOf(parent)} > ${tag}`) : []
  return [...new Set([...own, ...within(own), ...asChild, ...within([tag]), ...asGrandchild])]
}

/** The plainest selector whose first match is the wanted element on most of the pages, and that matches on all. */
export function selectorOfMost(pages: Page[], wanted: (Element | undefined)[]): string | undefined {
  const known = wanted.filter((element) => element !== undefined)
  let best = { selector: undefined as string | undefined, hits: pages.length / 2 }
  for (const selector of new Set(known.slice(0, 3).flatMap(selectorsFor))) {
    const found = pages.map((page) => selectOne(page, selector, wholePage(page)))
    const hits = found.includes(undefined) ? 0 : found.filter((element, at) => element === wanted[at]).length
    if (hits > best.hits) best = { selector, hits }
    if (hits === known.length) break
  }
  return best.selector
}
