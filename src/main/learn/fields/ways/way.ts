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
  /** It names an ancestor, and the element by its tag alone, so it outlives a change of the element's class. */
  isBare?: boolean
  /** Its label may be data, or another thing's, so a page without it may still have the value. */
  hasWeakLabel?: boolean
  /** On the marked page it also matches something unrelated. */
  hasStrangers?: boolean
}

export const COST = {
  /** For each element around the value's own that a way stops at instead, by what that one is. */
  wider: 0.08,
  pastName: 0.3,
  pastBlock: 0.5,
  cut: 0.15,
  /** For a pattern that parts what the tree has parted already. */
  needlessCut: 0.55,
  ownText: 0.15,
  strangers: 0.5,
  /** For taking the first of a list, and for a list that has only one member. */
  firstOfList: 0.1,
  loneMember: 0.4,
  state: 0.6,
  landmarks: 1.2,
}

/** The nodes on the way down from an ancestor, which is left out. */
export function descent<Node extends PageNode>(from: PageNode | undefined, to: Node): (Node | Element)[] {
  const nodes: (Node | Element)[] = []
  for (let at: Node | Element | null = to; at && at !== from; at = parentElement(at)) nodes.unshift(at)
  return nodes
}
