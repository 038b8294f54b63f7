import { isMap, isScalar, isSeq, type ParsedNode } from 'yaml'
import type { Range } from './fault'
import { childShape, type Shape, sourceShape, wantsList } from './shapes'
import type { KeyPath } from './types'
import { lineAround, parseYaml } from './yaml'

/** Paths are those of the source as read: under `path: https://…` the address is still entry 0. */
export interface Locator {
  /** The innermost key or list entry at an offset. A line's indentation and comment belong to what the line holds. */
  keyPathAt(offset: number): KeyPath
  /** Where the value at a path stands; its key, while it has no value yet. */
  rangeOf(path: KeyPath): Range | null
  keyRangeOf(path: KeyPath): Range | null
  /** The keys or positions that are written under a path. */
  stepsUnder(path: KeyPath): KeyPath
}

interface Place {
  key: Range | null
  node: ParsedNode | null
  shape: Shape | null
  children?: Map<string | number, Place>
}

/** Parses once, however broken the text is, to answer many questions. */
export function locator(text: string, root: ParsedNode | null = parseYaml(text).contents): Locator {
  const top: Place = { key: null, node: root, shape: sourceShape }
  const placeAt = (path: KeyPath) =>
    path.reduce<Place | undefined>((place, step) => place && childrenOf(place).get(step), top)
  const startOf = ({ key, node }: Place) => key?.[0] ?? node?.range[0] ?? 0

  function valueRange(place: Place): Range | null {
    const { key, node } = place
    if (!node || node.range[0] === node.range[1]) return key ?? (node && [node.range[0], node.range[0]])
    // A block's own range runs on over the comments and blank lines after it.
    const last = (isMap(node) || isSeq(node)) && !node.flow && [...childrenOf(place).values()].at(-1)
    let end = (last && valueRange(last)?.[1]) || node.range[1]
    while (end > node.range[0] && /\s/.test(text.charAt(end - 1))) end--
    return [node.range[0], end]
  }

  function keyPathAt(cursor: number): KeyPath {
    const [lineStart, lineEnd] = lineAround(text, cursor)
    const line = text.slice(lineStart, lineEnd)
    const isBlank = /^\s*(#|$)/.test(line)
    const offset = isBlank ? cursor : Math.max(cursor, lineStart + line.search(/[^\s-]|-\S|$/))
    const path: KeyPath = []
    for (let place = top; ; ) {
      const isFlow = (isMap(place.node) || isSeq(place.node)) && place.node.flow
      const [step, child] = [...childrenOf(place)].findLast(([, each]) => startOf(each) <= offset) ?? []
      if (step === undefined || !child) return path
      const end = valueRange(child)?.[1] ?? 0
      const isIndentedUnder =
        offset - lineStart > startOf(child) - lineAround(text, startOf(child))[0] - (child.key ? 0 : 1)
      const isInside = isFlow
        ? offset <= end || !/[,\]}]/.test(text.slice(end, offset))
        : end >= lineStart || isIndentedUnder
      if (!isInside) return path
      path.push(step)
      place = child
    }
  }

  return {
    keyPathAt,
    rangeOf(path) {
      const place = placeAt(path)
      return place ? valueRange(place) : null
    },
    keyRangeOf: (path) => placeAt(path)?.key ?? null,
    stepsUnder(path) {
      const place = placeAt(path)
      return place ? [...childrenOf(place).keys()] : []
    },
  }
}

function childrenOf(place: Place): Map<string | number, Place> {
  if (place.children) return place.children
  const { node, shape } = place
  const children = new Map<string | number, Place>()
  const add = (step: string | number, key: Range | null, value: ParsedNode | null) => {
    if (!children.has(step)) children.set(step, { key, node: value, shape: childShape(shape, step) })
  }
  if (isSeq(node)) for (const [index, item] of node.items.entries()) add(index, null, item)
  else if (wantsList(shape) && node && node.range[0] < node.range[1]) add(0, null, node)
  else if (isMap(node)) {
    for (const { key, value } of node.items) if (isScalar(key)) add(key.source, [key.range[0], key.range[1]], value)
  }
  place.children = children
  return children
}
