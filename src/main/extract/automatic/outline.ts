import { type Element, firstIndex, nodeAround, parentElement, withAdded } from '../../page/nodes'
import type { Page } from '../../page/page'
import { holds, type Span } from '../../page/span'
import { BLOCKS, tagSet, UNREAD } from '../../page/tags'
import { isLink } from '../main-link'
import type { Names } from './roles'

/** An element that a reader sees, with how much text it has. Lengths are in letters, as `lengthOf` counts them. */
export interface Box {
  element: Element
  parent: Box | null
  children: Box[]
  /** The nearest block, which may be itself. */
  block: Box | null
  /** The link that it is, or is in. */
  link: Element | null
  inCode: boolean
  /** How much text comes before it. */
  offset: number
  length: number
  linkLength: number
  /** Of a block: the text that is in no block inside it. */
  ownLength: number
  ownLinkLength: number
  pictures: number
  /** What its class and id say, once they have been read. */
  names: Names | undefined
}

const PICTURES = tagSet('img video audio iframe')
const FIRST_IDEOGRAPH = 0x2e80
const LAST_HANGUL = 0xd7a3

/** Spaces count for nothing, and a Chinese, Japanese or Korean sign for three letters. */
export function lengthOf(text: string): number {
  let length = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code > 32 && code !== 0xa0) length += code >= FIRST_IDEOGRAPH && code <= LAST_HANGUL ? 3 : 1
  }
  return length
}

function isPicture({ source }: Page, { name, innerStart, innerEnd }: Element): boolean {
  return PICTURES.has(name) || (name === 'noscript' && source.slice(innerStart, innerEnd).includes('<img'))
}

export const contains = (outer: Box, inner: Box | null | undefined): boolean =>
  !!inner && outer.element.id <= inner.element.id && inner.element.end <= outer.element.end

export function closestBox(box: Box | null, isWanted: (box: Box) => boolean): Box | null {
  let at = box
  while (at && !isWanted(at)) at = at.parent
  return at
}

function elementAround({ tree }: Page, scope: Span): Element | null | undefined {
  if (scope.element && holds(scope.element, scope)) return scope.element
  const node = nodeAround(tree.root, scope.start, scope.end)
  return node.type === 'tag' ? node : node.type === 'root' ? tree.elements[0] : parentElement(node)
}

/** The boxes that have a part in a scope, in document order, measured in one pass. Only text in the scope counts. */
export function outlineOf(page: Page, scope: Span): Box[] {
  const boxes: Box[] = []
  let offset = 0

  const clipped = ({ start, end }: Span) => page.source.slice(Math.max(start, scope.start), Math.min(end, scope.end))

  function measure(element: Element, parent: Box | null): void {
    const { name, children } = element
    const box: Box = {
      element,
      parent,
      children: [],
      block: parent?.block ?? null,
      link: isLink(element) ? element : (parent?.link ?? null),
      inCode: !!parent && (parent.inCode || parent.element.name === 'pre' || parent.element.name === 'code'),
      offset,
      length: 0,
      linkLength: 0,
      ownLength: 0,
      ownLinkLength: 0,
      pictures: isPicture(page, element) ? 1 : 0,
      names: undefined,
    }
    const block = BLOCKS.has(name) || !box.block ? box : box.block
    box.block = block
    boxes.push(box)
    const first = element.start < scope.start ? firstIndex(children, ({ end }) => end > scope.start) : 0
    for (let at = UNREAD.has(name) ? children.length : first; at < children.length; at++) {
      const node = children[at]
      if (!node || node.start >= scope.end) break
      if (node.type === 'tag') measure(node, box)
      else if (node.type === 'text') {
        const length = lengthOf(holds(scope, node) ? node.data : clipped(node))
        offset += length
        block.ownLength += length
        if (box.link) block.ownLinkLength += length
        if (box.link) box.linkLength += length
      }
    }
    box.length = offset - box.offset
    if (!parent) return
    parent.children = withAdded(parent.children, box)
    parent.linkLength += box.linkLength
    parent.pictures += box.pictures
  }

  const top = scope.literal === undefined ? elementAround(page, scope) : null
  if (top) measure(top, null)
  return boxes
}

/** The boxes inside one, in document order. Those that `enters` refuses are given, but not their insides. */
export function boxesIn(box: Box, enters: (box: Box) => boolean = () => true, found: Box[] = []): Box[] {
  for (const child of box.children) {
    found.push(child)
    if (enters(child)) boxesIn(child, enters, found)
  }
  return found
}

/** Counts the boxes in a box, itself included, that pass a test. No box is tested twice. */
export function counter(passes: (box: Box) => boolean): (box: Box) => number {
  const counts = new Map<Box, number>()
  return function count(box): number {
    const known = counts.get(box) ?? box.children.reduce((sum, child) => sum + count(child), Number(passes(box)))
    counts.set(box, known)
    return known
  }
}

export const isBlock = (box: Box): boolean => box.block === box
export const isAnchor = (box: Box): boolean => box.link === box.element

/** An inline box with more than a label's worth of words around it. */
export const isInSentence = (box: Box): boolean => !isBlock(box) && (box.block?.ownLength ?? 0) > box.length + 40

/** So much markup is no mere line, however little text it has, and is slow to read. */
export const isBulky = ({ element }: Box): boolean => element.end - element.start > 20_000
