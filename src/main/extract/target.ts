import type { Enclosure } from '../../shared/item'
import type { KeyPath, Structure } from '../../shared/source/types'
import { Page } from '../page/page'
import { holds, type Span, wholePage } from '../page/span'
import { fold, lineOf } from '../page/text'
import { decoded } from './address'
import { type Automatic, automaticArticle, titleValue } from './automatic/article'
import { automaticMessage } from './automatic/message'
import { automaticUnmarked } from './automatic/unmarked'
import { contextOf, type Settings } from './context'
import { digest } from './digest'
import { withFed, withSpares } from './feeds/article'
import { readFeedTarget } from './feeds/messages'
import { type RuleContext, type RuleValues, readFields, splitBy } from './fields'
import { landmarkSpans } from './landmarks'
import type { Link } from './links'
import { nextPage } from './next-page'
import { chooseValues, isEmpty, NO_VALUES, type Reading, readingOf, sharedByMessages } from './reading'

export interface Target {
  readings: Reading[]
  /** The bound or rule that left nothing to read. */
  missed: 'begin' | 'end' | 'items' | null
  /** How many messages had neither title nor text. */
  emptyCount: number
  next: string | null
  /** Only for a page that is one item. */
  canonical: string | null
  mark: Mark | null
  /** Its readings are a feed's entries, of which it may well have none. */
  isFeed?: boolean
}

/** What a page itself says, whatever link led to it. */
export interface Mark {
  digest: string
  title: string | null
}

export interface TargetOptions {
  structure: Structure
  settings: Settings
  entry?: RuleValues
  /** Where the structure stands in the source file, for an observer. */
  path?: KeyPath
  /** Whether to gather `Reading.surroundings` for a whole page; it only serves pages that were read before. */
  isRevisit?: boolean
}

const LONGEST_REFUSAL = 600
const REFERENCE = /\b(?=[\da-f.-]*\d)(?=[\da-f.-]*[a-f])[\da-f][\da-f.-]{5,}\b/gi

export function canonicalOf(page: Page): string | null {
  const link = page.tree.elements.find(({ name, attribs }) => name === 'link' && /^canonical$/i.test(attribs.rel ?? ''))
  return page.webAddress(link?.attribs.href)
}

function boundsOf({ page, observer }: RuleContext, structure: Structure, path: KeyPath): Span | 'begin' | 'end' {
  const { begin, end } = structure
  if (begin === undefined && end === undefined) return wholePage(page)
  const [opened] = landmarkSpans(page, { begin }, wholePage(page), false)
  const [bounded] = landmarkSpans(page, { begin, end }, wholePage(page), false)
  for (const [key, span] of [
    ['begin', bounded ?? opened],
    ['end', bounded],
  ] as const) {
    if (structure[key] !== undefined) observer?.([...path, key], { spans: span ? [span] : [], value: span ?? null })
  }
  return bounded ?? (opened ? 'end' : 'begin')
}

/** Dates on one page share their order, so 25/03 settles 04/03. */
function withSettledDates(readings: Reading[]): Reading[] {
  const order = readings.find(({ date }) => date?.provenOrder)?.date?.provenOrder
  return readings.map((reading) => {
    const iso = order && reading.date?.choices?.[order]
    if (!iso || !reading.date) return reading
    return {
      ...reading,
      date: { ...reading.date, iso, choices: undefined },
      values: { ...reading.values, published: iso },
    }
  })
}

/** A message ends where its first reply begins, so that it takes none of their values. */
function withoutReplies(page: Page, message: Span, next: Span | undefined): Span {
  if (!next || message.literal !== undefined || !holds(message, next)) return message
  const own = { ...message, end: next.start }
  return lineOf(page, own) ? own : message
}

function readMessages(
  context: RuleContext,
  messages: Span[],
  { structure, settings, entry, path = [] }: TargetOptions,
) {
  const { page, dates } = context
  const shared = sharedByMessages(entry)
  return messages.map((whole, at) => {
    const message = withoutReplies(page, whole, messages[at + 1])
    const own = readFields(context, structure, message, path)
    const wantsTitle = structure.title !== false && !own.core.title
    const automatic =
      automaticUnmarked(context, message, wantsTitle) ?? automaticMessage(context, message, own.taken, wantsTitle)
    return readingOf(chooseValues({ rules: structure, own, entry: shared, automatic }), settings, {
      link: structure.link === undefined ? page.url : null,
      language: dates.language ?? null,
      surroundings: lineOf(page, message),
    })
  })
}

function readArticle(
  context: RuleContext,
  scope: Span | null,
  options: TargetOptions,
): { reading: Reading; mark: Mark; isBlank: boolean } {
  const { structure, settings, entry, path = [], isRevisit } = options
  const { page, dates } = context
  const own = readFields(context, structure, scope, path)
  const bounds = scope ?? wholePage(page)
  const ofPage = automaticArticle(context, bounds, { listed: entry?.listed, taken: own.taken, ruled: own.core })
  const unmarked = automaticUnmarked(context, bounds, false)
  const automatic = unmarked ? { ...unmarked, published: () => unmarked.published?.() ?? ofPage.published?.() } : ofPage
  const chosen = chooseValues({ rules: structure, own, entry, automatic: withSpares(automatic, entry?.fed) })
  const reading = readingOf(chosen, settings, {
    link: structure.link === false ? null : page.url,
    language: dates.language ?? null,
    surroundings: isRevisit ? lineOf(page, wholePage(page)) : '',
  })
  // The entry is left out: it differs from link to link even when every link shows the same wall.
  const title = (own.core.title ?? automatic.title?.())?.text
  const content = own.core.content ?? (structure.content === false ? null : automatic.content?.())
  const whole = content ? content.text || content.html : lineOf(page, wholePage(page))
  // A refusal often quotes a reference that is new each time.
  const text = !own.core.content && whole.length < LONGEST_REFUSAL ? whole.replace(REFERENCE, '') : whole
  const date = entry?.core.published && !own.core.published ? undefined : chosen.core.published
  const said = [
    fold(title ?? ''),
    text,
    date?.isRelative || date?.isBorrowed ? null : date?.printed,
    own.fields,
    own.core.id,
  ]
  return {
    reading: withFed(reading, entry?.fed),
    mark: { digest: digest(said), title: title ?? null },
    isBlank: !title && !whole,
  }
}

/** Cuts the items from a target. */
export function readTarget(context: RuleContext, options: TargetOptions): Target {
  const { structure, path = [] } = options
  if (structure.feed) return readFeedTarget(context, options)
  const bounds = boundsOf(context, structure, path)
  const scope = typeof bounds === 'string' ? null : bounds
  const missedBound = typeof bounds === 'string' ? bounds : null

  if (structure.items === undefined) {
    const { reading, mark, isBlank } = readArticle(context, scope, options)
    if (missedBound) reading.misses.unshift({ field: missedBound })
    const readings = isBlank || isEmpty(reading) ? [] : [reading]
    return {
      readings,
      missed: missedBound,
      emptyCount: 1 - readings.length,
      next: nextPage(context, structure, path, readings.length === 0),
      canonical: canonicalOf(context.page),
      mark,
    }
  }
  const messages = scope ? splitBy(context, structure.items, scope, [...path, 'items']) : []
  const readings = withSettledDates(readMessages(context, messages, options).filter((reading) => !isEmpty(reading)))
  const next = nextPage(context, structure, path, messages.length === 0)
  const missed = missedBound ?? (messages.length === 0 ? 'items' : null)
  return { readings, missed, emptyCount: messages.length - readings.length, next, canonical: null, mark: null }
}

/** A PDF or another document is an item made of its listing entry. */
export function readDocument(enclosure: Enclosure, link: Omit<Link, 'url'>, options: TargetOptions): Target {
  const { structure, settings } = options
  const context = contextOf(new Page(enclosure.url, ''), settings, structure)
  const fileName = decoded(new URL(enclosure.url).pathname.split('/').at(-1) ?? '')
  const automatic: Automatic = {
    title: () => titleValue(context, link.headline || fileName || enclosure.url),
    published: () => (structure.published === false ? null : link.entry?.listed?.date),
  }
  const reading = readingOf(chooseValues({ rules: {}, own: NO_VALUES, entry: link.entry, automatic }), settings, {
    link: enclosure.url,
    language: context.dates.language ?? null,
    surroundings: '',
  })
  reading.values.enclosure = { ...enclosure, url: reading.values.link ?? enclosure.url }
  return {
    readings: [withFed(reading, link.entry?.fed)],
    missed: null,
    emptyCount: 0,
    next: null,
    canonical: null,
    mark: null,
  }
}
