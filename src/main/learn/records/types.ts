import type { Element, PageNode } from '../../page/nodes'
import type { Span } from '../../page/span'

/** One record's neighbouring nodes: MDR's generalised node. Most often a single element. */
export type Run = [Element, ...PageNode[]]

/** A record as it stands in the tree. */
export interface Entry {
  nodes: Run
  /** The link that a teaser stands for. */
  headline?: Element
  /** What a post says, without its byline, signature and buttons. */
  body?: Element
}

export interface Region {
  /** Teasers that lead to pages, or messages that are the content themselves. */
  kind: 'links' | 'posts'
  /** In page order. */
  records: Span[]
  /** The same records, as nodes. */
  entries: Entry[]
  /** Comparable between the regions of one page. */
  score: number
  isMain: boolean
}

export interface PageRecord {
  link: string | null
  title: string | null
  text: string | null
  /** As printed. Every record of a region has the same names. */
  fields: Record<string, string | null>
}

export const isElement = (node: PageNode): node is Element => node.type === 'tag'

export function spanOfRun(nodes: Run): Span {
  const [first] = nodes
  const { end } = nodes.at(-1) ?? first
  return nodes.length === 1 ? { start: first.start, end, element: first } : { start: first.start, end }
}
