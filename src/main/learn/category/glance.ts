import { parentElement } from '../../page/nodes'
import { siteOf } from '../../web/site'
import { bestOf } from '../records/counts'
import { pruningOf } from '../site/pruning'
import { depthOf, pageKey } from '../suggest/addresses'
import { type Lead, type Leads, slotOf } from '../suggest/leads'
import { buildOf } from './build'

/** Another page of the site that a page links to. */
export interface Way {
  url: string
  key: string
  text: string
  /** Its place in the markup, equal between the entries of a list. */
  slot: string
  /** It is linked from the page's content, and not from its margins alone. */
  isInContent: boolean
  /** It comes with a picture, a price or a heading, as a card does. */
  isTeased: boolean
}

/** How a page is built and where it leads. Plain data. */
export interface Glance {
  url: string
  build: string[]
  ways: Way[]
}

const MOST_WAYS = 3000
const LONGEST_TEXT = 200

/** Whether following it reads another page of the site, and does nothing else. */
export const isWay = ({ page }: Leads, { url, key, text }: Lead): boolean =>
  key !== pageKey(page.url) && pruningOf(url, text, siteOf(page.url)) === null

export function glanceOf(leads: Leads): Glance {
  const { page, survey, all } = leads
  const ways = all.filter((lead) => isWay(leads, lead)).slice(0, MOST_WAYS)
  return {
    url: page.url,
    build: buildOf(page),
    ways: ways.map(({ url, key, text, anchors }) => {
      const best = bestOf(anchors, ({ element }) => survey.of(element).prominence)?.element
      const isTeased = anchors.some(({ element, inHeading }) => {
        const { images, prices, chars } = survey.of(parentElement(element) ?? element)
        return inHeading || survey.of(element).images > 0 || (images + prices > 0 && chars < LONGEST_TEXT)
      })
      const isInContent = !!best && survey.of(best).prominence === 1
      return { url, key, text: text.slice(0, LONGEST_TEXT), slot: best ? slotOf(best) : '', isInContent, isTeased }
    }),
  }
}

/** The front page as a page links to it, which need not be the root of its host. */
export function frontOf({ url, ways }: Glance): string {
  const { host, origin } = new URL(url)
  const own = ways.filter((way) => new URL(way.url).host === host)
  return bestOf(own, (way) => -depthOf(way.url) - new URL(way.url).searchParams.size)?.url ?? `${origin}/`
}
