import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import type { Span } from '../../page/span'
import type { DateContext } from '../dates/read-date'
import type { FoundDate } from '../values'
import { type Author, authorShownBy } from './author'
import { type Box, closestBox, contains } from './outline'
import { dateShownBy, isNamedAsDate, mayShowDate, type ShownDate } from './shown-date'
import { Survey } from './survey'
import { inYear, yearAbove } from './year'

const MOST_DATES_READ = 8
const MOST_BYLINES_READ = 40
/** A longer entry is most of a page, with dates of all sorts. */
const LONGEST_ENTRY_CHARS = 20_000

/** What a post quotes has a date and an author of its own. */
const isQuoted = (box: Box) => !!closestBox(box, ({ element, parent }) => element.name === 'blockquote' && !!parent)

function ownBoxes({ boxes }: Survey, title: Element | undefined, mayBe: (box: Box) => boolean, most: number) {
  const headline = title && boxes.find(({ element }) => element === title)
  const isInTitle = (box: Box) => !!headline && contains(headline, box) && (box === headline || !isNamedAsDate(box))
  const candidates = boxes.filter((box) => mayBe(box) && !isInTitle(box)).slice(0, most)
  return { headline, candidates: candidates.filter((box) => !isQuoted(box)) }
}

/** The date of one record on a page of many: one that is marked as a date, else one that stands alone. */
export function dateOfRecord(survey: Survey, title: Element | undefined, dates: DateContext): ShownDate | undefined {
  const { headline, candidates } = ownBoxes(survey, title, mayShowDate, MOST_DATES_READ)
  let plain: ShownDate | undefined
  for (const box of candidates) {
    const shown = dateShownBy(survey, box, dates, headline)
    if (shown?.isMarked) return shown
    if (shown && shown.wordCount <= 2) plain ??= shown
  }
  return plain
}

export function authorOfRecord(survey: Survey, title: Element | undefined): Author | undefined {
  const { headline, candidates } = ownBoxes(survey, title, ({ length }) => length > 0, MOST_BYLINES_READ)
  for (const box of candidates) {
    const author = box.parent && !contains(box, headline) ? authorShownBy(survey, box) : undefined
    if (author) return author
  }
  return undefined
}

/** The date in the listing entry around a link, whose words are in `title`. */
export function dateOfEntry(
  page: Page,
  entry: Span,
  title: Element | undefined,
  dates: DateContext,
): FoundDate | undefined {
  const shown =
    entry.end - entry.start <= LONGEST_ENTRY_CHARS ? dateOfRecord(new Survey(page, entry), title, dates) : undefined
  if (!shown) return undefined
  const { date, isVague } = shown
  return inYear({ date, isVague }, isVague ? yearAbove(page, entry) : undefined, dates)
}
