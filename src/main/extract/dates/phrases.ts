import { normalize, type Token, tokenize } from './tokens'

/** In a phrase, stands for any number. */
export const ANY_NUMBER = '#'

interface Node<Value> {
  value?: Value
  next?: Map<string, Node<Value>>
}

// "p.m." and "avant-hier" are printed with and without these.
const isOptional = ({ key }: Token) => key === '.' || key === '-'

export function keysOf(phrase: string): string[] {
  return tokenize(normalize(phrase))
    .filter((token) => !isOptional(token))
    .map(({ key }) => key)
}

/** A table of words and phrases, looked up by their tokens. */
export class Phrases<Value> {
  readonly #root: Node<Value> = {}

  /** Makes a set from phrases with commas between them. */
  static of(list: string): Phrases<true> {
    return new Phrases<true>().addList(list, true)
  }

  /** The first meaning given to a phrase stays. */
  add(keys: string[], value: Value): void {
    if (keys.length === 0) return
    let node = this.#root
    for (const key of keys) {
      node.next ??= new Map()
      const child = node.next.get(key) ?? {}
      node.next.set(key, child)
      node = child
    }
    node.value ??= value
  }

  addList(list: string | undefined, value: Value): this {
    for (const phrase of list?.split(',') ?? []) this.add(keysOf(phrase), value)
    return this
  }

  word(key: string): Value | undefined {
    return this.#root.next?.get(key)?.value
  }

  /** The longest phrase that starts at a token. */
  at(tokens: Token[], start: number): { value: Value; end: number } | undefined {
    let found: { value: Value; end: number } | undefined
    let node = this.#root
    for (let index = start; node.next; index++) {
      const token = tokens[index]
      if (!token) break
      if (index > start && isOptional(token)) continue
      const child = node.next.get(token.key) ?? (token.kind === 'number' ? node.next.get(ANY_NUMBER) : undefined)
      if (!child) break
      node = child
      if (node.value !== undefined) found = { value: node.value, end: index + 1 }
    }
    return found
  }
}
