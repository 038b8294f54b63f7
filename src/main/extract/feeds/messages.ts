import { ProblemError } from '../../../shared/problem'
import { CORE_FIELDS, type FieldRules, type KeyPath } from '../../../shared/source/types'
import { decoded } from '../address'
import { titleValue } from '../automatic/article'
import { type CoreValues, type RuleContext, readFields } from '../fields'
import { nextPage } from '../next-page'
import { chooseValues, isEmpty, type Reading, readingOf, sharedByMessages } from '../reading'
import type { Target, TargetOptions } from '../target'
import { feedOrThrow } from './read'
import { type Stated, statedIn } from './stated'

const fileNameOf = (url: string) => decoded(new URL(url).pathname.match(/[^/]+/g)?.at(-1) ?? url)

/** Less the fields that the rules turn off. */
export function withoutFieldsOff<Values extends CoreValues>(values: Values, ...rules: FieldRules[]): Values {
  const off = CORE_FIELDS.filter((field) => rules.some((each) => each[field] === false))
  return off.length === 0 ? values : { ...values, ...Object.fromEntries(off.map((field) => [field, undefined])) }
}

/** An entry as an item. A rule beats the feed's own value, which stands where the rule misses. */
export function readingOfEntry(
  context: RuleContext,
  { entry, core, fed }: Stated,
  { rules, path }: { rules: FieldRules; path: KeyPath },
  { settings, entry: outer }: Pick<TargetOptions, 'entry' | 'settings'>,
): Reading {
  const own = readFields(context, rules, entry.span, path)
  const stated = withoutFieldsOff({ ...fed.spare, ...core, link: entry.link }, rules)
  const chosen = chooseValues({ rules, own, entry: sharedByMessages(outer), automatic: {} })
  const values: CoreValues = { ...stated, ...chosen.core }
  if (!entry.content && !chosen.core.content && !chosen.core.summary) values.summary = undefined
  // A post may be only a picture, a recording or a link.
  const shown = fed.enclosure?.url ?? values.image ?? values.link
  if (!values.title && !values.content?.text && shown && rules.title !== false)
    values.title = titleValue(context, fileNameOf(shown)) ?? undefined

  const byRule = CORE_FIELDS.filter((field) => chosen.byRule.includes(field) || (field in core && values[field]))
  const reading = readingOf({ ...chosen, core: values, byRule }, settings, {
    link: null,
    language: settings.language ?? fed.language ?? context.dates.language ?? null,
    surroundings: [values.title?.text, values.content?.text, fed.enclosure?.url].filter(Boolean).join(' '),
  })
  reading.values.enclosure = fed.enclosure ?? null
  return { ...reading, guid: fed.guid ?? null, isAsFed: true }
}

export function targetOf(all: Reading[], next: string | null = null): Target {
  const readings = all.filter((reading) => !isEmpty(reading))
  const emptyCount = all.length - readings.length
  return { readings, missed: null, emptyCount, next, canonical: null, mark: null, isFeed: true }
}

/** Takes a feed as it is. */
export function readFeedTarget(context: RuleContext, options: TargetOptions): Target {
  const { structure, path = [] } = options
  const { page } = context
  const feed = feedOrThrow(page)
  const hasOnlyAddresses = feed.sitemaps ?? (feed.entries.length > 0 && !feed.entries.some(({ title }) => title))
  if (feed.kind === 'sitemap' && hasOnlyAddresses && !structure.title) {
    throw new ProblemError({
      code: 'only-addresses',
      message: `${page.url} is a sitemap, which has addresses and no texts to take as they are.`,
      fix: 'Move “feed: true” from the structure to a step of the path, so that the pages are read.',
      url: page.url,
    })
  }
  const readings = statedIn(context, feed).map((stated) =>
    readingOfEntry(context, stated, { rules: structure, path }, options),
  )
  context.observer?.([...path, 'feed'], {
    spans: feed.entries.map(({ span }) => span),
    value: readings.map(({ values }) => values.title ?? values.text ?? ''),
  })
  return targetOf(readings, nextPage(context, structure, path, readings.length === 0) ?? feed.next ?? null)
}
