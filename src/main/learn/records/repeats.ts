import type { Element, PageNode, Parent } from '../../page/nodes'
import { HEADINGS, tagSet } from '../../page/tags'
import { ALIKE, type Shape, shapeLikeness, shapeOf } from './shape'
import { amountsOf, type Survey } from './survey'
import { isElement, type Run } from './types'

/** An element is compared with this many of the latest kinds, so that a page of unlike elements stays cheap. */
const KINDS_IN_REACH = 24
/** The most sibling elements in one record, unless it opens with a heading or a rule. */
const LONGEST_RUN = 10
const SEPARATORS = tagSet('hr br')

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
    const best = Math.max(ALIKE, ...likenesses)
    const known = likenesses.includes(best) ? recent.splice(likenesses.indexOf(best), 1)[0] : undefined
    const kind = known ?? { shape, members: [] }
    if (!known) kinds.push(kind)
    kind.members.push(element)
    if (recent.unshift(kind) > KINDS_IN_REACH) recent.pop()
  }
  return kinds
}

const hasContent = (survey: Survey, node: PageNode): boolean => {
  const { chars, images } = amountsOf(survey, [node])
  return chars + images > 0
}

/** Each head with the siblings up to the next one, if most heads are followed by the same kind of thing. */
function runsFrom(survey: Survey, heads: Element[], kindOf: Map<Element, Kind>): Run[] | null {
  const isHead = new Set<PageNode>(heads)
  const kindAt = (node: PageNode) => (isElement(node) ? node.name : 'text')
  const longest = LONGEST_RUN * (HEADINGS.has(heads[0]?.name ?? '') ? 10 : 1)
  const tails = heads.map((head) => {
    const nodes: PageNode[] = []
    let [node, elements] = [head.next, 0]
    for (; node && !isHead.has(node) && elements < longest; node = node.next) {
      if (isElement(node) && !SEPARATORS.has(node.name)) elements++
      nodes.push(node)
    }
    return {
      head,
      nodes,
      content: nodes.filter((each) => hasContent(survey, each)),
      isClosed: !!node && isHead.has(node),
    }
  })
  const closed = tails.filter(({ isClosed }) => isClosed)
  const usual = new Set(closed.flatMap(({ content }) => content.map(kindAt)))
  const mostNodes = closed.reduce((most, { content }) => Math.max(most, content.length), 0)
  const runs = tails.map(({ head, nodes, content, isClosed }): Run => {
    // Nothing marks the end of a parent's last record, so it goes on only while it looks like the others.
    const stranger = isClosed ? -1 : content.findIndex((node, at) => at >= mostNodes || !usual.has(kindAt(node)))
    const last = stranger < 0 ? content.at(-1) : content[stranger - 1]
    return [head, ...nodes.slice(0, last ? nodes.indexOf(last) + 1 : 0)]
  })
  const followed = runs.filter((run) => run.length > 1)
  if (followed.length < Math.max(2, heads.length * 0.7)) return null
  // A kind that comes in the middle of a cycle would pair each record's end with the next one's start.
  const before = previousContent(survey, heads[0])
  const isMidCycle =
    !!before && !!followed[0]?.some((node) => isElement(node) && kindOf.get(node) === kindOf.get(before))
  const endsShort = (runs.at(-1)?.length ?? 0) < (runs[0]?.length ?? 0)
  return isMidCycle && endsShort && !HEADINGS.has(heads[0]?.name ?? '') ? null : runs
}

function previousContent(survey: Survey, element: Element | undefined): Element | null {
  let node = element?.prev ?? null
  while (node && !(isElement(node) && hasContent(survey, node))) node = node.prev
  return node && isElement(node) ? node : null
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
    const kindOf = new Map(kinds.flatMap((kind) => kind.members.map((member) => [member, kind] as const)))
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
