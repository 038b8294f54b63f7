import { readDate } from '../../extract/dates/read-date'
import { isHeading } from '../../extract/main-link'
import { type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { isStableName } from '../../page/selectors'
import { elementsIn, holds, spanOf } from '../../page/span'
import { tagSet } from '../../page/tags'
import { lineOf } from '../../page/text'
import { PERSON_NAMES, PROFILE_ADDRESS } from './anchors'
import { type Column, columnsOf } from './columns'
import { bestOf, commonest, mean, shareOf, sum } from './counts'
import { classesOf } from './shape'
import { charsOf, isHidden, namesOf, PRICE } from './survey'
import type { Entry, Region } from './types'

/** A column's elements, by the record's place in its region. */
export type Cells = Map<number, Element>

/** The columns of a region that mean something. */
export interface Parts {
  title: Cells
  text: Cells
  /** `published`, `author` and `price` where they are recognised; the others by what the page calls them. */
  fields: Map<string, Cells>
}

interface Printed {
  cells: Cells
  texts: string[]
}

const SAMPLES = 5
const SHORTEST_SUMMARY_CHARS = 40
const LONGEST_FIELD_CHARS = 120
const MOST_FIELDS = 16
const LEADS = tagSet('dt b strong')
const EMPHASIS = tagSet('b strong em i mark font')
const COUNTER = /^(?:[\d.,]+[km]? (\p{L}{3,20})|(\p{L}{3,20}):? [\d.,]+[km]?)$/iu
/** Only whether a text is a date matters here, not which. */
const ANY_DAY = { nowMs: Date.UTC(2100, 0), order: 'dmy' } as const

const cellsOf = (entries: Entry[], pick: (entry: Entry) => Element | undefined): Cells =>
  new Map(entries.flatMap((entry, at) => [pick(entry) ?? []].flat().map((cell) => [at, cell] as const)))

const hasOwnText = ({ children }: Element) =>
  children.some((node) => node.type === 'text' && /[\p{L}\p{N}]/u.test(node.data))

/** The columns that print something, outside the parts that are already known. */
function printedColumns(page: Page, columns: Column[], known: Cells[]): Printed[] {
  return columns.flatMap((column) => {
    const relation = (test: (cell: Element, part: Element) => boolean) => (at: number, cell: Element) =>
      known.some((part) => [part.get(at) ?? []].flat().some((other) => test(cell, other)))
    const [isInside, isAround] = [relation((cell, part) => holds(part, cell)), relation(holds)]
    const free = [...column.cells].filter(([at, cell]) => !isInside(at, cell) && !isHidden(cell))
    if (free.length === 0) return []
    const cells = new Map(free.filter(([at, cell]) => !isAround(at, cell)).sort(([a], [b]) => a - b))
    const elements = [...cells.values()]
    const isPrinted = shareOf(elements, (cell) => hasOwnText(cell) || isHeading(cell) || cell.name === 'time') >= 0.5
    const own = isPrinted ? [{ cells, texts: elements.map((cell) => lineOf(page, spanOf(cell))) }] : []
    return [...own, ...printedColumns(page, column.children, known)]
  })
}

const meanChars = ({ texts }: Printed) => mean(texts.map(charsOf))
const varies = ({ texts }: Printed) => new Set(texts).size > 1
const namesAround = (cell: Element) =>
  `${namesOf(cell)} ${namesOf(parentElement(cell) ?? cell)} ${cell.attribs.rel ?? ''}`
const samplesOf = ({ cells }: Printed) => [...cells.values()].slice(0, SAMPLES)

function dateWeight(column: Printed, language: string | undefined): number {
  const texts = column.texts.slice(0, SAMPLES)
  const isTime = shareOf(samplesOf(column), ({ name }) => name === 'time') > 0.5
  if (!isTime && shareOf(texts, (text) => /\d/.test(text) && readDate(text, { ...ANY_DAY, language }).ok) < 0.6)
    return 0
  const isAside = shareOf(samplesOf(column), (cell) => /join|regist|edit|modif|updated/.test(namesOf(cell))) > 0.5
  // The day on which a member joined stands beside their posts too, but has no hour and repeats with them.
  const precision = 1 + Number(isTime) + shareOf(texts, (text) => /\d:\d\d/.test(text))
  return (precision * new Set(column.texts).size * (isAside ? 0.3 : 1)) / (1 + meanChars(column) / 200)
}

function authorWeight(column: Printed): number {
  if (meanChars(column) > 50 || shareOf(column.texts, (text) => /\p{L}/u.test(text)) < 0.8) return 0
  const isProfile = (cell: Element) =>
    [cell, parentElement(cell)].some((each) => PROFILE_ADDRESS.test(each?.attribs.href ?? ''))
  const evidence =
    2 * shareOf(samplesOf(column), isProfile) +
    shareOf(samplesOf(column), (cell) => PERSON_NAMES.test(namesAround(cell)))
  return evidence > 0.5
    ? evidence * column.cells.size * (varies(column) ? 2 : 1) * (meanChars(column) > 2 ? 1 : 0.1)
    : 0
}

const priceWeight = (column: Printed) =>
  shareOf(column.texts, (text) => PRICE.test(text)) > 0.6 ? column.cells.size / (1 + meanChars(column) / 100) : 0

function nameOf(column: Printed): string {
  const counted = commonest(column.texts.map((text) => COUNTER.exec(text)?.slice(1).find(Boolean)))
  const [cell] = samplesOf(column)
  const names = [cell, cell && parentElement(cell)].flatMap((each) =>
    each ? [each.attribs.itemprop ?? '', ...classesOf(each)] : [],
  )
  const name = counted ?? names.find(isStableName)?.replace(/^.*__/, '') ?? 'field'
  return (
    name
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2')
      .replace(/[-_]+/g, '_')
      .replace(/^_|_$/g, '')
      .toLowerCase() || 'field'
  )
}

/** Aligns a region's records, and tells what each column holds. */
export function partsOf(page: Page, { kind, entries }: Region): Parts {
  const [headlines, bodies] = [cellsOf(entries, ({ headline }) => headline), cellsOf(entries, ({ body }) => body)]
  // A link that is a whole card holds the other parts.
  const isCard = (link: Element) => !hasOwnText(link) && isWrapper(page, link)
  const plainHeadlines = new Map(
    [...headlines].filter(([, link]) => !isCard(link) && lineOf(page, spanOf(link)) !== ''),
  )
  let columns = printedColumns(page, columnsOf(entries.map(({ nodes }) => nodes)), [plainHeadlines, bodies]).filter(
    ({ cells }) => cells.size >= entries.length * 0.3,
  )

  function take(weightOf: (column: Printed) => number, keepsInner = false): Cells {
    const weighed = columns.map((column) => ({ column, weight: weightOf(column) })).filter(({ weight }) => weight > 0)
    const taken = bestOf(weighed, ({ weight }) => weight)?.column
    if (!taken) return new Map()
    const overlaps = ({ cells }: Printed) =>
      shareOf([...cells], ([at, cell]) => {
        const other = taken.cells.get(at)
        return other && (holds(cell, other) || (!keepsInner && holds(other, cell)))
      }) > 0.5
    columns = columns.filter((column) => !overlaps(column))
    return taken.cells
  }

  const language = page.tree.elements[0]?.attribs.lang
  const isLabel = (column: Printed) => meanChars(column) <= LONGEST_FIELD_CHARS
  const isHeaded = (column: Printed) => shareOf(samplesOf(column), isHeading) > 0.5
  const leads = (column: Printed) =>
    shareOf([...column.cells], ([at, cell]) => LEADS.has(cell.name) && entries[at]?.nodes[0] === cell) > 0.5
  const author = take(authorWeight)
  const wantsTitle = plainHeadlines.size < entries.length / 2
  const heading = take((column) => (wantsTitle && (isHeaded(column) || leads(column)) ? column.cells.size : 0))
  const published = take(
    (column) => (isLabel(column) && meanChars(column) < 70 ? dateWeight(column, language) : 0),
    true,
  )
  const price = take((column) => (meanChars(column) < 40 ? priceWeight(column) : 0))
  const title =
    wantsTitle && heading.size === 0 && kind === 'links'
      ? take((column) =>
          varies(column) && isLabel(column)
            ? column.cells.size *
              (/title|name|head/.test(samplesOf(column).map(namesOf).join()) ? 2 : 1) *
              Math.min(meanChars(column), 15)
            : 0,
        )
      : heading
  const isSummary = (column: Printed) =>
    kind === 'links' && varies(column) && meanChars(column) >= SHORTEST_SUMMARY_CHARS
  const summary = take((column) => (isSummary(column) ? sum(column.texts.map(charsOf)) : 0))

  const fields = new Map(Object.entries({ published, author, price }).filter(([, cells]) => cells.size > 0))
  while (fields.size < MOST_FIELDS) {
    const next = columns.find((column) => varies(column) && isLabel(column))
    if (!next) break
    const base = nameOf(next)
    let name = base
    for (let count = 2; fields.has(name); count++) name = `${base}_${count}`
    fields.set(
      name,
      take((column) => Number(column === next)),
    )
  }
  return { title: new Map([...title, ...plainHeadlines]), text: kind === 'links' ? summary : bodies, fields }
}

function isWrapper(page: Page, link: Element): boolean {
  return (
    elementsIn(page, spanOf(link)).filter((element) => hasOwnText(element) && !EMPHASIS.has(element.name)).length > 1
  )
}
