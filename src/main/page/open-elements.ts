import type { Element } from './nodes'

/** A tag's name, or one of the sets of names that the stack was made with. */
export type Kind = string | ReadonlySet<string>

/** The stack of open elements. It also keeps a stack for each kind, so that no question needs a search. */
export class OpenElements {
  private readonly all: Element[] = []
  private readonly byKind = new Map<Kind, Element[]>()
  private readonly stacksByName = new Map<string, Element[][]>()

  constructor(private readonly sets: ReadonlySet<string>[]) {
    for (const set of sets) this.byKind.set(set, [])
  }

  get depth(): number {
    return this.all.length
  }

  get current(): Element | undefined {
    return this.all.at(-1)
  }

  /** The innermost open element of a kind, unless a fence has been opened inside it. */
  find(kind: Kind, fence?: Kind): Element | undefined {
    const found = this.byKind.get(kind)?.at(-1)
    return found && fence && (this.find(fence)?.id ?? -1) > found.id ? undefined : found
  }

  push(element: Element): void {
    this.all.push(element)
    for (const stack of this.stacksOf(element.name)) stack.push(element)
  }

  pop(): Element | undefined {
    const element = this.all.pop()
    if (element) for (const stack of this.stacksOf(element.name)) stack.pop()
    return element
  }

  private stacksOf(name: string): Element[][] {
    let stacks = this.stacksByName.get(name)
    if (!stacks) {
      this.byKind.set(name, [])
      stacks = [name, ...this.sets.filter((set) => set.has(name))].map((kind) => this.byKind.get(kind) ?? [])
      this.stacksByName.set(name, stacks)
    }
    return stacks
  }
}
