import { givesMessages } from '../../../shared/source/types'
import type { Pointed, Pointer } from '../../../shared/teaching'
import { plainValue } from '../../extract/find'
import { readNumber } from '../../extract/number'
import { addressValue, dateValue } from '../../extract/values'
import { decodePage, type Page, type PageBytes } from '../../page/page'
import { selectorsOf } from '../../page/selectors'
import { elementsIn, placeOf, type Span, spanOf } from '../../page/span'
import { oneLine } from '../../page/text'
import { locate } from '../fields'
import { captionOf } from './caption'
import { likeOf, wholeRecordOf } from './like'
import { addressOf } from './links'
import { elementAt, isInside, pageScope } from './marks'
import { type Level, recordPaths, rulesOf, scopesOf } from './scopes'

const LONGEST_SHOWN = 2000
/** A longer text may hold a number or a date, but is not one. */
const LONGEST_TYPED = 80
const OF_LOOKS =
  /^(?:class|style|id|width|height|target|rel|role|tabindex|loading|decoding|sizes|srcset|on\w+|item(?:prop|scope|type)|aria-(?!label$).*)$/

function recordAround(page: Page, level: Level, span: Span): string[] | null {
  const isIn = (within: string[]) =>
    scopesOf(page, level, within).some((scope) => scope.span.start <= span.start && span.start < scope.span.end)
  const nested = recordPaths(rulesOf(level).fields)
    .filter(isIn)
    .sort((a, b) => b.length - a.length)
  return nested[0] ?? ((level.step || givesMessages(level.structure)) && isIn([]) ? [] : null)
}

/** What the operator may mean by a click or a selection. */
export function describePointer({ bytes, level, at }: { bytes: PageBytes; level: Level; at: Pointer }): Pointed {
  const page = decodePage(bytes, level.settings.encoding)
  const whole = pageScope(page, level)
  const { context } = whole
  const element = elementAt(whole, at)
  const isElement = 'node' in at && !('value' in at) && at.attr === undefined
  const span = (!isElement && locate(whole, at)[0]) || spanOf(element)
  const text = plainValue(page, {}, span)
  const isShort = text.length <= LONGEST_TYPED
  const hasImage = [element, ...elementsIn(page, span)].some(({ name }) => name === 'img')
  const attributes = Object.entries(element.attribs).filter(([name, value]) => value.trim() && !OF_LOOKS.test(name))
  const like = likeOf(element, whole)
  const within = recordAround(page, level, span)
  const record = wholeRecordOf(element, like)
  // A record that is marked inside another stays inside it.
  const fits = !within || scopesOf(page, level, within).some((scope) => isInside(record, scope))
  return {
    place: placeOf(page, span),
    selector: selectorsOf(page.tree)(element),
    text: text.slice(0, LONGEST_SHOWN),
    attributes: attributes.map(([name, value]) => ({ name, value: oneLine(value.slice(0, LONGEST_SHOWN)) })),
    number: isShort ? readNumber(text, context.dates.language) : null,
    date: (isShort && dateValue(context, {}, span)?.iso) || null,
    link: addressOf(element, whole) ?? null,
    image: hasImage ? addressValue(context, {}, spanOf(element), true) : null,
    likeCount: like.length,
    wholeRecord: record !== element && fits ? record.id : null,
    caption: isElement && isShort ? captionOf(page, element) : null,
    within,
  }
}
