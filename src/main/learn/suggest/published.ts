import { shareOf } from '../../../shared/counts'
import { DAY_MS } from '../../../shared/duration'
import type { DateOrder, Rule } from '../../../shared/source/types'
import { dateInAddress } from '../../extract/automatic/published'
import { yearInAddress } from '../../extract/automatic/year'
import { ORDERS } from '../../extract/dates/order'
import type { DateValue } from '../../extract/values'
import { closest, type Element, parentElement } from '../../page/nodes'
import { holds } from '../../page/span'
import { UNREAD } from '../../page/tags'
import { selectorsFor } from '../rules/selector'
import { hasOwnDate, type Sample } from './samples'
import type { Choice, Trial } from './trial'

type Dates = (DateValue | null | undefined)[]

/** A rule for the entries' dates: what it gives for the samples, and the share of all entries that it reads. */
interface EntryRule {
  rule: Rule
  dates: Dates
  share: number
}

const LONGEST_LINE = 130
const MOST_ELEMENTS = 12
const MOST_SELECTORS_OF_ELEMENT = 10
const MOST_ENTRY_RULES = 10
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d/
const DAY_AND_MONTH =
  /^(?:\p{L}+,? )?(?:\d\d?\S{0,2} (?:de )?\p{L}{3,}\.?|\p{L}{3,}\.? \d\d?\p{L}{0,2})$|^\d\d?月\d\d?日$/u
const MONTH_IN_ADDRESS = /\/((?:19|20)\d\d)[/-](\d\d?)[/-]/
const DATE_OF_LINK: Rule = { css: 'a', attr: 'href', regex: '\\d{4}[/-]?\\d\\d?[/-]?\\d\\d?' }
const EDITED = /modif|updat|edit/i

const msOf = (date: DateValue | null | undefined) => Date.parse(date?.iso ?? '')
const isFirm = (date: DateValue | null | undefined) =>
  !!date?.iso && !date.isRelative && /\d{4}|\d\D\d+\D\d/.test(date.printed)
const lacksYear = (date: DateValue | null | undefined) => !!date?.iso && !date.isRelative && !isFirm(date)
/** A rule reads a date with no year as the latest such day, which an address may show to be wrong. */
const isInOtherYear = (date: DateValue | null | undefined, url: string) =>
  lacksYear(date) && !date?.iso?.startsWith(String(yearInAddress(url) ?? ''))
const hasTime = (date: DateValue | null | undefined) => !!date?.iso && !date.iso.includes('T00:00:00')
const readingsOf = (date: DateValue) => [date.iso, ...Object.values(date.choices ?? {})].flatMap((iso) => iso ?? [])
/** Within a day, as one may be in UTC and the other local. */
const isSameDay = (a: DateValue, b: DateValue) =>
  readingsOf(a).some((one) =>
    readingsOf(b).some((other) => Math.abs(Date.parse(one) - Date.parse(other)) < 1.5 * DAY_MS),
  )

const isConstant = (dates: Dates) =>
  dates.length >= 3 && dates.every((date) => date && date.printed === dates[0]?.printed)

/** Of the samples that have both, the share on which they agree; null if none has both. */
function agreement(these: Dates, those: Dates): number | null {
  const pairs = these.flatMap((one, at) => {
    const other = those[at]
    return one && other ? [isSameDay(one, other)] : []
  })
  return pairs.length > 0 ? shareOf(pairs, Boolean) : null
}

/** How far dates run one way in the order of their list, from 0.5 to 1. Dates that are all the same give 0. */
function orderliness(dates: Dates): number {
  const times = dates.map(msOf).filter((ms) => !Number.isNaN(ms))
  const steps = times.slice(1).flatMap((ms, at) => (ms === times[at] ? [] : [ms < (times[at] ?? 0)]))
  const falling = shareOf(steps, Boolean)
  return steps.length === 0 ? 0 : Math.max(falling, 1 - falling)
}

function mayHoldDate({ name, attribs, children }: Element): boolean {
  if (name === 'meta')
    return (
      YEAR.test(attribs.content ?? '') && /date|time/i.test(attribs.property ?? attribs.name ?? attribs.itemprop ?? '')
    )
  if (UNREAD.has(name)) return false
  const isDated = (text: string) =>
    text.trim().length <= LONGEST_LINE && (YEAR.test(text) || DAY_AND_MONTH.test(text.trim()))
  return name === 'time' || children.some((node) => node.type === 'text' && isDated(node.data))
}

function entryRule(trial: Trial): EntryRule | undefined {
  const listed = [...trial.links.values()].map(({ entry }) => entry?.listed?.date)
  const isLeaf = (element: Element) => mayHoldDate(element) || /date|time/i.test(element.attribs.class ?? '')
  const selectors = trial.entrySelectors(isLeaf).filter((css) => !EDITED.test(css))
  let best: EntryRule | undefined
  for (const css of selectors.slice(0, MOST_ENTRY_RULES)) {
    // A headline may name a day too.
    const rule = /^(?:li|dd|dt|p|div|tr)$/.test(css) ? { css, remove: 'a' } : css
    const links = trial.follow({ published: rule })
    const all = [...links.values()].map(({ entry }) => entry?.core.published)
    const share = shareOf(all, Boolean)
    const losesYear = [...links.values()].some(
      ({ url }, at) => isInOtherYear(all[at], url) || (lacksYear(all[at]) && isFirm(listed[at])),
    )
    if (losesYear) continue
    if (share <= (best?.share ?? 0) || (agreement(all, listed) ?? orderliness(all)) < 0.8) continue
    best = { rule, share, dates: trial.samples.map(({ lead }) => links.get(lead.key)?.entry?.core.published) }
    if (share >= shareOf(listed, Boolean) && share >= 0.9) break
  }
  return best
}

function rulesOn({ page, parts }: Sample): Rule[] {
  const { element: found, attr } = parts.published ?? {}
  const anchor = (parts.title?.name === 'meta' ? undefined : parts.title) ?? parts.body?.element
  const distanceOf = (element: Element) => (element.name === 'meta' ? 0 : Math.abs(element.id - (anchor?.id ?? 0)))
  const others = page.tree.elements
    .filter(mayHoldDate)
    .sort((a, b) => distanceOf(a) - distanceOf(b))
    .slice(0, MOST_ELEMENTS)
  const elements = [
    ...new Set([...(found ? [found] : []), ...others, ...others.flatMap((each) => parentElement(each) ?? [])]),
  ]
  return elements.flatMap((element) => {
    const name = element === found ? attr : ['content', 'title'].find((each) => YEAR.test(element.attribs[each] ?? ''))
    const isImplied = !name || name === 'datetime' || element.name === 'meta'
    return selectorsFor(element)
      .filter((css) => element === found || !EDITED.test(css))
      .slice(0, MOST_SELECTORS_OF_ELEMENT)
      .map((css) => (isImplied ? css : { css, attr: name }))
  })
}

/** The first rule that gives a date on every sample, and dates that pass a test. */
function articleRule(trial: Trial, passes: (dates: Dates) => boolean): Rule | undefined {
  const rules = new Map(
    trial.samples.slice(0, 2).flatMap((sample) => rulesOn(sample).map((rule) => [JSON.stringify(rule), rule])),
  )
  return [...rules.values()].find((rule) => {
    const dates = trial.values('published', rule)
    return dates.every(Boolean) && passes(dates)
  })
}

/** Of the samples whose address has a year and a month, the share whose date is in it or next to it. */
function agreementWithMonths(samples: Sample[], dates: Dates): number | null {
  const pairs = samples.flatMap(({ page }, at) => {
    const [, year, month] = MONTH_IN_ADDRESS.exec(new URL(page.url).pathname) ?? []
    const gapMs = Math.abs(Date.UTC(Number(year), Number(month) - 1, 15) - msOf(dates[at]))
    return Number.isNaN(gapMs) ? [] : [gapMs < 45 * DAY_MS]
  })
  return pairs.length > 0 ? shareOf(pairs, Boolean) : null
}

const listedDates = ({ samples, links }: Trial) => samples.map(({ lead }) => links.get(lead.key)?.entry?.listed?.date)
const addressDates = ({ samples, settings }: Trial) => samples.map(({ page }) => dateInAddress(page.url, settings))

/** Whether the other witnesses are against the articles, as where a page shows the day of its last edit or build. */
function isOverruled(trial: Trial, own: Dates, listed: Dates): boolean {
  const firmlyListed = listed.map((date) => (isFirm(date) ? date : null))
  const [byEntry, byAddress] = [agreement(own, firmlyListed), agreement(own, addressDates(trial))]
  if ((byAddress ?? 0) >= 0.7 || (byEntry ?? 0) >= 0.7) return false
  if ((agreementWithMonths(trial.samples, own) ?? 1) < 0.5 && (byEntry !== null || isConstant(own))) return true
  if (byEntry === null) return isConstant(own) && (byAddress !== null || (agreement(own, listed) ?? 1) < 0.7)
  // The list's order shows which of the two it was sorted by. Days of edits come in batches.
  const dayCountOf = (dates: Dates) => new Set(dates.flatMap((date) => date?.iso?.slice(0, 10) ?? [])).size
  const isCredible = own.every(Boolean) && dayCountOf(own) >= dayCountOf(firmlyListed) * 0.8
  return !isCredible || orderliness(firmlyListed) > orderliness(own)
}

/** Whether the date stands outside the box of the headline and the text, or in a column of its own after both. */
function showsDateApart({ parts: { title, body, published } }: Sample): boolean {
  if (!title || !body || !published || [title, published.element].some(({ name }) => name === 'meta')) return false
  const { element: date } = published
  const article = closest(body.element, (element) => holds(element, title))
  if (article && !holds(article, date)) return true
  return article?.name !== 'article' && date.start >= body.element.end && date.parent !== article
}

/** The article, its entry and its address are three witnesses of its day. The article is heard first. */
export function publishedChoice(trial: Trial): Choice {
  const { samples } = trial

  const [seen, inAddress] = [listedDates(trial), addressDates(trial)]
  const said = samples.map((sample, at) => {
    const { date } = sample.automatic
    return hasOwnDate(sample) && !(lacksYear(date) && isFirm(seen[at])) ? date : null
  })
  const isBorneOut = said.every(Boolean) && (agreement(said, seen) === 1 || agreement(said, inAddress) === 1)
  const entry = isBorneOut ? undefined : entryRule(trial)
  const listed = seen.map((date, at) => entry?.dates[at] ?? date)
  const isWrong = isOverruled(trial, said, listed)
  const own = isWrong ? [] : said
  const believed = samples.map((_, at) => own[at] ?? (isFirm(listed[at]) ? listed[at] : inAddress[at]))

  const isAsExact = (date: DateValue | null | undefined, at: number) => {
    const known = own[at]
    if (lacksYear(date) && isFirm(believed[at])) return false
    if (!known || !isFirm(known)) return true
    if (!isFirm(date) || (date?.choices && !known.choices)) return false
    return !hasTime(known) || Math.abs(msOf(date) - msOf(known)) < 60_000
  }
  const isRight = (dates: Dates) => (agreement(dates, believed) ?? 0) >= 0.85 && dates.every(isAsExact)
  const isPlausible = (dates: Dates) =>
    samples.length >= 3 &&
    samples.every(
      ({ page }, at) => isFirm(dates[at]) || (lacksYear(dates[at]) && !isInOtherYear(dates[at], page.url)),
    ) &&
    orderliness(dates) >= 0.8 &&
    (agreementWithMonths(samples, dates) ?? 1) > 0.8
  const isUnwitnessed = !believed.some(Boolean) || (isConstant(own) && ![...listed, ...inAddress].some(Boolean))
  const other = isUnwitnessed && articleRule(trial, isPlausible)
  if (other) return { own: other }
  // Today's articles may share a day, but not a second: that is the time at which the pages were made.
  const isClock = isConstant(own) && hasTime(own[0]) && Math.abs(msOf(own[0]) - trial.settings.nowMs) < DAY_MS
  if (isUnwitnessed && (isClock || (isConstant(own) && samples.every(showsDateApart)))) return { own: false }
  const rule = articleRule(trial, isRight)
  if (rule) return { own: rule }

  if (!isWrong && own.every(Boolean)) return {}
  const isFromEntry = entry && (isWrong || (entry.share >= 0.9 && shareOf(own, Boolean) < 0.5))
  if (isFromEntry && (entry.dates.some(isFirm) || !inAddress.every(Boolean))) return { entry: entry.rule }
  if (isWrong && inAddress.every(Boolean)) return { entry: DATE_OF_LINK }
  return isWrong && isConstant(said) ? { own: false } : {}
}

/** The order under which dates in numbers alone fall on the days that the addresses or the other dates give. */
export function witnessedOrder(trial: Trial, dates: DateValue[]): DateOrder | undefined {
  const sure = [...addressDates(trial), ...listedDates(trial), ...trial.samples.map(({ automatic }) => automatic.date)]
  const days = new Set(sure.flatMap((date) => (date?.iso && !date.choices ? date.iso.slice(0, 10) : [])))
  const fitting = ORDERS.filter((order) => dates.some(({ choices }) => days.has(choices?.[order]?.slice(0, 10) ?? '')))
  return fitting.length === 1 ? fitting[0] : undefined
}
