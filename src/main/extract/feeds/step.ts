import { withoutAnchor } from '../../../shared/address'
import { groupBy } from '../../../shared/group-by'
import { compileRegex } from '../../../shared/regex'
import type { KeyPath, StepObject } from '../../../shared/source/types'
import { addressKey, anchorOf, decoded, isSiteRoot } from '../address'
import { type RuleContext, readFields } from '../fields'
import type { Dropped, Link } from '../links'
import { nextPage } from '../next-page'
import { NO_VALUES } from '../reading'
import type { Target, TargetOptions } from '../target'
import { readingOfEntry, targetOf, withoutFieldsOff } from './messages'
import { feedOrThrow } from './read'
import { type Stated, statedIn } from './stated'

/** What a `feed` step finds besides links. */
export interface FeedFindings {
  /** Set on a sitemap: the sitemaps that it names, the newest first. */
  sitemaps?: Link[]
  /** The entries that have no page of their own, taken as they are. */
  messages?: Target
}

type Options = Pick<TargetOptions, 'structure' | 'settings' | 'entry'>

const HEADLINE_LENGTH = 300

const newestFirst = (a: Stated, b: Stated) => (b.fed.dateMs ?? 0) - (a.fed.dateMs ?? 0)

/** Whether entries with one link are one story, as a repost is, rather than several that point at one page. */
function areOneStory([first, ...others]: Stated[]): boolean {
  const dayOf = (stated?: Stated) => stated?.core.published?.iso?.slice(0, 10)
  return others.every(
    (other) =>
      anchorOf(other.entry.link ?? '') === anchorOf(first?.entry.link ?? '') &&
      other.entry.title === first?.entry.title &&
      other.fed.enclosure?.url === first?.fed.enclosure?.url &&
      dayOf(other) === dayOf(first) &&
      other.fed.spare?.content?.text === first?.fed.spare?.content?.text,
  )
}

function linkOf(context: RuleContext, stated: Stated, step: StepObject, path: KeyPath, { structure }: Options): Link {
  const rules = step.entry ?? {}
  const { core, fields, misses } = step.entry
    ? readFields(context, rules, stated.entry.span, [...path, 'entry'])
    : NO_VALUES
  const fed = { ...stated.fed, spare: withoutFieldsOff(stated.fed.spare ?? {}, rules, structure) }
  const values = { ...withoutFieldsOff(stated.core, rules, structure), ...core }
  return {
    url: withoutAnchor(stated.entry.link ?? ''),
    headline: (values.title ?? stated.core.title)?.text.slice(0, HEADLINE_LENGTH) ?? '',
    entry: { core: values, fields, misses, fed },
  }
}

/** The pages that a feed's entries or a sitemap's addresses lead to. */
export function followFeed(
  context: RuleContext,
  step: StepObject,
  path: KeyPath,
  options: Options,
): { links: Link[]; dropped: Dropped[]; next: string | null } & FeedFindings {
  const { page } = context
  const { ignoreParams } = options.settings
  const feed = feedOrThrow(page)
  const isSitemap = feed.kind === 'sitemap'
  const dropped: Dropped[] = []
  const pattern = step.links === undefined ? undefined : compileRegex(step.links)
  const all = statedIn(context, feed)
  const wanted = (isSitemap ? all.sort(newestFirst) : all).filter(({ entry: { link = '' } }) => {
    const isWanted = !pattern || pattern.test(link) || pattern.test(decoded(link))
    if (!isWanted) dropped.push({ reason: 'not matched by “links”', example: link })
    return isWanted
  })

  const ownKey = addressKey(page.url, ignoreParams)
  const [followed, pageless]: [Stated[], Stated[]] = [[], []]
  for (const [key, group] of groupBy(wanted, ({ entry }) => entry.link && addressKey(entry.link, ignoreParams))) {
    const [first, ...repeats] = group
    const link = first?.entry.link
    const hasPage = first && link && key !== ownKey && !isSiteRoot(link)
    if (hasPage && (isSitemap || areOneStory(group))) {
      followed.push(first)
      for (const _ of repeats) dropped.push({ reason: 'a repeat', example: link })
    } else if (isSitemap) dropped.push({ reason: link ? 'the front page' : 'no link in it', example: link ?? '' })
    else for (const each of group) pageless.push(each)
  }

  const links = followed.map((stated) => linkOf(context, stated, step, path, options))
  const children = statedIn(context, feed, feed.sitemaps ?? []).filter(({ entry }) => entry.link)
  const sitemaps = children.sort(newestFirst).map(({ entry, fed }) => ({
    url: entry.link ?? '',
    headline: '',
    entry: { ...NO_VALUES, fed },
  }))
  const entryRules = { rules: step.entry ?? {}, path: [...path, 'entry'] }
  const readings = pageless.map((stated) => readingOfEntry(context, stated, entryRules, options))
  const taken = [...children, ...followed, ...pageless]
  context.observer?.(path, {
    spans: taken.map(({ entry }) => entry.span),
    value: taken.map(({ entry }) => entry.link ?? entry.title ?? ''),
  })
  return {
    links,
    dropped,
    next: nextPage(context, step, path, all.length === 0) ?? feed.next ?? null,
    sitemaps: isSitemap ? sitemaps : undefined,
    messages: readings.length > 0 ? targetOf(readings) : undefined,
  }
}
