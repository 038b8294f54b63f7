import { bestOf, countsOf, mean, shareOf } from '../../../shared/counts'
import { isSameHeadline } from '../../extract/likeness'
import { isHeading } from '../../extract/main-link'
import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, holds, spanOf } from '../../page/span'
import { tagSet } from '../../page/tags'
import { lineOf } from '../../page/text'
import { bodiesOf } from './bodies'
import { type Cells, hasOwnText, LONGEST_FIELD_CHARS, type Printed, printedColumns, samplesOf } from './cells'
import { columnsOf } from './columns'
import { authorWeight, dateWeight, nameOf, priceWeight, titleWeight } from './roles'
import { charsOf } from './survey'
import type { Region } from './types'

/** The columns of a region that mean something. */
export interface Parts {
  link: Cells
  title: Cells
  text: Cells
  /** `published`, `author` and `price` where they are recognised, the others as the page calls them. Tags fill several columns. */
  fields: Map<string, Cells[]>
}

const SHORTEST_SUMMARY_CHARS = 40
/** A container with less text than this holds a summary and a byline at most, and its columns say more than it does. */
const SHORTEST_FULL_TEXT_CHARS = 250
const MOST_FIELDS = 12
const LEAST_FIELD_SHARE = 0.3
const EMPHASIS = tagSet('b strong em i mark font')

const cellsOf = (elements: (Element | undefined)[]): Cells =>
  new Map(elements.flatMap((element, at) => (element ? [[at, element] as const] : [])))

/** The links whose words are a title: not a picture, a "read more" or a whole card. */
function titledLinks(page: Page, links: Cells): Cells {
  const texts = new Map([...links].map(([at, link]) => [at, lineOf(page, spanOf(link))]))
  const repeats = countsOf([...texts.values()])
  const isCard = (link: Element) =>
    elementsIn(page, spanOf(link)).filter((each) => hasOwnText(each) && !EMPHASIS.has(each.name)).length > 1
  const isTitle = (text = '') => text !== '' && (repeats.get(text) ?? 0) <= Math.max(1, links.size / 2)
  return new Map([...links].filter(([at, link]) => isTitle(texts.get(at)) && !isCard(link)))
}

function knownTexts(page: Page, { kind, entries }: Region): Cells {
  if (kind === 'posts') return cellsOf(entries.map(({ body }) => body))
  const bodies = bodiesOf(entries.map(({ nodes }) => nodes)).map((body, at) => {
    const headline = entries[at]?.headline
    return body && headline && !holds(body, headline) ? body : undefined
  })
  const chars = mean(bodies.map((body) => (body ? charsOf(lineOf(page, spanOf(body))) : 0)))
  return cellsOf(chars >= SHORTEST_FULL_TEXT_CHARS ? bodies : [])
}

/** Hands out columns, each once. Taking one also takes those around it and inside it. */
function dealerOf(all: Printed[]) {
  let left = all
  return {
    left: () => left,
    take(weightOf: (column: Printed) => number): Cells {
      const weighed = left.map((column) => ({ column, weight: weightOf(column) })).filter(({ weight }) => weight > 0)
      const cells: Cells = bestOf(weighed, ({ weight }) => weight)?.column.cells ?? new Map()
      const overlaps = ([at, cell]: [number, Element]) => {
        const taken = cells.get(at)
        return taken && (holds(cell, taken) || holds(taken, cell))
      }
      left = left.filter((column) => shareOf([...column.cells], overlaps) <= 0.5)
      return cells
    },
  }
}

function otherFields(dealer: ReturnType<typeof dealerOf>, fields: Parts['fields'], leastCells: number): void {
  const isField = ({ varies, meanChars, cells }: Printed) =>
    varies && meanChars <= LONGEST_FIELD_CHARS && cells.size >= leastCells
  for (let next = dealer.left().find(isField); next && fields.size < MOST_FIELDS; next = dealer.left().find(isField)) {
    const { series } = next
    const columns = series ? dealer.left().filter((column) => column.series === series) : [next]
    const base = nameOf(next)
    let name = base
    for (let count = 2; fields.has(name); count++) name = `${base}_${count}`
    fields.set(
      name,
      columns.map((column) => dealer.take((each) => Number(each === column))),
    )
  }
}

/** Aligns a region's records, and tells what each column holds. */
export function partsOf(page: Page, region: Region): Parts {
  const { kind, entries } = region
  const { elements } = page.tree
  const link = cellsOf(entries.map(({ headline }) => headline))
  const [titles, texts] = [titledLinks(page, link), knownTexts(page, region)]
  const printed = printedColumns(page, columnsOf(entries.map(({ nodes }) => nodes)), [titles, texts])
  const leastCells = entries.length * LEAST_FIELD_SHARE
  const dealer = dealerOf(printed.filter(({ cells, series }) => series || cells.size >= leastCells))
  const usual = (weightOf: (column: Printed) => number) => (column: Printed) =>
    column.cells.size >= leastCells ? weightOf(column) : 0

  // A byline often holds its author's link inside the element that prints the date, so both are chosen from all columns.
  const published = dealerOf(dealer.left()).take(
    usual((column) => (isHeaded(column) && column.meanChars > 30 ? 0 : dateWeight(column, elements[0]?.attribs.lang))),
  )
  const author = dealer.take(usual((column) => (column.cells === published ? 0 : authorWeight(column))))
  dealer.take(({ cells }) => Number(cells === published))
  const price = dealer.take(usual(priceWeight))

  const pageTitle = elements.find(({ name }) => name === 'title')
  const subject = pageTitle ? lineOf(page, spanOf(pageTitle)) : ''
  function titleWeightOf(column: Printed): number {
    const opens =
      shareOf([...column.cells], ([at, cell]) => entries[at]?.nodes[0] === cell && cell !== entries[at].nodes.at(-1)) >
      0.5
    if (kind === 'links') return titleWeight(column, opens)
    // A post's heading may as well be its author's rank or a button's label.
    const isOwn = new Set(column.texts).size === column.texts.length && column.texts.length > (author.size > 0 ? 3 : 1)
    const isSubject = isHeaded(column) && isSameHeadline(column.texts[0] ?? '', subject)
    return isSubject || (isOwn && (opens || isHeaded(column))) ? column.cells.size : 0
  }
  const headings = titles.size < entries.length / 2 ? dealer.take(usual(titleWeightOf)) : []
  const isSummary = (column: Printed) => kind === 'links' && column.varies && column.meanChars >= SHORTEST_SUMMARY_CHARS
  const text =
    texts.size > 0
      ? texts
      : dealer.take(usual((column) => (isSummary(column) ? column.cells.size * column.meanChars : 0)))

  const recognised = Object.entries({ published, author, price }).filter(([, cells]) => cells.size > 0)
  const fields = new Map(recognised.map(([name, cells]) => [name, [cells]]))
  // A message with no body of its own is all text, apart from what was recognised.
  if (kind === 'links' || texts.size > 0 || entries[0]?.nodes[0].name === 'tr') otherFields(dealer, fields, leastCells)
  return { link, title: new Map([...headings, ...titles]), text, fields }
}

const isHeaded = (column: Printed) => shareOf(samplesOf(column), isHeading) > 0.5
