import type { RuleObject } from '../../../../shared/source/types'
import { type Element, type PageNode, parentElement } from '../../../page/nodes'

/** The kinds of evidence. Rules of different kinds fail independently, which is what lets them test each other. */
export type View = 'name' | 'label' | 'position' | 'landmark'

/** A rule that may lead to a value, or to a text that holds it. */
export interface Way {
  rule: RuleObject
  view: View
  /** How much less likely it is to last than the best wording, in log-odds. */
  cost: number
  /** Its pattern names words that are not a label. */
  presumesWords?: boolean
  /** On the marked page it also matches something unrelated. */
  hasStrangers?: boolean
}

/** The children of a node's parent that one step of a path would not tell from it. */
export function likeSiblingsOf(node: PageNode): PageNode[] {
  const isLike = (other: PageNode) =>
    node.type === 'tag'
      ? other.type === 'tag' && other.name === node.name
      : other.type === 'text' && /[^ \t\n\r]/.test(other.data)
  return node.parent?.children.filter(isLike) ?? [node]
}

/** The nodes on the way down from an ancestor, which is left out. */
export function descent<Node extends PageNode>(from: PageNode | undefined, to: Node): (Node | Element)[] {
  const nodes: (Node | Element)[] = []
  for (let at: Node | Element | null = to; at && at !== from; at = parentElement(at)) nodes.unshift(at)
  return nodes
}
