import { isLink } from '../../extract/main-link'
import type { Element, PageNode, Text } from '../../page/nodes'
import { BLOCKS, HEADINGS, tagSet, UNREAD } from '../../page/tags'
import { type Column, columnsOf } from './columns'
import { bestOf, countsOf, mean, shareOf, sum } from './counts'
import { labelOf } from './shape'
import { charsOf, isHidden, STAMP } from './survey'
import { isElement, type Run } from './types'

/** Parts of a text, never the whole of it. */
const TEXT_PARTS = tagSet('p blockquote pre ul ol')
const LABEL_CHARS = 60

function textsIn(nodes: PageNode[], texts: Text[] = []): Text[] {
  for (const node of nodes) {
    if (node.type === 'text') texts.push(node)
    else if (isElement(node) && !UNREAD.has(node.name) && !isHidden(node)) textsIn(node.children, texts)
  }
  return texts
}

/** Measures the words that are a record's own: not those that other records repeat, such as labels and signatures. */
function ownWordsMeasure(records: Run[]): (node: PageNode) => number {
  const keyOf = ({ data, parent }: Text) =>
    `${parent?.type === 'tag' ? labelOf(parent) : ''} ${data.trim().replace(/\d+/g, '0')}`
  const counts = countsOf(
    records.flatMap((nodes) => [
      ...new Set(
        textsIn(nodes)
          .filter(({ data }) => data.trim())
          .map(keyOf),
      ),
    ]),
  )
  const known = new Map<Element, number>()

  return function ownWords(node): number {
    if (node.type === 'text') {
      const chars = charsOf(node.data.replace(/[\d\p{P}]+/gu, ''))
      if (chars === 0 || (counts.get(keyOf(node)) ?? 0) > 1) return 0
      return chars < LABEL_CHARS && STAMP.test(node.data) ? chars / 10 : chars * Math.min(1, chars / 30)
    }
    if (!isElement(node) || UNREAD.has(node.name) || isHidden(node)) return 0
    const words =
      known.get(node) ?? sum(node.children.map(ownWords)) * (isLink(node) || HEADINGS.has(node.name) ? 0.2 : 1)
    known.set(node, words)
    return words
  }
}

/** The element that holds each record's text: the deepest column that nearly all have, with most of their own words. */
export function bodiesOf(records: Run[]): (Element | undefined)[] {
  const ownWords = ownWordsMeasure(records)
  const bodies: (Element | undefined)[] = records.map(() => undefined)
  let wholes = records.map((nodes) => sum(nodes.map(ownWords)))

  function shareIn({ cells }: Column): number {
    return mean(
      wholes.flatMap((whole, at) => {
        const cell = cells.get(at)
        return whole > 0 ? (cell ? ownWords(cell) : 0) / whole : []
      }),
    )
  }

  function isWholeText(column: Column, siblings: Column[]): boolean {
    const cells = [...column.cells.values()]
    const [first] = cells
    if (!first || cells.length < records.length * 0.7 || shareIn(column) < 0.5) return false
    const label = labelOf(first)
    const isNamed = shareOf(cells, (cell) => labelOf(cell) === label) > 0.7 && label !== first.name
    if (isNamed) return cells.length >= records.length * 0.9 || !TEXT_PARTS.has(first.name)
    if (TEXT_PARTS.has(first.name) || !BLOCKS.has(first.name)) return shareIn(column) > 0.97
    const hasTwin = siblings.some(
      (each) =>
        each !== column &&
        each.shape.name === 'div' &&
        each.shape.paths.size === 1 &&
        each.shape.classes.length === 0 &&
        each.cells.size < cells.length,
    )
    return !hasTwin || shareIn(column) > 0.9
  }

  for (let columns = columnsOf(records); ; ) {
    const column = bestOf(columns, shareIn)
    if (!column || !isWholeText(column, columns)) return bodies
    for (const [at, cell] of column.cells) bodies[at] = cell
    wholes = records.map((_, at) => (column.cells.has(at) && bodies[at] ? ownWords(bodies[at]) : 0))
    columns = column.children
  }
}
