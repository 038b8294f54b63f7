import type { DateOrder, ReplaceTable, RuleObject } from '../../shared/source/types'
import { piecesOfMarkup } from '../page/fragment'
import { imageAddress } from '../page/images'
import type { Element } from '../page/nodes'
import type { Page } from '../page/page'
import { decodeText } from '../page/parse'
import { elementsIn, holds, type Piece, type Span, spanOf } from '../page/span'
import { oneLine } from '../page/text'
import { markupIn } from './carried-markup'
import { type Content, contentOf, markupOfText } from './content'
import { type DateContext, readDate } from './dates/read-date'
import { keptPieces, ownElements, plainValue } from './find'
import { hrefOf, mainLink } from './main-link'
import { replaceAll } from './replace'

/** What turning spans into values needs to know. */
export interface ValueContext {
  page: Page
  /** The structure's table. */
  replace: ReplaceTable
  dates: DateContext
}

export interface DateValue {
  /** Null while it is not known which number is the day. */
  iso: string | null
  printed: string
  isRelative: boolean
  lacksZone: boolean
  /** It is the listing's or the address's, not the page's own. */
  isBorrowed?: boolean
  /** It is that of the last change, in a feed that gives no other. */
  isOfEdit?: boolean
  provenOrder?: DateOrder
  choices?: Partial<Record<DateOrder, string>>
}

/** A date that no rule pointed at. */
export interface FoundDate {
  date: DateValue
  /** It has no year, or depends on today. */
  isVague: boolean
}

const tableOf = (context: ValueContext, rule: RuleObject) => [...(rule.replace ?? []), ...context.replace]

export function replaced(text: string, table: ReplaceTable): string | null {
  return (table.length > 0 && text ? oneLine(replaceAll(text, table)) : text) || null
}

export function textValue(context: ValueContext, rule: RuleObject, span: Span): string | null {
  return replaced(plainValue(context.page, rule, span), tableOf(context, rule))
}

export function dateOfText(printed: string, dates: DateContext): DateValue | null {
  const result = readDate(printed, dates)
  if (result.ok) {
    const { iso, isRelative, lacksZone, provenOrder, choices } = result
    return { iso, printed, isRelative, lacksZone, provenOrder, choices }
  }
  if (result.reason === 'not-a-date') return null
  return { iso: null, printed, isRelative: false, lacksZone: false, choices: result.choices }
}

/** The stamp that a `<time>` keeps for machines is more exact than the words that it shows. */
export function dateValue(context: ValueContext, rule: RuleObject, span: Span): DateValue | null {
  const dates = { ...context.dates, format: rule.format }
  const stampOf = ({ attribs }: Element) =>
    attribs.datetime && !rule.format ? dateOfText(attribs.datetime, dates) : null
  const own = span.literal === undefined && span.element && stampOf(span.element)
  if (own) return own
  const text = textValue(context, rule, span)
  const shown = text ? dateOfText(text, dates) : null
  const time = elementsIn(context.page, span).find(({ name }) => name === 'time')
  const inner = time && stampOf(time)
  if (!inner) return shown
  // The words may also hold another date, as in "5 March, updated <time>".
  const isSameDate = !shown || shown.isRelative || plainValue(context.page, {}, spanOf(time)) === text
  return isSameDate || shown.iso?.slice(0, 10) === inner.iso?.slice(0, 10) ? inner : shown
}

function writtenAddress(page: Page, rule: RuleObject, span: Span, isImage: boolean): string | null | undefined {
  if (span.literal !== undefined) return typeof span.datum?.value === 'boolean' ? null : span.literal
  const image = isImage && [...ownElements(span), ...elementsIn(page, span)].find(({ name }) => name === 'img')
  if (image) return imageAddress(page, image)
  const link = mainLink(page, span)
  if (link) return hrefOf(link)
  const text = plainValue(page, rule, span)
  // Any word would resolve as a relative address, so an element's text must look like one.
  return (span.element ? /^(https?:)?\/\S+$/i : /^\S+$/).test(text) || rule.replace ? text : null
}

export function addressValue(context: ValueContext, rule: RuleObject, span: Span, isImage = false): string | null {
  const written = writtenAddress(context.page, rule, span, isImage)?.trim()
  const edited = written && replaceAll(written, tableOf(context, rule))
  return edited ? context.page.webAddress(edited) : null
}

/** The HTML of a value that is no part of the page's own markup; null for one that is. */
function foreignMarkup(page: Page, rule: RuleObject, span: Span): string | null {
  const hasMarkup = page.kind === 'html' || page.kind === 'xml'
  const { literal = hasMarkup ? undefined : page.source.slice(span.start, span.end), element } = span
  // XML carries HTML escaped, or in CDATA.
  const isCarried = page.kind === 'xml' && element?.children.every(({ type }) => type !== 'tag')
  const carried = isCarried ? keptPieces(page, rule, span).map(rawTextOf).join('') : undefined
  const text = literal ?? carried ?? (element?.name === 'meta' ? plainValue(page, rule, span) : undefined)
  if (text === undefined) return null
  const markup = span.datum || isCarried ? markupIn(text, rule) : null
  if (rule.type === 'html' || markup === 'tags') return text
  return markupOfText(markup === 'entities' ? decodeText(text) : text)
}

const rawTextOf = (piece: Piece): string => ('text' in piece ? piece.text : piece.children.map(rawTextOf).join(''))

export function contentValue(context: ValueContext, rule: RuleObject, spans: Span[]): Content | null {
  const { page } = context
  let last: Span | undefined
  const pieces = spans.flatMap((span): Piece[] => {
    const foreign = foreignMarkup(page, rule, span)
    if (foreign !== null) return piecesOfMarkup(page, foreign)[1]
    if (last && holds(last, span)) return []
    last = span
    const kept = keptPieces(page, rule, span)
    return spans.length > 1 ? [...kept, { text: ' ' }] : kept
  })
  return contentOf(page, pieces, tableOf(context, rule))
}

/** Whether a date was printed without its time. */
export const isBareDay = (iso: string): boolean => iso.includes('T00:00:00')
