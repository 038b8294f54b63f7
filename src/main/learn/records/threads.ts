import { type Element, parentElement } from '../../page/nodes'
import { holds } from '../../page/span'
import { bodiesOf } from './bodies'
import { commonest, shareOf } from './counts'
import { labelOf } from './shape'
import type { Survey } from './survey'
import type { Entry, Run } from './types'

/** The largest element around a body that holds no other. */
function postAround(body: Element, neighbours: (Element | undefined)[]): Element {
  let post = body
  for (let up = parentElement(post); up && up.name !== 'body'; up = parentElement(up)) {
    const around = up
    if (neighbours.some((other) => other && holds(around, other))) break
    post = up
  }
  return post
}

function outermost(elements: Element[]): Element[] {
  let end = 0
  return elements.filter((element) => {
    if (element.start < end) return false
    end = element.end
    return true
  })
}

/** Posts from their bodies, which are in page order. */
export const postsAround = (bodies: Element[]): Run[] =>
  bodies.map((body, at) => [postAround(body, [bodies[at - 1], bodies[at + 1]])])

/** The posts of a region with their bodies, joined by those in other wrappers: an opening post, or nested replies. */
export function threadOf(survey: Survey, runs: Run[]): Entry[] {
  const bodies = bodiesOf(runs)
  const entries: Entry[] = runs.map((nodes, at) => ({ nodes, body: bodies[at] }))
  const label = commonest(bodies.flatMap((body) => (body ? labelOf(body) : [])))
  if (!label?.includes('.')) return entries

  const isBody = (element: Element) =>
    label.startsWith(`${element.name}.`) && labelOf(element) === label && !survey.of(element).isUnread
  const all = outermost(survey.page.tree.elements.filter(isBody))
  const known = new Set(bodies)
  const posts = postsAround(all)
  const others = all.flatMap((body, at): Entry[] => {
    const nodes = posts[at]
    if (known.has(body) || !nodes || survey.of(body).chars === 0) return []
    const { stamps, prominence } = survey.of(nodes[0])
    return stamps > survey.of(body).stamps && prominence === 1 ? [{ nodes, body }] : []
  })
  const isUniform = shareOf(bodies, (body) => body && isBody(body)) >= 0.7
  const kept = entries.filter(({ body }) => !isUniform || (body && isBody(body)))
  return [...kept, ...others].sort((a, b) => a.nodes[0].start - b.nodes[0].start)
}
