/** The nodes have the shape that css-select expects, plus offsets into the page's source (ends excluded). */
interface Linked {
  parent: Parent | null
  prev: PageNode | null
  next: PageNode | null
  start: number
  end: number
}

export interface Element extends Linked {
  type: 'tag'
  /** Its place in `Tree.elements`. */
  id: number
  name: string
  attribs: Record<string, string>
  children: PageNode[]
  innerStart: number
  innerEnd: number
}

export interface Text extends Linked {
  type: 'text'
  data: string
}

interface Comment extends Linked {
  type: 'comment'
  data: string
}

export interface Root extends Linked {
  type: 'root'
  children: PageNode[]
}

export type PageNode = Element | Text | Comment
export type Parent = Element | Root

export interface Tree {
  root: Root
  /** In document order, so also by `start`. */
  elements: Element[]
}

export const attribute = (element: Element, name: string): string | undefined =>
  Object.hasOwn(element.attribs, name) ? element.attribs[name] : undefined

export const parentElement = (node: PageNode): Element | null => (node.parent?.type === 'tag' ? node.parent : null)

export function closest(element: Element | null, isWanted: (element: Element) => boolean): Element | null {
  let at = element
  while (at && !isWanted(at)) at = parentElement(at)
  return at
}

/** Pushing to an empty array makes room for 17, and most lists of children never get a second entry. */
export function withAdded<T>(list: T[], entry: T): T[] {
  if (list.length === 0) return [entry]
  list.push(entry)
  return list
}

/** The index of the first entry that passes a test which all later entries pass too. */
export function firstIndex<T>(sorted: readonly T[], passes: (entry: T) => boolean): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (passes(sorted[middle] as T)) high = middle
    else low = middle + 1
  }
  return low
}

/** The deepest node that holds the whole range. */
export function nodeAround(root: Root, start: number, end: number): PageNode | Root {
  let node: PageNode | Root = root
  while ('children' in node) {
    const child: PageNode | undefined = node.children[firstIndex(node.children, (each) => each.end > start)]
    if (!child || child.start > start || child.end < end) break
    node = child
  }
  return node
}

/** Of elements in document order, those that are inside no other. */
export function outermost(elements: Element[]): Element[] {
  const kept: Element[] = []
  for (const element of elements) if (element.start >= (kept.at(-1)?.end ?? 0)) kept.push(element)
  return kept
}
