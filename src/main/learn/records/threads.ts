import { commonest, shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { type Element, outermost, parentElement } from '../../page/nodes'
import { holds, spanOf } from '../../page/span'
import { type Anchor, anchorsIn } from './anchors'
import { bodiesOf, loneBodyOf } from './bodies'
import { classesOf, labelOf } from './shape'
import { hasContent, plainChars, type Survey } from './survey'
import { type Entry, isElement, type Run } from './types'

/** How many levels above a body its post may be, and how far from the replies their opening post. */
const POST_REACH = 6
const SHORTEST_BODY_CHARS = 10

/** Equal for elements that the page itself marks as the same thing; empty for one with no class. */
const markOf = (element: Element) => (classesOf(element).length > 0 ? labelOf(element) : '')

const personsIn = (anchors: Anchor[], element: Element) =>
  anchorsIn(anchors, spanOf(element)).filter(({ role }) => role === 'person').length

/** For each body, the smallest element around it that adds its date and its author, if there is one. */
function postsAround(survey: Survey, anchors: Anchor[], bodies: Element[]): (Element | undefined)[] {
  return bodies.map((body, at) => {
    let dated: Element | undefined
    let around = parentElement(body)
    for (let level = 0; around && level < POST_REACH; level++, around = parentElement(around)) {
      const [earlier, later] = [bodies[at - 1], bodies[at + 1]]
      if (earlier && holds(around, earlier)) break
      const isDated = survey.of(around).stamps > survey.of(body).stamps
      // A post may hold its replies, right beside its body.
      if (later && holds(around, later)) return dated ?? (level === 0 && isDated ? around : undefined)
      if (isDated && personsIn(anchors, around) > personsIn(anchors, body)) return around
      if (isDated) dated ??= around
    }
    return dated
  })
}

/** Threads too short to repeat: an opening post and one reply, alike only in the element that holds their text. */
export function pairsOf(survey: Survey, anchors: Anchor[]): Run[][] {
  const isText = (element: Element) => {
    const facts = survey.of(element)
    return (
      plainChars(facts) >= SHORTEST_BODY_CHARS && facts.prominence === 1 && !facts.isUnread && markOf(element) !== ''
    )
  }
  return [...groupBy(survey.page.tree.elements.filter(isText), markOf).values()].flatMap((bodies) => {
    if (bodies.length !== 2 || outermost(bodies).length !== 2) return []
    const [first, second] = postsAround(survey, anchors, bodies)
    return first && second && first.parent !== second.parent && !holds(first, second) ? [[[first], [second]]] : []
  })
}

/** A signed and dated text shortly before the replies. */
function openingPost(survey: Survey, anchors: Anchor[], firstReply: Element): Entry | null {
  let at: Element | null = firstReply
  for (let level = 0; at && level < POST_REACH; level++, at = parentElement(at)) {
    for (let node = at.prev; node; node = node.prev) {
      if (!isElement(node)) continue
      const { stamps, prominence } = survey.of(node)
      const body = stamps > 0 && prominence === 1 && personsIn(anchors, node) > 0 && loneBodyOf(node)
      if (body) return { nodes: [node], body }
    }
  }
  return null
}

/** The posts of a region with their bodies, joined by those in other wrappers: an opening post, or nested replies. */
export function threadOf(survey: Survey, anchors: Anchor[], runs: Run[]): Entry[] {
  const bodies = bodiesOf(runs)
  let entries: Entry[] = runs.map((nodes, at) => ({ nodes, body: bodies[at] }))
  const mark = commonest(bodies.map((body) => (body ? markOf(body) : '')))
  const isBody = (element?: Element) => !!element && markOf(element) === mark && !survey.of(element).isUnread

  if (mark && shareOf(bodies, isBody) >= 0.6) {
    const all = outermost(survey.page.tree.elements.filter(isBody))
    const posts = postsAround(survey, anchors, all)
    // What stands among the posts but has no body of theirs is an advert or a notice.
    entries = entries.filter(({ body }) => body && isBody(body) && hasContent(survey, body))
    const known = new Set(entries.flatMap(({ nodes, body }) => [...nodes, body]))
    const others = all.flatMap((body, at): Entry[] => {
      const post = posts[at]
      return post &&
        !known.has(body) &&
        !known.has(post) &&
        survey.of(body).chars > 0 &&
        survey.of(post).prominence === 1
        ? [{ nodes: [post], body }]
        : []
    })
    entries = [...entries, ...others].sort((a, b) => a.nodes[0].start - b.nodes[0].start)
  }
  const [first] = entries
  const opening = first?.body && first.nodes === runs[0] && openingPost(survey, anchors, first.nodes[0])
  return opening ? [opening, ...entries] : entries
}
