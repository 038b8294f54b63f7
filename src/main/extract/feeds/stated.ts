import { DAY_MS, HOUR_MS } from '../../../shared/duration'
import { groupBy } from '../../../shared/group-by'
import { piecesOfMarkup } from '../../page/fragment'
import { imageAddress, isPixel } from '../../page/images'
import { Page } from '../../page/page'
import { oneLine } from '../../page/text'
import { titleValue } from '../automatic/article'
import { type Content, contentOf } from '../content'
import { languageTag } from '../context'
import type { DateContext } from '../dates/types'
import type { CoreValues } from '../fields'
import { type DateValue, dateOfText, replaced, type ValueContext } from '../values'
import type { Fed, Feed, FeedEntry, Markup } from './types'

/** An entry with its values read. */
export interface Stated {
  entry: FeedEntry
  /** What a feed knows better than a page can show. */
  core: CoreValues
  fed: Fed
}

const LONGEST_SUMMARY = 1000
/** So many entries with one date may all have been stamped when the file was written. */
const FEWEST_STAMPED = 4
const FEWEST_STAMPED_IN_SITEMAP = 20

/** Programs write the start of Unix time for a date that they do not have. */
function dateIn(text: string | undefined, dates: DateContext): DateValue | null {
  const date = text ? dateOfText(text, dates) : null
  return date?.iso && Math.abs(Date.parse(date.iso)) < DAY_MS ? null : date
}

/** The minute that nearly all of the dates name. */
function commonMinute(dates: (DateValue | null)[], least: number): string | undefined {
  const minutes = dates.flatMap((date) => date?.iso?.slice(0, 16) ?? [])
  const groups = [...groupBy(minutes, (minute) => minute)]
  return groups.find(([, { length }]) => length >= Math.max(least, 0.8 * dates.length))?.[0]
}

function bodyOf({ replace }: ValueContext, markup: Markup | undefined): { content?: Content; image?: string } {
  if (!markup) return {}
  const [page, pieces] = piecesOfMarkup(new Page(markup.baseUrl, ''), markup.html)
  const picture = page.tree.elements.find((element) => element.name === 'img' && !isPixel(element))
  return {
    content: contentOf(page, pieces, replace) ?? undefined,
    image: (picture && imageAddress(page, picture)) ?? undefined,
  }
}

function textsOf(context: ValueContext, entry: FeedEntry): Pick<Stated, 'core'> & Pick<Fed, 'spare'> {
  const edited = (texts: string[] = []) => [...new Set(texts.flatMap((text) => replaced(text, context.replace) ?? []))]
  const [whole, short] = [bodyOf(context, entry.content), bodyOf(context, entry.summary)]
  const summary = oneLine(short.content?.text ?? '')
  const isSummary = summary.length <= LONGEST_SUMMARY && summary !== oneLine(whole.content?.text ?? '')
  const categories = edited(entry.categories)
  return {
    core: {
      title: titleValue(context, entry.title) ?? undefined,
      author: edited(entry.authors).join(', ') || undefined,
      summary: (isSummary && summary) || undefined,
      categories: categories.length > 0 ? categories : undefined,
    },
    spare: { content: whole.content ?? short.content, image: entry.image ?? whole.image ?? short.image },
  }
}

const withoutGaps = <Values extends object>(values: Values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Values

/** Reads the values of a feed's entries, or of an index's sitemaps. What all of them share tells nothing of any one. */
export function statedIn(context: ValueContext, feed: Feed, entries = feed.entries): Stated[] {
  const isSitemap = feed.kind === 'sitemap'
  const dates = { ...context.dates, language: context.dates.language ?? languageTag(feed.language ?? '') }
  const datesOf = (name: 'published' | 'updated') => entries.map((entry) => dateIn(entry[name], dates))
  const [publishedDates, updatedDates] = [datesOf('published'), datesOf('updated')]
  const fetchMinute = commonMinute(publishedDates, FEWEST_STAMPED)
  const buildMinute = commonMinute(updatedDates, isSitemap ? FEWEST_STAMPED_IN_SITEMAP : FEWEST_STAMPED)
  const isAt = (date: DateValue | null | undefined, minute?: string) => !!minute && !!date?.iso?.startsWith(minute)
  const isNow = ({ iso }: DateValue) => Math.abs(dates.nowMs - Date.parse(iso ?? '')) < HOUR_MS
  const guids = groupBy(entries, ({ guid }) => guid)

  return entries.map((entry, at) => {
    const [written, updated] = [publishedDates[at], updatedDates[at]]
    const isFetchTime = written && isAt(written, fetchMinute) && isNow(written)
    const published = written ? { ...written, isRelative: written.isRelative || !!isFetchTime } : undefined
    const edited = updated && !isAt(updated, buildMinute) ? updated : undefined
    const { core, spare } = textsOf(context, entry)
    const iso = (published ?? updated)?.iso
    // A sitemap's date is often that of the site's last build, so it never stands for the day of publication.
    const standIn =
      updated && !isSitemap && !published
        ? { ...updated, isOfEdit: true, isBorrowed: true, isRelative: !edited && isNow(updated) }
        : undefined
    const fed: Fed = {
      guid: isSitemap ? undefined : (guids.get(entry.guid)?.length === 1 && entry.guid) || null,
      isOfBuild: (!!updated && !edited) || undefined,
      changed: updated?.iso ?? (published && !published.isRelative ? published.iso : null),
      dateMs: iso ? Date.parse(iso) : null,
      spare: withoutGaps({ ...spare, published: standIn }),
      enclosure: entry.enclosure,
      language: languageTag(entry.language ?? feed.language ?? '') ?? undefined,
    }
    return { entry, core: withoutGaps({ ...core, published }), fed }
  })
}
