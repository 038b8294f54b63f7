import type { Place } from '../../shared/api'
import type { Datum } from './json'
import { type Element, firstIndex, nodeAround, type PageNode, parentElement } from './nodes'
import type { Page } from './page'
import { decodeAttribute, decodeText } from './parse'
import { RAW_TEXT } from './tags'

/** A stretch of a page's source: what every rule takes and returns. */
export interface Span {
  start: number
  end: number
  /** The element that it is, or the inside of. */
  element?: Element
  /** The elements that the landmark before it opened, outermost first. */
  openers?: Element[]
  /** Set where the value is not markup, such as an attribute's. The range then only says where it came from. */
  literal?: string
  /** The JSON value that it is. */
  datum?: Datum
}

/** A copy of what a span holds, free to be changed. */
export type Piece = { text: string } | Branch
export interface Branch {
  element: Element
  children: Piece[]
}

export const wholePage = (page: Page): Span => ({ start: 0, end: page.source.length })
export const spanOf = (element: Element): Span => ({ start: element.start, end: element.end, element })
export const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end

/** A range of the source. One that lies wholly in a tag, a script or a comment is a literal. */
export function cut(page: Page, start: number, end: number): Span {
  const around = nodeAround(page.tree.root, start, end)
  const raw = () => page.source.slice(start, end)
  if (around.type === 'tag' && start > around.start && end < around.innerStart) {
    return { start, end, literal: decodeAttribute(raw()) }
  }
  const isInComment = around.type === 'comment' && start > around.start
  const isInRawText = around.type === 'text' && RAW_TEXT.has(parentElement(around)?.name ?? '')
  return isInComment || isInRawText ? { start, end, literal: raw() } : { start, end }
}

/** The elements that open inside a span, in document order, without the span's own. */
export function elementsIn(page: Page, span: Span): Element[] {
  if (span.literal !== undefined) return []
  const { elements } = page.tree
  const from = firstIndex(elements, ({ start, id }) => start >= span.start && id > (span.element?.id ?? -1))
  const to = firstIndex(elements, ({ start, innerStart }) => start >= span.end || innerStart > span.end)
  return elements.slice(from, to)
}

export function piecesOf(page: Page, span: Span, leftOut?: (element: Element) => boolean): Piece[] {
  if (span.literal !== undefined) return [{ text: span.literal }]

  function collect(nodes: PageNode[], pieces: Piece[]): Piece[] {
    for (let at = firstIndex(nodes, ({ end }) => end > span.start); at < nodes.length; at++) {
      const node = nodes[at]
      if (!node || node.start >= span.end) break
      if (node.type === 'text') {
        const clipped = () => page.source.slice(Math.max(node.start, span.start), Math.min(node.end, span.end))
        pieces.push({ text: holds(span, node) ? node.data : decodeText(clipped()) })
      } else if (node.type === 'tag' && node.innerStart <= span.end) {
        const surrounds = node.start < span.start && node.innerEnd >= span.end
        if (surrounds) collect(node.children, pieces)
        else if (node === span.element || !leftOut?.(node)) addElement(node, pieces)
      }
    }
    return pieces
  }

  function addElement(element: Element, pieces: Piece[]): void {
    const children = collect(element.children, [])
    // One that opened before the cut counts only if some of its content is in it.
    if (element.start >= span.start || children.length > 0) pieces.push({ element, children })
  }

  return collect(span.element?.start === span.start ? [span.element] : page.tree.root.children, [])
}

/** Where a span stands in the source, and the elements that show it on the rendered page. */
export function placeOf(page: Page, span: Span): Place {
  const range: Place['range'] = [span.start, span.end]
  if (span.element && span.element.end <= span.end) return { range, nodes: [span.element.id] }
  const around = nodeAround(page.tree.root, span.start, span.end)
  const inside = elementsIn(page, span).filter((element) => {
    const parent = parentElement(element)
    return holds(span, element) && !(parent && holds(span, parent))
  })
  const holder = around.type === 'tag' ? around : around.type === 'root' ? null : parentElement(around)
  const isWholeInside = holder && span.start <= holder.innerStart && span.end >= holder.innerEnd
  if (inside.length === 0 || isWholeInside) return { range, nodes: holder ? [holder.id] : [] }
  const nodes = inside.map(({ id }) => id)
  const texts = piecesOf(page, span).flatMap((piece) => ('text' in piece && piece.text.trim()) || [])
  return holder && texts.length > 0 ? { range, nodes, looseText: { parent: holder.id, texts } } : { range, nodes }
}
