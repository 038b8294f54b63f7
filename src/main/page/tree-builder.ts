import { LIMITS } from '../../shared/limits'
import { type Element, type PageNode, type Parent, type Root, type Tree, withAdded } from './nodes'
import { OpenElements } from './open-elements'

export type Attributes = Record<string, string>

/** Nests tags just as they are written, which is all that XML needs. Nodes never move, so offsets stay in order. */
export class TreeBuilder {
  protected readonly root: Root
  protected readonly open: OpenElements
  private readonly elements: Element[] = []
  /** Closing tags still to come for elements that the depth limit ended early. */
  private readonly flattened = new Map<string, number>()

  constructor(length: number, sets: ReadonlySet<string>[] = []) {
    this.root = { type: 'root', parent: null, prev: null, next: null, start: 0, end: length, children: [] }
    this.open = new OpenElements(sets)
  }

  get current(): Element | undefined {
    return this.open.current
  }

  /** Whether XML's rules hold here, as they do inside an HTML page's SVG and MathML. */
  get isInXml(): boolean {
    return true
  }

  openTag(name: string, attribs: Attributes, start: number, end: number, closesItself: boolean): void {
    this.push(name, attribs, start, end)
    if (closesItself) this.pop(end, end)
  }

  closeTag(name: string, start: number, end: number): void {
    const owed = this.flattened.size > 0 && this.flattened.get(name)
    const closesDeepest = this.open.depth === LIMITS.treeDepth && this.current?.name === name
    if (owed && !closesDeepest) this.flattened.set(name, owed - 1)
    else this.close(name, start, end)
  }

  text(data: string, start: number, end: number): void {
    const previous = (this.current ?? this.root).children.at(-1)
    if (previous?.type === 'text' && previous.end === start) {
      previous.data += data
      previous.end = end
    } else if (end > start) this.append({ type: 'text', parent: null, prev: null, next: null, start, end, data })
  }

  comment(data: string, start: number, end: number): void {
    this.append({ type: 'comment', parent: null, prev: null, next: null, start, end, data })
  }

  finish(): Tree {
    while (this.current) this.pop(this.root.end, this.root.end)
    return { root: this.root, elements: this.elements }
  }

  protected close(name: string, start: number, end: number): void {
    this.closeThrough(this.open.find(name), start, end)
  }

  protected closeThrough(element: Element | undefined, start: number, end: number): void {
    if (!element) return
    this.closeInside(element, start)
    this.pop(start, end)
  }

  protected closeInside(element: Element, at: number): void {
    while (this.current && this.current.id > element.id) this.pop(at, at)
  }

  protected push(name: string, attribs: Attributes, start: number, end: number): Element {
    if (this.current && this.open.depth === LIMITS.treeDepth) {
      this.flattened.set(this.current.name, (this.flattened.get(this.current.name) ?? 0) + 1)
      this.pop(start, start)
    }
    const element: Element = {
      type: 'tag',
      parent: null,
      prev: null,
      next: null,
      start,
      end,
      id: this.elements.length,
      name,
      attribs,
      children: [],
      innerStart: end,
      innerEnd: end,
    }
    this.append(element)
    this.elements.push(element)
    this.open.push(element)
    return element
  }

  protected pop(innerEnd: number, end: number): void {
    const element = this.open.pop()
    if (!element) return
    element.innerEnd = innerEnd
    element.end = end
    if (this.open.depth === LIMITS.treeDepth - 2) this.flattened.clear()
  }

  private append(node: PageNode): void {
    const parent: Parent = this.current ?? this.root
    const previous = parent.children.at(-1)
    node.parent = parent
    if (previous) {
      previous.next = node
      node.prev = previous
    }
    parent.children = withAdded(parent.children, node)
  }
}
