import type { Element } from '../../page/nodes'
import { HEADINGS } from '../../page/tags'
import type { DateContext } from '../dates/read-date'
import { type DateValue, dateOfText, type FoundDate } from '../values'
import type { Statement } from './metadata'
import { type Box, closestBox, contains } from './outline'
import { isBanner } from './roles'
import { dateShownBy, isAboutToday, isNamedAsDate, LONGEST_LINE, mayShowDate, type ShownDate } from './shown-date'
import type { Surroundings } from './surroundings'
import type { Survey } from './survey'

export interface Published extends FoundDate {
  /** The meta element that states it. */
  meta?: Element
}

const PUBLISHED_METAS = `article:published_time og:article:published_time og:published_time article:published
  article.published dc.date.issued dcterms.issued citation_publication_date parsely-pub-date sailthru.date pubdate
  publishdate publish-date publish_date publication_date published_time`.split(/\s+/)
/** These may as well be the day of the last edit, or a teaser's, so they give way to a date that the page shows. */
const LOOSE_METAS = [
  'datepublished',
  'dcterms.created',
  'dc.date.created',
  'datecreated',
  'dc.date',
  'dcterms.date',
  'date',
]
const IN_ADDRESS = /(?<![\da-z])((?:19|20)\d\d)(?:([/_-])(\d\d?)\2(\d\d?)|(\d\d)(\d\d))(?![\da-z])/i
const BYLINE_ZONE = 150
const NEAR = 600
const MOST_READ = 30

export const dayOf = ({ iso, printed }: DateValue): string => iso?.slice(0, 10) ?? printed

function firstStated(statements: Statement[], dates: DateContext): Published | undefined {
  for (const { text, element } of statements.slice(0, 10)) {
    const date = /\d{4}/.test(text) ? dateOfText(text, dates) : null
    // A missing date is often written as the start of the computer's calendar.
    const isBlank = /^(?:1970-01-01|1969-12-31)/.test(date?.iso ?? '')
    if (date && !date.isRelative && !isBlank) return { date, isVague: false, meta: element }
  }
  return undefined
}

/** The date that the page shows as the article's own. */
export function shownDate(around: Surroundings, dates: DateContext): ShownDate | undefined {
  const { survey, headline } = around
  const isNear = (box: Box) => around.remotenessOf(box) <= NEAR
  const isApart = (box: Box) => !contains(box, headline)

  function isOfAnotherStory(box: Box): boolean {
    const isCard = (each: Box) => each.length <= box.length + 400 && around.isTeaser(each)
    return !!closestBox(
      box,
      (each) =>
        (around.remotenessOf(box) > BYLINE_ZONE || ['li', 'article'].includes(each.element.name)) && isCard(each),
    )
  }

  function isMasthead({ box, date }: ShownDate): boolean {
    if (headline && around.distanceTo(box) >= 0) return false
    const shared = closestBox(box, (each) => !isApart(each))
    const isPageWide = !shared?.parent || shared.element.name === 'body'
    const inBanner = !!closestBox(box, (each) => isApart(each) && isBanner(each))
    // Any two of the three make it the day on which the page was printed.
    return Number(isPageWide && !!headline) + Number(inBanner) + Number(isAboutToday(date, dates)) >= 2
  }

  function read(box: Box): ShownDate | undefined {
    const shown = isOfAnotherStory(box) ? undefined : dateShownBy(survey, box, dates, headline)
    return shown && !isMasthead(shown) ? shown : undefined
  }

  const isByline = ({ box, isMarked, wordCount }: ShownDate) =>
    isMarked ||
    wordCount <= 2 ||
    (wordCount <= 8 && around.remotenessOf(box) < BYLINE_ZONE && !HEADINGS.has(box.element.name))
  const doubtOf = ({ box, isMarked, isVague }: ShownDate) =>
    around.remotenessOf(box) + (isMarked ? 0 : 150) + (isVague ? 300 : 0)
  const isUnderHeadline = (box: Box) => !!headline && around.distanceTo(box) >= 0 && around.distanceTo(box) < 30
  const isInHeadline = (box: Box) =>
    !!headline && contains(headline, box) && (box === headline || !(isNamedAsDate(box) || box.element.name === 'small'))

  const candidates = survey.boxes
    .filter((box) => mayShowDate(box) && !isInHeadline(box) && (!around.isForeign(box) || isUnderHeadline(box)))
    .sort((a, b) => around.remotenessOf(a) - around.remotenessOf(b))
  let near: ShownDate | undefined
  for (const box of candidates.filter(isNear).slice(0, MOST_READ)) {
    if (near && around.remotenessOf(box) >= doubtOf(near)) break
    const shown = read(box)
    if (shown && isByline(shown) && (!near || doubtOf(shown) < doubtOf(near))) near = shown
  }
  if (near) return near

  // Far from the headline, as under the text, a date counts only if it is marked as one and has no rival.
  const isInTrim = (box: Box) =>
    closestBox(box, (each) => each.length < 300 && each.element.name !== 'footer' && around.roleOf(each) === 'trim')
  const rest = candidates.filter((box) => !isNear(box) && box.length <= LONGEST_LINE)
  const far = (rest.length > MOST_READ ? rest.filter((box) => isNamedAsDate(box) || isInTrim(box)) : rest)
    .slice(0, MOST_READ)
    .flatMap((box) => read(box) ?? [])
    .filter(({ box, isMarked, isVague }) => !isVague && (isMarked || isInTrim(box)))
  return new Set(far.map(({ date }) => dayOf(date))).size === 1 ? far[0] : undefined
}

/** The date that the page itself gives. `shown` is asked only if its metadata leaves doubt. */
export function findPublished(
  survey: Survey,
  shown: () => ShownDate | undefined,
  dates: DateContext,
): Published | undefined {
  const { meta, article } = survey.metadata
  const stated = firstStated([...article('datePublished'), ...meta(...PUBLISHED_METAS)], dates)
  if (stated?.date.iso) return stated
  const [seen, loose] = [shown(), firstStated([...article('dateCreated'), ...meta(...LOOSE_METAS)], dates)]
  // Of the two, the meta element is the likelier to have the time of day.
  if (seen && loose && !seen.attr && dayOf(seen.date) === dayOf(loose.date)) return loose
  const found = [seen, loose, stated]
  return found.find((each) => each?.date.iso && !each.isVague) ?? found.find(Boolean)
}

export function dateInAddress(url: string, dates: DateContext): DateValue | null {
  const [, year, , ...rest] = IN_ADDRESS.exec(URL.parse(url)?.pathname ?? '') ?? []
  const monthAndDay = rest.filter(Boolean).map((part) => part.padStart(2, '0'))
  return year && url.startsWith('http') ? dateOfText([year, ...monthAndDay].join('-'), dates) : null
}

/** The page's own date, else its listing entry's, else its address's. A full date beats one that needs a guess. */
export function bestDate(
  own: Published | undefined,
  listed: FoundDate | undefined,
  inAddress: DateValue | null,
): DateValue | null {
  const borrowed = (date: DateValue) => ({ ...date, isBorrowed: true })
  const found = [
    own,
    listed && { ...listed, date: borrowed(listed.date) },
    inAddress && { date: borrowed(inAddress), isVague: false },
  ]
  // "Two hours ago" says more than a bare day.
  const isSound = (each: Published | null | undefined) => each?.date.iso && (!each.isVague || each.date.isRelative)
  return (found.find(isSound) ?? found.find((each) => each?.date.iso) ?? own)?.date ?? null
}
