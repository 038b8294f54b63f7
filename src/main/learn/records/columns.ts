import { bestOf } from '../../../shared/counts'
import type { Element, PageNode } from '../../page/nodes'
import { TABLE_PARTS, UNREAD } from '../../page/tags'
import { ALIKE, type Shape, shapeLikeness, shapeOf } from './shape'
import { isElement, type Run } from './types'

/** One part of a region's records, such as their dates: a node of the tree that all of them are aligned with. */
export interface Column {
  shape: Shape
  /** By the record's place in the region. */
  cells: Map<number, Element>
  children: Column[]
}

/** Past these a part is running text, not a template. They also keep the alignment linear. */
const MOST_SIBLINGS = 24
const MOST_LEVELS = 14

const partsOf = (nodes: PageNode[]) =>
  nodes
    .filter(isElement)
    .filter(({ name }) => !UNREAD.has(name) && name !== 'br')
    .slice(0, MOST_SIBLINGS)

/** 0 for parts that cannot be one column. Cells and rows change class with their stripe or state. */
function matchWeight(a: Shape, b: Shape): number {
  if (a.name !== b.name) return 0
  const likeness = shapeLikeness(a, b)
  const isNamedApart =
    a.classes.length > 0 && b.classes.length > 0 && !a.classes.some((each) => b.classes.includes(each))
  return isNamedApart && likeness < ALIKE && !TABLE_PARTS.has(a.name) ? 0 : 1 + likeness
}

/** For each shape, the index of its column or -1: the heaviest matching that keeps their order. */
function match(columns: Column[], shapes: Shape[]): number[] {
  const width = shapes.length + 1
  const totals = new Float64Array((columns.length + 1) * width)
  const pairs = new Uint8Array(totals.length)
  const total = (row: number, at: number) => totals[row * width + at] ?? 0
  for (const [row, column] of [...columns.entries()].reverse()) {
    for (const [at, shape] of [...shapes.entries()].reverse()) {
      const weight = matchWeight(column.shape, shape)
      totals[row * width + at] = Math.max(total(row + 1, at), total(row, at + 1), weight + total(row + 1, at + 1))
      pairs[row * width + at] = Number(weight > 0 && weight + total(row + 1, at + 1) >= total(row, at))
    }
  }
  const matches = shapes.map(() => -1)
  for (let [row, at] = [0, 0]; row < columns.length && at < shapes.length; ) {
    if (pairs[row * width + at]) matches[at++] = row++
    else if (total(row + 1, at) >= total(row, at + 1)) row++
    else at++
  }
  return matches
}

function merge(columns: Column[], nodes: PageNode[], record: number, level: number): void {
  const parts = partsOf(nodes).map((element) => ({ element, shape: shapeOf(element) }))
  const matched = match(
    columns,
    parts.map(({ shape }) => shape),
  ).map((at) => columns[at])
  let place = 0
  for (const [at, { element, shape }] of parts.entries()) {
    const column: Column = matched[at] ?? { shape, cells: new Map(), children: [] }
    if (!matched[at]) {
      if (columns.length >= 2 * MOST_SIBLINGS) continue
      columns.splice(place, 0, column)
    }
    place = columns.indexOf(column) + 1
    column.cells.set(record, element)
    if (level < MOST_LEVELS) merge(column.children, element.children, record, level + 1)
  }
}

/**
 * Partial tree alignment: the richest record is the seed, each other is matched against it level by level, and a part
 * that the seed lacks is added to it after the last part that matched.
 */
export function columnsOf(records: Run[]): Column[] {
  const columns: Column[] = []
  const seed = bestOf(records, ([first]) => shapeOf(first).paths.size)
  if (!seed) return columns
  const ordered = [...records.entries()].sort(([, a], [, b]) => Number(b === seed) - Number(a === seed))
  if (records.some((nodes) => nodes.length > 1)) {
    for (const [at, nodes] of ordered) merge(columns, nodes, at, 0)
    return columns
  }
  // The records' own elements are one column, however unlike an opening post and its replies may be.
  for (const [at, [root]] of ordered) merge(columns, root.children, at, 1)
  return [{ shape: shapeOf(seed[0]), cells: new Map(records.map(([root], at) => [at, root])), children: columns }]
}
