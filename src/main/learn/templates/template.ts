import { groupBy } from '../../../shared/group-by'
import { type Element, parentElement, type Text } from '../../page/nodes'
import type { Page } from '../../page/page'
import { oneLine } from '../../page/text'
import { alignPages, type Part } from './align'

/** Characters of text under each element, by its id. */
interface Lengths {
  constant: Uint32Array
  changing: Uint32Array
}

export interface Template {
  pages: Page[]
  parts: Part[]
  constantTexts: ReadonlySet<Text>
  lengths: ReadonlyMap<Page, Lengths>
}

/** A list such as "latest posts" leaves out the page that it is on, so its entries need not be on every page. */
const LEAST_SHARE_IN_LISTS = 0.75

export function* partsIn(parts: Part[]): Generator<Part> {
  for (const stack = parts.toReversed(); stack.length > 0; ) {
    const part = stack.pop() as Part
    yield part
    for (const child of part.children.toReversed()) stack.push(child)
  }
}

/** RoadRunner's string mismatches: text that differs from page to page is data, and the rest is the template's. */
function constantsOf({ occurrences }: Part, pageCount: number): Text[] {
  const texts = occurrences.flatMap(({ node, pageAt }) => (node.type === 'text' ? { node, pageAt } : []))
  const countPages = (some: { pageAt: number }[]) => new Set(some.map(({ pageAt }) => pageAt)).size
  const holders = countPages(texts)
  const least = Math.max(2, pageCount / 3, holders * (texts.length > holders ? LEAST_SHARE_IN_LISTS : 1))
  return [...groupBy(texts, ({ node }) => oneLine(node.data)).values()]
    .filter((same) => countPages(same) >= least)
    .flatMap((same) => same.map(({ node }) => node))
}

/** Aligns pages of one kind into constant and changing parts. With one page, nothing is known to be constant. */
export function compareTemplates(pages: Page[]): Template {
  const parts = alignPages(pages)
  const constantTexts = new Set<Text>()
  const lengths = pages.map(({ tree: { elements } }) => ({
    constant: new Uint32Array(elements.length),
    changing: new Uint32Array(elements.length),
  }))
  // Backwards, so that every node is summed before its parent.
  for (const part of [...partsIn(parts)].reverse()) {
    for (const text of constantsOf(part, pages.length)) constantTexts.add(text)
    for (const { node, pageAt } of part.occurrences) {
      const [parent, sums] = [parentElement(node), lengths[pageAt]]
      if (!parent || !sums) continue
      const add = (to: Uint32Array, length = 0) => to.fill((to[parent.id] ?? 0) + length, parent.id, parent.id + 1)
      if (node.type === 'text') add(constantTexts.has(node) ? sums.constant : sums.changing, oneLine(node.data).length)
      else for (const each of [sums.constant, sums.changing]) add(each, each[node.id])
    }
  }
  const byPage = pages.flatMap((page, at) => (lengths[at] ? [[page, lengths[at]] as const] : []))
  return { pages, parts, constantTexts, lengths: new Map(byPage) }
}

/** How many characters of an element's text are the template's, and how many are its page's own. */
export function lengthsOf({ lengths }: Template, page: Page, { id }: Element): { constant: number; changing: number } {
  const sums = lengths.get(page)
  return { constant: sums?.constant[id] ?? 0, changing: sums?.changing[id] ?? 0 }
}

/** It has text, and all of it is the same across the pages. */
export function isConstant(template: Template, page: Page, element: Element): boolean {
  const { constant, changing } = lengthsOf(template, page, element)
  return constant > 0 && changing === 0
}
