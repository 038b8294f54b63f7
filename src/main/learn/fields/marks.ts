import { ProblemError } from '../../../shared/problem'
import { clipped } from '../../../shared/source/fault'
import type { Pointer } from '../../../shared/teaching'
import { selectOne } from '../../page/select'
import { type Span, spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import type { Scope } from '../teach/types'
import { type Place, placesOf, placesOfValue } from './places'
import { type Field, isAddress, isDate, isMarkup, keyOf } from './reading'
import { type Setting, type Spot, spotsOf } from './spots'

/** What an element with no text may stand for. */
const STANDING_ATTRIBUTES = ['content', 'value', 'datetime', 'alt', 'title', 'aria-label', 'src', 'href']
/** The odds of a spot that has the marked value, but is not the one that was pointed at. */
const UNPOINTED_ODDS = -3
const LONGEST_ECHOED_CHARS = 300

export function headingOf({ context: { page }, span }: Scope): Span[] {
  const heading = selectOne(page, 'h1', span)
  return heading ? [spanOf(heading)] : []
}

const textAt = ({ context: { page } }: Scope, { span }: Place) => span.literal ?? lineOf(page, span)

function unreadable(field: Field, scope: Scope, text: string): ProblemError {
  const kind = isDate(field)
    ? 'a date'
    : isAddress(field)
      ? 'an address'
      : field.type === 'number'
        ? 'a number'
        : 'text'
  const message = text ? `“${clipped(text)}” cannot be read as ${kind}.` : 'What was marked has no text.'
  const fix = `Mark another value for “${field.name}”, or give the field another type.`
  return new ProblemError({ code: 'unreadable-value', message, fix, url: scope.context.page.url }, 'wrong-input')
}

/** The spots that a mark may mean, the likeliest first. There is at least one. */
export function markedSpots(scope: Scope, pointer: Pointer, setting: Setting): [Spot, ...Spot[]] {
  const { field } = setting
  const places = placesOf(scope, pointer)
  let spots = spotsOf(scope, places, setting)
  if (spots.length === 0 && !('range' in pointer) && !('value' in pointer)) {
    const attribs = places[0]?.holder?.attribs ?? {}
    const standing = STANDING_ATTRIBUTES.filter((attr) => attribs[attr]).map((attr) => ({ node: pointer.node, attr }))
    spots = standing.flatMap((each) => spotsOf(scope, placesOf(scope, each), setting)).slice(0, 1)
  }
  const [best, ...rest] = spots
  if (!best) throw unreadable(field, scope, places[0] ? textAt(scope, places[0]) : '')
  const text = textAt(scope, best)
  const isTyped = 'value' in pointer && pointer.node === undefined
  if (isTyped || isMarkup(field) || text.length > LONGEST_ECHOED_CHARS) return [best, ...rest]

  // The value's other places are witnesses, and stand in where the marked one cannot be found again.
  const isNew = ({ span }: Place) => spots.every((spot) => spot.span.start >= span.end || spot.span.end <= span.start)
  const echoes = spotsOf(scope, placesOfValue(scope, text).filter(isNew), setting)
    .filter(({ value }) => keyOf(field, value) === keyOf(field, best.value))
    .map((spot) => ({ ...spot, odds: Math.min(spot.odds, best.odds) + UNPOINTED_ODDS }))
  return [best, ...rest, ...echoes]
}
