import { commonest, shareOf } from '../../../shared/counts'
import { readDate } from '../../extract/dates/read-date'
import { isHeading } from '../../extract/main-link'
import { type Element, parentElement } from '../../page/nodes'
import { isStableName } from '../../page/selectors'
import { PERSON_NAMES, PROFILE_ADDRESS } from './anchors'
import { type Printed, samplesOf } from './cells'
import { classesOf } from './shape'
import { namesOf, PRICE } from './survey'

// Each weight says how well a column suits a role: 0 for not at all, and otherwise comparable between columns.

/** Only whether a text is a date, and in what order dates come, matters here. */
export const SOME_DAY_MS = Date.UTC(2100, 0)
const DATE_SAMPLES = 12
const BARE_CLOCK = /^\d\d?[:h]\d\d(?: ?[ap]m)?$/i
const OTHER_DATES = /join|regist|edit|modif|profile|user/i
const COUNTER = /^(?:[\d.,]+[km]? ?(\p{L}{3,20})|(\p{L}{3,20}):? [\d.,]+[km]?)$/iu
const HANDLE = /^@[\p{L}\p{N}_.@-]+$/u
export const UNNAMED = 'field'

const withParent = (cell: Element) => [cell, parentElement(cell) ?? cell]
const namesAround = (cell: Element) => `${withParent(cell).map(namesOf).join(' ')} ${cell.attribs.rel ?? ''}`
const isProfile = (cell: Element) => withParent(cell).some(({ attribs }) => PROFILE_ADDRESS.test(attribs.href ?? ''))

/** The day on which a member joined stands beside their posts too, but has no hour, repeats, and is in no order. */
export function dateWeight(column: Printed, language: string | undefined): number {
  if (column.meanChars > 80) return 0
  const cells = [...column.cells.values()]
  const texts = column.texts.slice(0, DATE_SAMPLES).map((text, at) => cells[at]?.attribs.datetime ?? text)
  const times = texts.flatMap((text) => {
    if (!/\d/.test(text) || BARE_CLOCK.test(text)) return []
    const date = readDate(text, { nowMs: SOME_DAY_MS, order: 'dmy', language })
    return date.ok ? Date.parse(date.iso) : []
  })
  if (times.length < texts.length * 0.6) return 0
  const steps = times.slice(1).map((time, at) => time - (times[at] ?? time))
  const order = Math.max(
    shareOf(steps, (step) => step >= 0),
    shareOf(steps, (step) => step <= 0),
  )
  const precision =
    1 + shareOf(cells, ({ name }) => name === 'time') + shareOf(texts, (text) => /\d[:h]\d\d/.test(text))
  const isOther = shareOf(samplesOf(column), (cell) => OTHER_DATES.test(namesAround(cell))) > 0.5
  const variety = new Set(times).size / times.length
  return (cells.length * precision * variety * (0.1 + order ** 3) * (isOther ? 0.4 : 1)) / (1 + column.meanChars / 200)
}

export function authorWeight(column: Printed): number {
  const isName = (text: string) => /\p{L}/u.test(text) && !COUNTER.test(text)
  if (column.meanChars > 50 || column.meanChars < 2 || shareOf(column.texts, isName) < 0.7) return 0
  const samples = samplesOf(column)
  const evidence =
    2 * shareOf(samples, isProfile) +
    shareOf(samples, (cell) => PERSON_NAMES.test(namesAround(cell))) +
    shareOf(column.texts, (text) => HANDLE.test(text))
  return evidence > 0.5 ? (evidence * column.cells.size * (column.varies ? 2 : 1)) / (1 + column.meanChars / 100) : 0
}

export function priceWeight(column: Printed): number {
  const isNamed = shareOf(samplesOf(column), (cell) => /price/.test(namesAround(cell))) > 0.5
  const isPrice = (text: string) => PRICE.test(text) || (isNamed && /^\D{0,4}\d[\d\s.,]*\D{0,4}$/.test(text))
  if (column.meanChars > 40 || shareOf(column.texts, isPrice) < 0.6) return 0
  return (column.cells.size * (isNamed ? 2 : 1)) / (1 + column.meanChars / 100)
}

/** For a title that is not a link's own text. */
export function titleWeight(column: Printed, opensRecord: boolean): number {
  const samples = samplesOf(column)
  const isMarked = shareOf(samples, (cell) => isHeading(cell) || /title|headline|subject/.test(namesOf(cell))) > 0.5
  return column.varies ? column.cells.size * (isMarked ? 4 : opensRecord ? 2 : Math.min(column.meanChars / 30, 1)) : 0
}

/** What the page calls a column: the word that it counts, else its class or its parent's, in snake case. */
export function nameOf(column: Printed): string {
  const countedWords = column.texts.map((text) => COUNTER.exec(text)?.slice(1).find(Boolean))
  const usual = commonest(countedWords)
  const counted = shareOf(countedWords, (word) => word === usual) > 0.5 ? usual : undefined
  const cells = samplesOf(column).slice(0, 1).flatMap(withParent)
  const marked = cells.flatMap((cell) => [cell.attribs.itemprop ?? '', ...classesOf(cell)]).find(isStableName)
  const words = (counted ?? marked?.replace(/^.*__/, ''))?.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/\p{L}+/gu)
  return words?.join('_').toLowerCase() ?? UNNAMED
}
