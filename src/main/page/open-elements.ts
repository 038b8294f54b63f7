import type { Element } from './nodes'

/** A tag's name, or one of the sets of names that the stack was made with. */
export type Kind = string | ReadonlySet<string>

const last = (stack: Element[] | undefined) => (stack?.length ? stack[stack.length - 1] : undefined)

/** The stack of open elements. It also keeps a stack for each kind, so that no question needs a search. */
export class OpenElements {
  current: Element | undefined
  /** For each open element, the stacks that it is on. */
  private readonly places: Element[][][] = []
  private readonly byKind = new Map<Kind, Element[]>()
  private readonly stacksByName = new Map<string, Element[][]>()

  constructor(private readonly sets: ReadonlySet<string>[]) {
    for (const set of sets) this.byKind.set(set, [])
  }

  get depth(): number {
    return this.places.length
  }

  /** The innermost open element of a kind, unless a fence has been opened inside it. */
  find(kind: Kind, fence?: Kind): Element | undefined {
    const found = last(this.byKind.get(kind))
    return found && fence && (last(this.byKind.get(fence))?.id ?? -1) > found.id ? undefined : found
  }

  /** The element must be a child of the current one. */
  push(element: Element): void {
    const stacks = this.stacksByName.get(element.name) ?? this.addName(element.name)
    for (const stack of stacks) stack.push(element)
    this.places.push(stacks)
    this.current = element
  }

  pop(): Element | undefined {
    const element = this.current
    for (const stack of this.places.pop() ?? []) stack.pop()
    this.current = element?.parent?.type === 'tag' ? element.parent : undefined
    return element
  }

  private addName(name: string): Element[][] {
    const own: Element[] = []
    const stacks = [own]
    for (const set of this.sets) if (set.has(name)) stacks.push(this.byKind.get(set) ?? [])
    this.byKind.set(name, own)
    this.stacksByName.set(name, stacks)
    return stacks
  }
}
