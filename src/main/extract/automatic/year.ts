import { firstIndex } from '../../page/nodes'
import type { Page } from '../../page/page'
import { type Span, spanOf } from '../../page/span'
import { HEADINGS } from '../../page/tags'
import { lineOf } from '../../page/text'
import type { DateContext } from '../dates/read-date'
import { dateOfText, type FoundDate } from '../values'

const YEAR_IN_ADDRESS = /\/((?:19|20)\d\d)\/(?=.)/
const YEAR_HEADING = /^((?:19|20)\d\d)年?(?: ?\(\d+\))?$/
const LONGEST_HEADING_CHARS = 500

const headingsOfPages = new WeakMap<Page, { start: number; year: number }[]>()

export const yearInAddress = (url: string): number | undefined =>
  Number(YEAR_IN_ADDRESS.exec(URL.parse(url)?.pathname ?? '')?.[1]) || undefined

/** The year that heads an entry's part of an archive. */
export function yearAbove(page: Page, entry: Span): number | undefined {
  const headings =
    headingsOfPages.get(page) ??
    page.tree.elements
      .filter(({ name, start, end }) => HEADINGS.has(name) && end - start <= LONGEST_HEADING_CHARS)
      .map((each) => ({ start: each.start, year: Number(YEAR_HEADING.exec(lineOf(page, spanOf(each)))?.[1]) }))
      .filter(({ year }) => year)
  headingsOfPages.set(page, headings)
  return headings[firstIndex(headings, ({ start }) => start > entry.start) - 1]?.year
}

/** A date with no year, in the year that is known from elsewhere. Any other stays as it is. */
export function inYear(found: FoundDate, year: number | undefined, dates: DateContext): FoundDate {
  const { iso, isRelative, printed } = found.date
  if (!year || !iso || !found.isVague || isRelative) return found
  // Seen from the middle of the next month, the latest such day is that year's.
  const date = dateOfText(printed, { ...dates, nowMs: Date.UTC(year, Number(iso.slice(5, 7)), 15) })
  const isPossible = date?.iso?.startsWith(String(year)) && date.iso <= iso
  return date && isPossible ? { date: { ...date, printed: `${printed} (${year})` }, isVague: false } : found
}
