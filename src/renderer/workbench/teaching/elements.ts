const STAMPED = '[data-fw]'
const PICTURES = 'img, svg, video, canvas, input'

export const numberOf = (element: Element): number => Number(element.getAttribute('data-fw'))

/** The end of a selector says most about its element. */
export const selectorEnd = (selector: string, length: number): string =>
  selector.length > length ? `…${selector.slice(1 - length)}` : selector

const isAt = ({ left, right, top, bottom }: DOMRect, x: number, y: number) =>
  x >= left && x <= right && y >= top && y <= bottom

/** Around what an element holds, which for a heading is far less than its own box. */
export function contentRange(node: Node): Range {
  const range = new Range()
  range.selectNodeContents(node)
  return range
}

export function hasTextAt(page: Document, x: number, y: number): boolean {
  const node = page.caretPositionFromPoint(x, y)?.offsetNode
  return node?.nodeType === Node.TEXT_NODE && [...contentRange(node).getClientRects()].some((box) => isAt(box, x, y))
}

/** An empty layer over a card, or a link that is stretched over it. */
function isCover(element: Element, x: number, y: number): boolean {
  if (![...element.getClientRects()].some((box) => isAt(box, x, y))) return true
  if (element.matches(PICTURES) || element.querySelector(PICTURES)) return false
  if (!element.textContent?.trim()) return true
  const isLaidOver = element.matches('a') && getComputedStyle(element).position === 'absolute'
  return isLaidOver && !isAt(contentRange(element).getBoundingClientRect(), x, y)
}

/** What the operator sees at a point of the page. */
export function elementAt(page: Document, x: number, y: number): Element | null {
  const stack = page.elementsFromPoint(x, y).filter((element) => element.matches(STAMPED))
  const seen = stack.find((element) => !isCover(element, x, y)) ?? stack[0]
  return seen?.closest('svg') ?? seen ?? null
}

/** The link that a click at a point would follow, which may lie over what is seen there. */
export const linkAt = (page: Document, x: number, y: number): Element | undefined =>
  page.elementsFromPoint(x, y).find((element) => element.matches('[data-fw-href]'))

/** The outermost layer that floats over the page and holds an element, such as a notice about cookies. */
export function layerOf(element: Element | null | undefined): Element | undefined {
  if (!element || element === element.ownerDocument.body) return undefined
  const isFloating = ['fixed', 'sticky'].includes(getComputedStyle(element).position)
  return layerOf(element.parentElement) ?? (isFloating ? element : undefined)
}

/** Takes an element's layer out of the way, or else the element itself, until the page is shown anew. */
export function hide(element: Element): void {
  const hidden = layerOf(element) ?? element
  hidden.setAttribute('style', 'display: none !important')
}

/** What holds a paragraph and the others of its text. Undefined for a lone one, and for any other element. */
export function textAround(element: Element | undefined): Element | undefined {
  const paragraph = element?.closest('p')
  const holder = paragraph?.parentElement
  const isFellow = (each: Element) => each !== paragraph && each.matches('p') && each.className === paragraph?.className
  return holder?.matches(STAMPED) && [...holder.children].some(isFellow) ? holder : undefined
}

export type Direction = 'parent' | 'child' | 'previous' | 'next'

export const DIRECTION_KEYS: Record<string, Direction> = {
  ArrowUp: 'parent',
  ArrowDown: 'child',
  ArrowLeft: 'previous',
  ArrowRight: 'next',
}

const isShown = (element: Element) =>
  element.matches(STAMPED) && (element.checkVisibility() || getComputedStyle(element).display === 'contents')

/** Going down retraces the way up from `origin`. */
export function neighbourOf(element: Element, direction: Direction, origin: Element): Element | undefined {
  if (direction === 'parent') return element.parentElement?.closest(`body${STAMPED}, body ${STAMPED}`) ?? undefined
  if (direction === 'child') {
    const children = [...element.children].filter(isShown)
    return children.find((child) => child.contains(origin)) ?? children[0]
  }
  const siblings = [...(element.parentElement?.children ?? [])].filter((each) => each === element || isShown(each))
  return siblings[siblings.indexOf(element) + (direction === 'next' ? 1 : -1)]
}

/** The text that is selected on the page, and the element that it lies in. */
export function selectedOn(page: Document): { value: string; element: Element | null; box: DOMRect } | null {
  const selection = page.getSelection()
  const value = selection?.toString().replace(/\s+/g, ' ').trim()
  if (!selection || !value) return null
  const range = selection.getRangeAt(0)
  const around = range.commonAncestorContainer
  // Nodes of the frame are not instances of this window's classes.
  const holder = around.nodeType === Node.ELEMENT_NODE ? (around as Element) : around.parentElement
  return { value, element: holder?.closest(STAMPED) ?? null, box: range.getBoundingClientRect() }
}

/** The menu opens below an element up to this height, and at the pointer in a taller one. */
const LOW_ELEMENT_PX = 90

/** A box of the frame in the window's coordinates, from the pointer on if there is one. */
export function anchorOf(page: Document, box: DOMRect, pointer?: { x: number; y: number }): DOMRect {
  const frame = page.defaultView?.frameElement?.getBoundingClientRect() ?? new DOMRect()
  const [y, height] = box.height <= LOW_ELEMENT_PX ? [box.y, box.height] : [pointer?.y ?? Math.max(box.y, 0), 8]
  return new DOMRect(frame.x + (pointer?.x ?? box.x), frame.y + y, 0, height)
}
