import type { Element, Parent } from '../../page/nodes'
import { type KindOf, runsFrom } from './runs'
import { ALIKE, type Shape, shapeLikeness, shapeOf } from './shape'
import { hasContent, type Survey } from './survey'
import { isElement, type Run } from './types'

/** An element is compared with this many of the latest kinds, so that a page of unlike elements stays cheap. */
const KINDS_IN_REACH = 24

interface Kind {
  shape: Shape
  members: Element[]
}

function kindsAmong(elements: Element[]): Kind[] {
  const kinds: Kind[] = []
  const recent: Kind[] = []
  for (const element of elements) {
    const shape = shapeOf(element)
    const likenesses = recent.map((kind) => shapeLikeness(kind.shape, shape))
    const nearest = likenesses.indexOf(Math.max(ALIKE, ...likenesses))
    const [known] = nearest < 0 ? [] : recent.splice(nearest, 1)
    const kind = known ?? { shape, members: [] }
    if (!known) kinds.push(kind)
    kind.members.push(element)
    if (recent.unshift(kind) > KINDS_IN_REACH) recent.pop()
  }
  return kinds
}

/**
 * MDR's data regions: every set of look-alike siblings, alone and with the siblings that follow each.
 * The children of look-alike parents are pooled, so a grid's rows and a page's like blocks give one region.
 */
export function repeatsOf(survey: Survey): Run[][] {
  const repeats: Run[][] = []
  const pending: Parent[][] = [[survey.page.tree.root]]
  for (let parents = pending.pop(); parents; parents = pending.pop()) {
    const children = parents.flatMap((parent) => parent.children.filter(isElement))
    const kinds = kindsAmong(children.filter((child) => hasContent(survey, child)))
    const numbers = new Map(kinds.flatMap(({ members }, at) => members.map((member) => [member, at] as const)))
    const kindOf: KindOf = (node) => (isElement(node) ? numbers.get(node) : 'text')
    for (const { members } of kinds) {
      pending.push(members)
      // One to a parent is a column of the records above, not a list.
      if (new Set(members.map(({ parent }) => parent)).size === members.length) continue
      repeats.push(members.map((member) => [member]))
      const runs = runsFrom(survey, members, kindOf)
      if (runs) repeats.push(runs)
    }
  }
  return repeats
}
