import { bestOf, commonest, countsOf, shareOf, sum } from '../../../shared/counts'
import { isLink } from '../../extract/main-link'
import { type Element, type PageNode, parentElement, type Text } from '../../page/nodes'
import { BLOCKS, HEADINGS, tagSet, UNREAD } from '../../page/tags'
import { type Column, columnsOf } from './columns'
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

/** Measures the words that are a record's own: not those that other records repeat, such as labels and signatures, nor its replies'. */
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
  const roots = new Set<PageNode>(records.flat())
  const rootLabel = commonest(records.map(([root]) => labelOf(root)))
  const isReply = (element: Element) =>
    !roots.has(element) && rootLabel !== element.name && labelOf(element) === rootLabel

  return function ownWords(node): number {
    if (node.type === 'text') {
      const chars = charsOf(node.data.replace(/[\d\p{P}]+/gu, ''))
      if (chars === 0 || (counts.get(keyOf(node)) ?? 0) > 1) return 0
      return chars < LABEL_CHARS && STAMP.test(node.data) ? chars / 10 : chars * Math.min(1, chars / 30)
    }
    if (!isElement(node) || UNREAD.has(node.name) || isHidden(node) || isReply(node)) return 0
    const words =
      known.get(node) ?? sum(node.children.map(ownWords)) * (isLink(node) || HEADINGS.has(node.name) ? 0.2 : 1)
    known.set(node, words)
    return words
  }
}

/** Whether a column holds the whole of each text, given its `share` of their own words and the columns beside it. */
function isWholeText(column: Column, share: number, beside: Column[], recordCount: number): boolean {
  const cells = [...column.cells.values()]
  if (cells.length < recordCount * 0.7 || share < 0.5) return false
  const { name } = column.shape
  const label = commonest(cells.map(labelOf))
  const isMarked = label !== name && shareOf(cells, (cell) => labelOf(cell) === label) > 0.7
  if (isMarked) return cells.length >= recordCount * 0.9 || !TEXT_PARTS.has(name)
  // An unmarked element may be just a first paragraph. It is the body only beside a part that every record has.
  const others = beside.filter((each) => each !== column)
  const isTemplated = others.some((each) => each.cells.size >= recordCount * 0.9 && each.shape.name !== 'blockquote')
  if (TEXT_PARTS.has(name) || !BLOCKS.has(name)) return isTemplated && share > 0.9
  const hasTwin = others.some(
    ({ shape, cells }) => shape.name === name && shape.classes.length === 0 && cells.size < column.cells.size,
  )
  return !hasTwin || share > 0.75
}

/** The element that holds each record's text: the deepest column that nearly all have, with most of their own words. */
export function bodiesOf(records: Run[]): (Element | undefined)[] {
  const ownWords = ownWordsMeasure(records)
  const bodies: (Element | undefined)[] = records.map(() => undefined)
  let wholes = records.map((nodes) => sum(nodes.map(ownWords)))

  /** Between the share of all words and the mean share, so that neither one long post nor many curt ones decide. */
  function shareIn({ cells }: Column): number {
    const shares = [...cells].map(([at, cell]) => (wholes[at] ? ownWords(cell) / Math.sqrt(wholes[at]) : 0))
    return sum(shares) / (sum(wholes.map(Math.sqrt)) || 1)
  }

  for (let columns = columnsOf(records); ; ) {
    const column = bestOf(columns, shareIn)
    if (!column || !isWholeText(column, shareIn(column), columns, records.length)) return bodies
    wholes = records.map(() => 0)
    for (const [at, cell] of column.cells) {
      wholes[at] = ownWords(cell)
      if (cell !== records[at]?.[0] || records[at].length > 1) bodies[at] = cell
    }
    columns = column.children
  }
}

/** The text of a post that has no like to be compared with: the deepest block with most of its sentences. */
export function loneBodyOf(post: Element): Element | undefined {
  const sentences = textsIn([post]).filter(({ data }) => charsOf(data) > LABEL_CHARS)
  const counts = new Map<Element, number>()
  for (const sentence of sentences) {
    for (let at = parentElement(sentence); at && at !== post; at = parentElement(at)) {
      if (isLink(at) || HEADINGS.has(at.name)) break
      counts.set(at, (counts.get(at) ?? 0) + sentence.data.length)
    }
  }
  const least = sum(sentences.map(({ data }) => data.length)) * 0.6
  const blocks = [...counts].filter(([{ name }, chars]) => chars >= least && BLOCKS.has(name) && !TEXT_PARTS.has(name))
  return bestOf(blocks, ([{ id }]) => id)?.[0]
}
