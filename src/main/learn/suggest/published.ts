import type { Rule } from '../../../shared/source/types'
import { dateInAddress } from '../../extract/automatic/published'
import type { DateValue } from '../../extract/values'
import { type Element, parentElement } from '../../page/nodes'
import { UNREAD } from '../../page/tags'
import { shareOf } from '../records/counts'
import { selectorsFor } from '../templates/selector'
import { hasOwnDate, type Sample } from './samples'
import type { Choice, Trial } from './trial'

type Dates = (DateValue | null | undefined)[]

const DAY_MS = 86_400_000
const LONGEST_LINE = 130
const MOST_ELEMENTS = 12
const MOST_SELECTORS_OF_ELEMENT = 10
const MOST_ENTRY_RULES = 10
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)|\d[./-]\d\d?[./-]\d\d/
const EDITED = /modif|updat|edit/i

const msOf = (date: DateValue | null | undefined) => Date.parse(date?.iso ?? '')
const isFirm = (date: DateValue | null | undefined) =>
  !!date?.iso && !date.isRelative && /\d{4}|\d\D\d+\D\d/.test(date.printed)
const hasTime = (date: DateValue | null | undefined) => !!date?.iso && !date.iso.includes('T00:00:00')
const readingsOf = (date: DateValue) => [date.iso, ...Object.values(date.choices ?? {})].flatMap((iso) => iso ?? [])
/** Within a day, as one may be in UTC and the other local. */
const isSameDay = (a: DateValue, b: DateValue) =>
  readingsOf(a).some((one) =>
    readingsOf(b).some((other) => Math.abs(Date.parse(one) - Date.parse(other)) < 1.5 * DAY_MS),
  )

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
  const isDated = (text: string) => text.trim().length <= LONGEST_LINE && YEAR.test(text)
  return name === 'time' || children.some((node) => node.type === 'text' && isDated(node.data))
}

/** The rule that reads the entries' dates, with what it gives for the samples. */
function entryRule(trial: Trial): { rule: Rule; dates: Dates; share: number } | undefined {
  const listed = [...trial.links.values()].map(({ entry }) => entry?.listed?.date)
  const isLeaf = (element: Element) => mayHoldDate(element) || /date|time/i.test(element.attribs.class ?? '')
  const options = trial
    .entrySelectors(isLeaf)
    .filter((css) => !EDITED.test(css))
    .slice(0, MOST_ENTRY_RULES)
    .flatMap((css) => {
      const rule = /^(?:li|dd|dt|p|div|tr)$/.test(css) ? { css, remove: 'a' } : css
      const links = trial.follow({ published: rule })
      const all = [...links.values()].map(({ entry }) => entry?.core.published)
      const isSound = (agreement(all, listed) ?? orderliness(all)) >= 0.8
      const dates = trial.samples.map(({ lead }) => links.get(lead.key)?.entry?.core.published)
      return isSound ? { rule, dates, share: shareOf(all, Boolean) } : []
    })
  return options.sort((a, b) => b.share - a.share)[0]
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

/**
 * The article, its entry and its address are three witnesses of its day. The article's own word stands unless the
 * others are against it, as they are where a page shows the day of its last edit or of the site's last build.
 */
export function publishedChoice(trial: Trial): Choice {
  const { samples, links, settings } = trial
  const entry = entryRule(trial)
  const own = samples.map((sample) => (hasOwnDate(sample) ? sample.automatic.date : null))
  const listed = samples.map(({ lead }, at) => entry?.dates[at] ?? links.get(lead.key)?.entry?.listed?.date)
  const firmlyListed = listed.map((date) => (isFirm(date) ? date : null))
  const inAddress = samples.map(({ page }) => dateInAddress(page.url, { nowMs: settings.nowMs }))

  const [byEntry, byAddress] = [agreement(own, firmlyListed), agreement(own, inAddress)]
  const isStamp = samples.length >= 3 && own.every((date) => date && date.printed === own[0]?.printed)
  const isOverruled =
    (byAddress ?? 0) < 0.7 &&
    (byEntry === null
      ? isStamp && (byAddress !== null || hasTime(own[0]) || (agreement(own, listed) ?? 1) < 0.7)
      : byEntry < 0.7 && orderliness(firmlyListed) >= orderliness(own))
  const believed = samples.map((_, at) => (isOverruled ? null : own[at]) ?? firmlyListed[at] ?? inAddress[at])

  const isRight = (dates: Dates) => (agreement(dates, believed) ?? 0) >= 0.85
  const isAsExact = (dates: Dates) =>
    dates.every(
      (date, at) => isOverruled || !own[at] || !hasTime(own[at]) || Math.abs(msOf(date) - msOf(own[at])) < 60_000,
    )
  const isPlausible = (dates: Dates) => samples.length >= 3 && dates.every(isFirm) && orderliness(dates) >= 0.8
  const rule = articleRule(trial, believed.some(Boolean) ? (dates) => isRight(dates) && isAsExact(dates) : isPlausible)
  if (rule) return { own: rule }
  if (!isOverruled && own.every(Boolean)) return {}
  const isFromEntry = entry && (isOverruled || (entry.share >= 0.9 && shareOf(own, Boolean) < 0.5))
  if (isFromEntry && (entry.dates.some(isFirm) || !inAddress.every(Boolean))) return { entry: entry.rule }
  return isOverruled && isStamp ? { own: false } : {}
}
