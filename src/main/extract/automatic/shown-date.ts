import { DAY_MS } from '../../../shared/duration'
import { oneLine } from '../../page/text'
import type { DateContext } from '../dates/read-date'
import { type DateValue, dateOfText, type FoundDate } from '../values'
import { type Box, closestBox, contains, isBlock, isBulky } from './outline'
import { nameWords } from './roles'
import type { Survey } from './survey'

/** A date that an element shows, with what speaks for and against its being the day of publication. */
export interface ShownDate extends FoundDate {
  box: Box
  /** The attribute that holds it, if the text does not. */
  attr?: string
  /** The box shows little but the date or a byline. */
  isWhole: boolean
  /** Markup or a word such as "Posted" says that it is a date. */
  isMarked: boolean
  /** How many words stand with it. */
  wordCount: number
}

export const LONGEST_LINE = 130
const DIGIT = /\p{Nd}/u
const YEAR = /(?<!\p{Nd})(?:\p{Nd}{4}|\d\d?([./-])\d\d?\1\d\d)(?!\p{Nd})|(?:令和|平成|民國) ?\d+年|^\d{8,13}$/u
const NAMED_AS_DATE =
  / (?:(?:post|pub|publish|entry|news)?(?:date|time)|dateline|datetime|datum|timestamp|published|posted|created|fecha) /
const POSTED =
  /(?:^|\s)(?:posted|published|written|submitted|veröffentlicht|publi[éc]|pubblicat|postado|geplaatst|gepubliceerd|opublikowan|опубл[иі]кован)|发[布表]|投稿|公開|입력/i
/** Words for the other dates that stand in a byline. */
const OTHER_EVENT =
  /updat|modifi|edited|revised|lastmod|aktualis|geändert|mis à jour|actualiz|atualiz|aggiorn|bijgewerkt|oppdatert|uppdaterad|güncelle|обновл|оновл|更新|수정|join|regist|member since|expire|deadline/i

export const isNamedAsDate = (box: Box | null): boolean =>
  !!box && box.length <= LONGEST_LINE && (box.element.name === 'time' || NAMED_AS_DATE.test(nameWords(box)))

/** A date in a sentence is one that the text speaks of. */
const isMentioned = (box: Box) =>
  !!box.block &&
  !isBlock(box) &&
  box.block.ownLength > LONGEST_LINE &&
  box.offset > box.block.offset + 20 &&
  box.offset + box.length < box.block.offset + box.block.length

/** A cheap test that spares most boxes the date reader. */
export function mayShowDate(box: Box): boolean {
  const { name, attribs, children } = box.element
  if (box.inCode || name === 'code' || name === 'pre' || isMentioned(box)) return false
  if (isBulky(box) && box.ownLength === 0) return false
  if (name === 'time' || attribs.datetime || attribs.itemprop === 'datePublished') return true
  const hasDigit = (node: (typeof children)[number]) =>
    node.type === 'text' && node.data.length < 1000 && DIGIT.test(node.data)
  return box.length > 0 && children.some(hasDigit)
}

/** Text with no element of its own: beside a headline, or on a line to itself. */
function looseLineOf({ element, ownLength }: Box, { start, end }: Survey['scope']): string {
  const breaks = (node: Box['element']['prev']) =>
    !node || (node.type === 'tag' && !['a', 'em', 'i', 'code'].includes(node.name))
  const line = element.children.find(
    (node) =>
      node.type === 'text' &&
      node.start >= start &&
      node.end <= end &&
      node.data.trim().length <= LONGEST_LINE / 2 &&
      YEAR.test(node.data) &&
      (ownLength <= LONGEST_LINE || (breaks(node.prev) && breaks(node.next))),
  )
  return line?.type === 'text' ? oneLine(line.data) : ''
}

/** The words just before a box, back to the last number. */
function labelOf(survey: Survey, { element, parent }: Box): string {
  const text = element.prev?.type === 'text' ? element.prev.data.trim().slice(-30) : ''
  const before = parent?.children.slice(0, 20).findLast((each) => each.element.id < element.id && each.length > 0)
  const label = text || (before && before.length < 25 ? survey.lineOf(before) : '')
  return label.split(DIGIT).at(-1) ?? ''
}

/** Nothing if the box shows no date, or one that is labelled as that of an edit. */
export function dateShownBy(survey: Survey, box: Box, dates: DateContext, headline?: Box): ShownDate | undefined {
  const { attribs, name } = box.element
  const isLine = (each: Box) => each.length <= LONGEST_LINE && !contains(each, headline)
  const text = isLine(box) ? survey.lineOf(box) : looseLineOf(box, survey.scope)
  const label = `${labelOf(survey, box)} ${text.split(DIGIT)[0]}`
  // In hAtom, the class `updated` marks a post's only date.
  const wrapper = box.parent && box.parent.length < box.length + 25 ? nameWords(box.parent) : ''
  const names = `${nameWords(box)}${wrapper}`.replaceAll(' updated ', ' ')
  if (OTHER_EVENT.test(label) ? !POSTED.test(label) : OTHER_EVENT.test(names) && !names.includes('publish'))
    return undefined

  const isNamed = !!attribs.datetime || isNamedAsDate(box) || isNamedAsDate(box.parent)
  const attrs = isNamed || name === 'abbr' ? ['datetime', 'content', 'title'] : []
  // The day, the month and the year often have an element each.
  const line = closestBox(box, ({ parent }) => !parent || parent.length > 40 || !isLine(parent))
  const readings = [
    ...attrs.map((attr) => ({ box, attr, text: attribs[attr] ?? '' })),
    { box, attr: undefined, text },
    ...(line && line !== box ? [{ box: line, attr: undefined, text: survey.lineOf(line) }] : []),
  ].filter((each) => YEAR.test(each.text))
  if (isNamed && text && readings.length === 0) readings.push({ box, attr: undefined, text })

  for (const reading of readings) {
    const date = dateOfText(reading.text, dates)
    const isVague = !!date?.isRelative || !YEAR.test(reading.text)
    if (!date || (isVague && !isNamed)) continue
    const isMarked = isNamed || POSTED.test(label)
    const stretch = text.split(/[|·•—–]| - /).find((part) => YEAR.test(part)) ?? text
    const wordCount = stretch.match(/[\u2e80-\u9fff]{2,3}|\p{L}{3,}/gu)?.length ?? 0
    const isSentence = wordCount > 2 && /\p{L}{4}[.!?]$|[。！]$|\d[.!]$/u.test(text)
    const isAhead = !!date.iso && Date.parse(date.iso) > dates.nowMs + 2 * DAY_MS
    if (!isMarked && (isSentence || isAhead)) return undefined
    return { date, box: reading.box, attr: reading.attr, isWhole: isLine(box), isMarked, isVague, wordCount }
  }
  return undefined
}

export const isAboutToday = ({ iso }: DateValue, { nowMs }: DateContext): boolean =>
  !!iso && Math.abs(Date.parse(iso) - nowMs) < 1.5 * DAY_MS
