import { withoutAnchor } from '../../../shared/address'
import { bestOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { looksPermanent } from '../../extract/address'
import { type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { isStableName } from '../../page/selectors'
import { siteOf } from '../../web/site'
import { type Anchor, anchorsOf } from '../records/anchors'
import { charsOf, type Survey, surveyOf } from '../records/survey'
import { pruningOf } from '../site/pruning'
import {
  type Form,
  formOf,
  isCalendarPage,
  isDatedAddress,
  isDayPage,
  isDocument,
  isHome,
  isIndexPage,
  pageKey,
} from './addresses'

/** An address that a page links to, with all its links. */
export interface Lead {
  url: string
  key: string
  anchors: Anchor[]
  /** The words of the link that says most. */
  text: string
  form: Form
  isOnSite: boolean
  /** False for the page itself, the front page, an index, a picture or an action. */
  mayBeStory: boolean
}

export interface Leads {
  page: Page
  survey: Survey
  /** In page order. */
  all: Lead[]
  byElement: Map<Element, { lead: Lead; anchor: Anchor }>
}

const SLOT_DEPTH = 4
const HEADING_WEIGHT = 1000

/** A link's place in the markup, equal between the entries of a list. */
export function slotOf(link: Element): string {
  const steps: string[] = []
  for (let at: Element | null = link; at && steps.length < SLOT_DEPTH; at = parentElement(at)) {
    // An entry's own classes tell its category and its turn; those near the link tell its part.
    const name = steps.length < 3 && at.name !== 'li' ? at.attribs.class?.split(/\s+/).find(isStableName) : undefined
    steps.push(name ? `${at.name}.${name}` : at.name)
  }
  return steps.join('<')
}

/** A story's number or slug may look like a year or a page's number. Its headline tells it from an index. */
function isHeadline({ text, inHeading, role }: Anchor, url: string): boolean {
  if (role !== 'page') return false
  // An archive's link has a year and at most a month's name.
  const saysMore = !/\d{4}/.test(text) || (text.match(/\p{L}{3,}/gu) ?? []).length > 1
  if (isDayPage(url) || (inHeading && isCalendarPage(url))) return saysMore
  return charsOf(text) >= (inHeading ? 25 : 40)
}

export function leadsOf(page: Page): Leads {
  const survey = surveyOf(page)
  const [site, ownKey] = [siteOf(page.url), pageKey(page.url)]
  const located = anchorsOf(survey).flatMap((anchor) => {
    const url = page.webAddress(anchor.element.attribs.href)
    return url ? { anchor, url: withoutAnchor(url) } : []
  })
  const byKey = groupBy(located, ({ url }) => pageKey(url))
  const all = [...byKey].map(([key, links]): Lead => {
    const anchors = links.map(({ anchor }) => anchor)
    const url = links[0]?.url ?? ''
    const text = bestOf(anchors, (each) => charsOf(each.text) * (each.inHeading ? HEADING_WEIGHT : 1))?.text ?? ''
    const isOnSite = siteOf(url) === site
    const pruning = pruningOf(url, text, siteOf(url))
    const isPage =
      pruning === null || (pruning === 'media' && isDocument(url)) || (pruning === 'action' && isDatedAddress(url))
    const isIndex = isOnSite && (isHome(url) || (isIndexPage(url) && !anchors.some((each) => isHeadline(each, url))))
    // Such as a story's address with `?share=mail` after it.
    const bare = url.replace(/\?.*/s, '')
    const isVariant = key.includes('?') && looksPermanent(bare) && byKey.has(pageKey(bare)) && pageKey(bare) !== ownKey
    const mayBeStory = isPage && !isIndex && !isVariant && key !== ownKey
    return { url, key, anchors, text, form: formOf(url), isOnSite, mayBeStory }
  })
  const byElement = new Map(
    all.flatMap((lead) => lead.anchors.map((anchor) => [anchor.element, { lead, anchor }] as const)),
  )
  return { page, survey, all, byElement }
}
