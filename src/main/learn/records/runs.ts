import { countsOf } from '../../../shared/counts'
import { isHeading } from '../../extract/main-link'
import type { Element, PageNode } from '../../page/nodes'
import { hasContent, type Survey } from './survey'
import { isElement, type Run } from './types'

/** Equal for siblings that look alike. */
export type KindOf = (node: PageNode) => number | 'text' | undefined

/** The most nodes with content in one record; a heading may have a whole text under it. */
const LONGEST_RUN = 10
const LONGEST_SECTION = 100
/** The most nodes, empty ones included, that are looked at for each of those. */
const NODES_PER_PART = 6
const USUAL_SHARE = 0.7

interface Tail {
  head: Element
  nodes: PageNode[]
  content: PageNode[]
  /** It ends at the next head, and not at its parent's end. */
  isClosed: boolean
}

function tailOf(survey: Survey, head: Element, heads: Set<PageNode>): Tail {
  const longest = isHeading(head) ? LONGEST_SECTION : LONGEST_RUN
  const tail: Tail = { head, nodes: [], content: [], isClosed: false }
  for (let node = head.next; node; node = node.next) {
    if (heads.has(node)) return { ...tail, isClosed: true }
    if (tail.content.length === longest || tail.nodes.length === longest * NODES_PER_PART) break
    tail.nodes.push(node)
    if (hasContent(survey, node)) tail.content.push(node)
  }
  return tail
}

function previousContent(survey: Survey, element: Element): PageNode | null {
  let node = element.prev
  while (node && !hasContent(survey, node)) node = node.prev
  return node
}

const tagOf = (node: PageNode) => (isElement(node) ? node.name : 'text')

/** Records that span siblings: each head with those up to the next, if most heads are followed by the same thing. */
export function runsFrom(survey: Survey, heads: Element[], kindOf: KindOf): Run[] | null {
  const [first] = heads
  if (!first) return null
  const isTitle = isHeading(first) || first.name === 'dt'
  const classOf: (node: PageNode) => unknown = isTitle ? tagOf : kindOf
  const headSet = new Set(heads)
  const tails = heads.map((head) => tailOf(survey, head, headSet))
  const closed = tails.filter(({ isClosed }) => isClosed)
  const usual = new Set(closed.flatMap(({ content }) => content.map(classOf)))
  const mostParts = closed.reduce((most, { content }) => Math.max(most, content.length), 0)

  const runs = tails.map(({ head, nodes, content, isClosed }): Run => {
    // Nothing marks the end of a parent's last record, so it goes on only while it looks like the others.
    const isStranger = (node: PageNode, at: number) =>
      !usual.has(classOf(node)) || (at >= mostParts && tagOf(node) !== 'p')
    const stranger = isClosed ? -1 : content.findIndex(isStranger)
    const last = stranger < 0 ? content.at(-1) : content[stranger - 1]
    return [head, ...nodes.slice(0, last ? nodes.indexOf(last) + 1 : 0)]
  })

  const followers = countsOf(
    tails.flatMap(({ content }) => [...new Set(content.map((node) => (isTitle ? 'any' : kindOf(node))))]),
  )
  const regulars = new Set(
    [...followers].filter(([, count]) => count >= Math.max(2, heads.length * USUAL_SHARE)).map(([kind]) => kind),
  )
  if (regulars.size === 0 || runs.filter((run) => run.length > 1).length < 2) return null

  // A head from the middle of a cycle would pair each record's end with the next one's start.
  const before = previousContent(survey, first)
  const lastKinds = new Set(tails.at(-1)?.content.map(kindOf))
  return before && regulars.has(kindOf(before)) && !lastKinds.has(kindOf(before)) ? null : runs
}
