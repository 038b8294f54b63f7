import { isHeading } from '../../extract/main-link'
import type { Element } from '../../page/nodes'
import { isStableName } from '../../page/selectors'
import { UNREAD } from '../../page/tags'
import { isElement } from './types'

/** An element's markup, reduced for comparison. */
export interface Shape {
  name: string
  classes: string[]
  /** Hashes of the tag paths below it. A set, so that a row of one card is like a row of four. */
  paths: Set<number>
  /** Such as `h2 a`: the heading that it starts with, and what is in that. Posts differ in what they say, but open alike. */
  opening: string
}

/** Only the elements nearest to its root describe a shape, which keeps a comparison's cost constant. */
const SHAPE_ELEMENTS = 48
const SHAPE_DEPTH = 6
const MOST_CLASSES = 12
/** A page's sidebar and its content share these, and nothing else. */
const WIDTH = /^(?:col(?:umn)?s?|span|grid|small|medium|large)(?:$|[-_]?(?:[a-z]{2}-)?\d)/
export const ALIKE = 0.6

export const classesOf = ({ attribs }: Element): string[] => attribs.class?.match(/\S+/g)?.slice(0, MOST_CLASSES) ?? []

/** Such as `div.message`: the tag, and the first class that says what it is, else the first with no serial number. */
export function labelOf(element: Element): string {
  const name = classesOf(element).find(isStableName)
  const mark = name ?? classesOf(element).find((each) => !/\d$/.test(each))
  return mark ? `${element.name}.${mark}` : element.name
}

function hashed(seed: number, text: string): number {
  let hash = seed
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash >> 2
}

export function shapeOf(root: Element): Shape {
  const queue = [{ element: root, path: 1, depth: 0 }]
  for (const { element, path, depth } of queue) {
    if (depth === SHAPE_DEPTH) break
    for (const child of element.children) {
      if (queue.length >= SHAPE_ELEMENTS) break
      if (!isElement(child) || UNREAD.has(child.name) || child.name === 'br') continue
      queue.push({ element: child, path: hashed(path, child.name), depth: depth + 1 })
    }
  }
  const classes = classesOf(root)
    .filter((name) => !WIDTH.test(name))
    .map((name) => name.replace(/\d+/g, '0'))
  const first = queue[1]?.element
  const second = first?.children.find(isElement)
  const opening = first && second && isHeading(first) ? `${first.name} ${second.name}` : ''
  return { name: root.name, classes, opening, paths: new Set(queue.map(({ path }) => path)) }
}

/** From 0 to a little over 1: the share of tag paths in common, raised by a shared class and lowered by a different one. */
export function shapeLikeness(a: Shape, b: Shape): number {
  if (a.name !== b.name) return 0
  let shared = 0
  for (const path of a.paths) if (b.paths.has(path)) shared++
  const paths = (2 * shared) / (a.paths.size + b.paths.size) + (a.opening && a.opening === b.opening ? 0.35 : 0)
  if (a.classes.length + b.classes.length === 0) return paths + (a.name === 'article' ? 0.2 : 0)
  const sharedClasses = a.classes.filter((name) => b.classes.includes(name)).length
  if (sharedClasses > 0) return paths + (0.35 * sharedClasses) / Math.max(a.classes.length, b.classes.length)
  // Stripes such as `odd` and `even` differ too, so much markup in common outweighs the classes.
  return paths - (shared >= 5 ? 0.15 : a.classes.length > 0 && b.classes.length > 0 ? 0.5 : 0.3)
}
