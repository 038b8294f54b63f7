import type { StepObject } from '../../../shared/source/types'
import type { Settings } from '../../extract/context'
import { canonicalOf } from '../../extract/target'
import { closest, type Element, parentElement } from '../../page/nodes'
import { decodePage, type Page, type PageBytes } from '../../page/page'
import { elementsIn, spanOf } from '../../page/span'
import { pageKey } from '../suggest/addresses'
import { type Leads, leadsOf } from '../suggest/leads'
import { type Glance, glanceOf } from './glance'
import { type Mention, mentionsOf, type Said, saidOf } from './mentions'
import { type Leaf, nextRulesOf, pagerOf, type Turn } from './pager'
import { particularsOf } from './particulars'
import { selectorOfCards } from './selector'
import { cardKeysOf, type Entry, type Shelf, shelvesOf } from './shelves'

/** All that the search for a category needs to know of a page. Plain data. */
export interface Sketch extends Glance {
  /** Of its address and of its canonical one. */
  keys: string[]
  mentions: Mention[]
  said: Said
  shelves: Shelf[]
  particulars: string[]
  cardKeys: string[]
  turns: Turn[]
  /** It has a button for more that shows no address. */
  hasMoreButton: boolean
  /** The keys of the links that a menu nests under the link to this page. */
  nested: string[]
}

function nestedOf({ page, all, byElement }: Leads): string[] {
  const isItem = ({ name }: Element) => name === 'li'
  const links = all.find(({ key }) => key === pageKey(page.url))?.anchors.slice(0, 4) ?? []
  return links.flatMap(({ element }) => {
    const item = closest(element, isItem)
    const inside = item ? elementsIn(page, spanOf(item)).filter((each) => byElement.has(each)) : []
    if (inside[0] !== element) return []
    const isChild = (link: Element) => closest(parentElement(closest(link, isItem) ?? link), isItem) === item
    return inside.filter(isChild).flatMap((link) => byElement.get(link)?.lead.key ?? [])
  })
}

export function sketchOf(page: Page): Sketch {
  const leads = leadsOf(page)
  const glance = glanceOf(leads)
  const { links, ...pager } = pagerOf(leads)
  // Where the title and the first heading name the site, the menu's link to the page tells its name.
  const inMenu = leads.all.find(({ key }) => key === pageKey(page.url))?.text ?? ''
  const shelves = shelvesOf(leads, `${glance.title} ${glance.name} ${inMenu}`, links)
  return {
    ...glance,
    keys: [page.url, canonicalOf(page) ?? page.url].map(pageKey),
    mentions: mentionsOf(leads),
    said: saidOf(leads),
    shelves,
    particulars: particularsOf(leads, glance.name, shelves),
    cardKeys: cardKeysOf(leads, shelves),
    ...pager,
    nested: nestedOf(leads),
  }
}

/** A listing's page with what a step should do there. A page with no `wanted` only shows how the site's pager works. */
export interface Worked extends Omit<Leaf, 'leads'> {
  bytes: PageBytes
  wanted?: Entry[]
}

export interface StepLesson {
  pages: Worked[]
  /** The marks of cards to leave out. */
  adverts: string[]
  product: PageBytes
  settings: Settings
}

/** The step that takes the wanted cards from each page and leads on to the next. */
export function stepOfLesson({ pages, adverts, product, settings }: StepLesson): Pick<StepObject, 'css' | 'next'> {
  const read = pages.map((each) => ({ ...each, page: decodePage(each.bytes, settings.encoding) }))
  const goals = read.flatMap(({ page, wanted }) => (wanted ? { page, wanted } : []))
  const css = selectorOfCards(goals, adverts, decodePage(product, settings.encoding))
  const leaves = read.map((each) => ({ ...each, leads: leadsOf(each.page) }))
  const [next, ...others] = nextRulesOf(leaves, settings)
  return next ? { css, next: others.length > 0 ? [next, ...others] : next } : { css }
}
