import { bestOf } from '../../../shared/counts'
import type { Category } from '../../../shared/teaching'
import { parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, spanOf } from '../../page/span'
import { lineOf, squeezed } from '../../page/text'
import { siteOf } from '../../web/site'
import { pruningOf } from '../site/pruning'
import { depthOf, foldersAbove, isHome, pageKey } from '../suggest/addresses'
import { type Lead, type Leads, slotOf } from '../suggest/leads'
import { buildOf } from './build'
import { trailOf } from './trail'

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
  linkCount: number
}

/** How a page is built and where it leads. Plain data. */
export interface Glance {
  url: string
  title: string
  /** What its heading calls it. */
  name: string
  trail: Category[]
  build: string[]
  ways: Way[]
}

const MOST_WAYS = 3000
const LONGEST_TEXT = 200
const MOST_HEADINGS = 50

/** Whether following it reads another page of the site, and does nothing else. */
export const isWay = ({ page }: Leads, { url, key, text }: Lead): boolean =>
  key !== pageKey(page.url) && pruningOf(url, text, siteOf(page.url)) === null

function nameOf(page: Page, title: string): string {
  const headings = page.tree.elements.filter(({ name }) => name === 'h1' || name === 'h2').slice(0, MOST_HEADINGS)
  const named = headings
    .filter((heading) => !elementsIn(page, spanOf(heading)).some(({ name }) => name === 'a'))
    .map((heading) => ({ text: lineOf(page, spanOf(heading)), isFirstRank: heading.name === 'h1' }))
    .map((each) => ({ ...each, isInTitle: !!each.text && squeezed(title).includes(squeezed(each.text)) }))
    .filter(({ text, isFirstRank, isInTitle }) => text && (isFirstRank || isInTitle))
  return bestOf(named, ({ isFirstRank, isInTitle }) => Number(isFirstRank) + 2 * Number(isInTitle))?.text ?? title
}

function waysOf(leads: Leads): Way[] {
  const { survey, all } = leads
  const ways = all.filter((lead) => isWay(leads, lead)).slice(0, MOST_WAYS)
  return ways.map(({ url, key, text, anchors }) => {
    const best = bestOf(anchors, ({ element }) => survey.of(element).prominence)?.element
    const isTeased = anchors.some(({ element, inHeading }) => {
      const { images, prices, chars } = survey.of(parentElement(element) ?? element)
      return inHeading || survey.of(element).images > 0 || (images + prices > 0 && chars < LONGEST_TEXT)
    })
    const isInContent = !!best && survey.of(best).prominence === 1
    const slot = best ? slotOf(best) : ''
    return { url, key, text: text.slice(0, LONGEST_TEXT), slot, isInContent, isTeased, linkCount: anchors.length }
  })
}

export function glanceOf(leads: Leads): Glance {
  const { page } = leads
  const titleElement = page.tree.elements.find(({ name }) => name === 'title')
  const title = titleElement ? lineOf(page, spanOf(titleElement)).slice(0, LONGEST_TEXT) : ''
  const [name, ways] = [nameOf(page, title).slice(0, LONGEST_TEXT), waysOf(leads)]
  const trail = trailOf(leads, name, frontOf({ url: page.url, ways }))
  return { url: page.url, title, name, trail, build: buildOf(page), ways }
}

/** The front page as a page links to it, which need not be the root of its host. */
export function frontOf({ url, ways }: Pick<Glance, 'url' | 'ways'>): string {
  const { host, origin } = new URL(url)
  const above = new Set([url.replace(/\?.*/s, ''), ...foldersAbove(url)].map(pageKey))
  const own = ways.filter(
    (way) => new URL(way.url).host === host && (isHome(way.url) || above.has(pageKey(way.url.replace(/\?.*/s, '')))),
  )
  return bestOf(own, (way) => -depthOf(way.url) - new URL(way.url).searchParams.size)?.url ?? `${origin}/`
}

/** Whether an address only adds parameters to another, as a sort order, a filter or a colour does. */
export function isVariant(url: string, of: string): boolean {
  const [own, other] = [new URL(of), new URL(url)]
  const keepsQuery = [...own.searchParams].every(([name, value]) => other.searchParams.get(name) === value)
  return own.pathname === other.pathname && keepsQuery
}
