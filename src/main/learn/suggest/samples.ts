import { mean, shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import type { Enclosure } from '../../../shared/item'
import type { Problem } from '../../../shared/problem'
import { type ArticleParts, articleLikeness, findArticleParts } from '../../extract/automatic/parts'
import { contextOf, type Settings } from '../../extract/context'
import { likeness } from '../../extract/likeness'
import type { Reading } from '../../extract/reading'
import { readTarget } from '../../extract/target'
import { decodePage, type Page, type PageBytes } from '../../page/page'
import { isHome, pageKey } from './addresses'
import type { Kin } from './kin'
import type { Lead } from './leads'

/** What a link that was followed gave. */
export type Fetched = { url: string } & (
  | { bytes: PageBytes; dataUrls?: string[] }
  | { enclosure: Enclosure }
  | { problem: Problem }
)

export interface Sample {
  lead: Lead
  page: Page
  /** What it gives with no rules. */
  automatic: Reading
  parts: ArticleParts
  articleLikeness: number
}

const SURELY_ARTICLE = 0.5
/** Where a sample is this much less like the list's own pages than they are like each other, it is of another kind. */
const OTHER_TEMPLATE = 0.75

/** The pages that came back, each once. A link that was sent to the front page or to the listing has none. */
export function readSamples(fetched: Fetched[], leads: Lead[], listing: Page, settings: Settings): Sample[] {
  const byUrl = new Map(leads.map((lead) => [lead.url, lead]))
  const seen = new Set([pageKey(listing.url)])
  return fetched.flatMap((each) => {
    const lead = byUrl.get(each.url)
    if (!lead || !('bytes' in each) || isHome(each.bytes.url) || seen.has(pageKey(each.bytes.url))) return []
    seen.add(pageKey(each.bytes.url))
    const page = decodePage(each.bytes, settings.encoding)
    const context = contextOf(page, settings, {})
    const [automatic] = readTarget(context, { structure: {}, settings }).readings
    if (!automatic) return []
    const parts = findArticleParts(page, context.dates)
    return { lead, page, automatic, parts, articleLikeness: articleLikeness(page) }
  })
}

export const hasOwnDate = ({ automatic: { date } }: Sample): boolean => !!date && !date.isBorrowed

/** Samples that all say the same are a consent, login or error page, or a shell that scripts would fill. */
export function wallAmong(samples: Sample[]): Sample[] {
  const same = groupBy(samples, ({ automatic: { values } }) => `${values.title}\n${values.text}`)
  return [...same.values()].filter(({ length }) => length > 1).flat()
}

const marksOf = ({ page }: Sample) =>
  new Set(
    page.tree.elements.flatMap(({ name, attribs }) =>
      attribs.class ? `${name}.${attribs.class.replace(/\d+/g, '')}` : [],
    ),
  )

/** Tells the samples that are of the same kind as the list's own pages from menus, listings and other strays. */
export function kinshipTo(own: Sample[]): (sample: Sample, standing: Kin['standing']) => boolean {
  const marks = new Map(own.map((sample) => [sample, marksOf(sample)]))
  const closeness = (sample: Sample) => {
    const mine = marks.get(sample) ?? marksOf(sample)
    const others = [...marks].filter(([other]) => other !== sample)
    return mine.size === 0 || others.length === 0 ? 1 : mean(others.map(([, theirs]) => likeness(mine, theirs)))
  }
  const usual = mean(own.map(closeness))
  const areDated = shareOf(own, hasOwnDate) > 0.6
  const leastLikeness = Math.min(SURELY_ARTICLE, mean(own.map((sample) => sample.articleLikeness)) - 0.1)
  return (sample, standing) => {
    const isAlike = closeness(sample) >= usual * OTHER_TEMPLATE
    const isArticle = sample.articleLikeness >= leastLikeness
    if (standing !== 'listed') return isArticle && (areDated ? hasOwnDate(sample) : isAlike)
    // The list vouches for its own links, so it takes two signs to put one out.
    return [!isAlike, !isArticle, areDated && !hasOwnDate(sample)].filter(Boolean).length < 2
  }
}
