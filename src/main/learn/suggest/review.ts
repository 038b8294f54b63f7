import { counted } from '../../../shared/counted'
import type { Problem } from '../../../shared/problem'
import type { FieldRules, Source } from '../../../shared/source/types'
import { garbling } from '../../extract/garbled'
import type { Reading } from '../../extract/reading'
import type { Page } from '../../page/page'
import { warning } from './problems'

/** A source that has been run on the pages at hand. Plain data. */
export interface Draft {
  source: Source
  /** How many items its first page has. */
  count: number
  isDated: boolean
  /** Its links led to pages that read as articles. */
  areArticles: boolean
  /** The pages that it leads to have the same list in the same place. */
  isMenu: boolean
  checked: string[]
  warnings: Problem[]
}

const SHORT_TEXT_LENGTH = 80
const LEAST_SAME_DATES = 5
const FIELDS = [
  ['title', 'title'],
  ['published', 'date'],
  ['content', 'text'],
  ['author', 'author'],
] as const

/** Such as "title 8 of 8, date 7 of 8 (automatic)". */
export function tallyOf(readings: Reading[], rules: FieldRules, entry: FieldRules = {}): string {
  const tallies = FIELDS.flatMap(([field, name]) => {
    const count = readings.filter(({ values }) => values[field]).length
    const way = rules[field] ? '' : entry[field] ? ' (from the listing)' : ' (automatic)'
    return count > 0 ? `${name} on ${count}${way}` : []
  })
  return tallies.join(', ')
}

export const zoneNote = (timezone: string | undefined): string[] =>
  timezone ? [`The site’s timestamps have the offsets of ${timezone}.`] : []

/** What needs a look in the items that a source gave. */
export function warningsOf(page: Page, readings: Reading[], wantsText: boolean): Problem[] {
  const of = (count: number) => `${count} of ${counted(readings.length, 'item')} that were tried`
  const undecided = readings.find(({ date }) => date && !date.iso)?.date?.printed
  const undated = readings.filter(({ date }) => !date).length
  const moments = new Set(readings.map(({ date }) => date?.iso))
  const isOneMoment = wantsText && readings.length >= LEAST_SAME_DATES && moments.size === 1 && !!readings[0]?.date?.iso
  const short = readings.filter(({ values }) => (values.text?.length ?? 0) < SHORT_TEXT_LENGTH).length
  return [
    garbling(page, readings)?.problem,
    undecided &&
      warning(
        'date-order',
        `“${undecided}” could have the day or the month first.`,
        'Add “dateOrder: dmy” or “dateOrder: mdy” to the source.',
      ),
    undated > readings.length / 4 &&
      warning(
        'no-date',
        `No date was found in ${of(undated)}, so the feed will show when they were first seen.`,
        'If the site prints dates, add a “published” rule.',
      ),
    isOneMoment &&
      warning(
        'same-date',
        `All ${readings.length} items that were tried have the date “${readings[0]?.date?.printed}”.`,
        'If they were published on different days, mend the “published” rule.',
      ),
    wantsText &&
      short > readings.length / 2 &&
      warning(
        'little-text',
        `There is little or no text in ${of(short)}.`,
        'If the pages have more, mend the “content” rule.',
      ),
  ].filter((problem) => !!problem)
}
