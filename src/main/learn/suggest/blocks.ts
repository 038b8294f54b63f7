import { bestOf, countsOf, mean, shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { entrySpans } from '../../extract/entries'
import { type Element, type PageNode, parentElement } from '../../page/nodes'
import { elementsIn, holds, type Span } from '../../page/span'
import type { Region } from '../records'
import type { Anchor } from '../records/anchors'
import { amountsOf, charsOf } from '../records/survey'
import { isDatedAddress, isPartOf, slugWordCount } from './addresses'
import { type Lead, type Leads, slotOf } from './leads'

interface Link {
  lead: Lead
  anchor: Anchor
}

/** A link in its entry. */
export interface Teaser extends Link {
  /** By its entry or by its address. */
  isDated: boolean
  prominence: number
  /** Of the whole entry. */
  chars: number
}

/** Teasers that stand together: a data region's, or those that share a place in the markup. */
export interface Block {
  teasers: Teaser[]
  region?: Region
  isOnSite: boolean
  datedShare: number
  prominence: number
  score: number
}

const MOST_REGIONS = 40
const MENU_LABEL_CHARS = 10
const HEADLINE_CHARS = 50
/** A long list is better than a short one, but an archive's hundred links must not outweigh ten stories. */
const COUNT_POWER = 0.5
const MOST_COUNTED = 30
const LONE_REACH = 4
const LONGEST_TEASER_CHARS = 600

function teaserOf({ survey }: Leads, { lead, anchor }: Link, nodes: PageNode[]): Teaser {
  const { stamps, chars } = amountsOf(survey, nodes)
  const box = nodes.find((node) => node.type === 'tag') ?? anchor.element
  const isDated = stamps > survey.of(anchor.element).stamps || anchor.role === 'label' || isDatedAddress(lead.url)
  const holdsCard = survey.of(anchor.element).stamps > 0 && survey.of(anchor.element).chars > charsOf(anchor.text)
  return { lead, anchor, isDated: isDated || holdsCard, prominence: survey.of(box).prominence, chars }
}

function worthOf({ lead, anchor, isDated, chars }: Teaser): number {
  const words = Math.min(charsOf(lead.text), HEADLINE_CHARS) - MENU_LABEL_CHARS
  const rest = Math.min(Math.max(0, chars - charsOf(lead.text)), 200) / 10
  const marks = (anchor.inHeading ? 20 : 0) + (isDated ? 60 : 0) + (slugWordCount(lead.url) > 2 ? 10 : 0)
  return Math.max(1, words + rest + marks)
}

function blockOf(found: Teaser[], region?: Region): Block[] {
  const stories = found.filter(({ lead }) => lead.mayBeStory)
  const own = stories.filter(({ lead }) => lead.isOnSite)
  const isOnSite = own.length >= stories.length * 0.3
  const teasers = [...groupBy(isOnSite ? own : stories, ({ lead }) => lead).values()].flatMap((same) => same[0] ?? [])
  if (teasers.length === 0 || stories.length < found.length / 2) return []
  const prominence = mean(teasers.map((teaser) => teaser.prominence))
  const weight = (region?.isMain ? 1.5 : 1) * (isOnSite ? 1 : 0.3) * prominence
  const score = weight * mean(teasers.map(worthOf)) * Math.min(teasers.length, MOST_COUNTED) ** COUNT_POWER
  return [{ teasers, region, isOnSite, datedShare: shareOf(teasers, ({ isDated }) => isDated), prominence, score }]
}

function headlinesOf(leads: Leads, { entries }: Region): Teaser[] {
  return entries.flatMap(({ headline, nodes }) => {
    const link = headline && leads.byElement.get(headline)
    return link ? teaserOf(leads, link, nodes) : []
  })
}

/** Where whole posts stand in the page, each may have a link that no other has, to a page of its own. */
function permalinksOf(leads: Leads, { entries, records }: Region): Teaser[] {
  const linksOf = records.map((record) =>
    elementsIn(leads.page, record)
      .flatMap((element) => leads.byElement.get(element) ?? [])
      .filter(({ lead, anchor }) => lead.isOnSite && lead.mayBeStory && ['page', 'label'].includes(anchor.role))
      .filter(({ lead }) => !isPartOf(lead.url, leads.page.url)),
  )
  const uses = countsOf(linksOf.flatMap((links) => [...new Set(links.map(({ lead }) => lead))]))
  const options = linksOf.flatMap((links, at) =>
    links.filter(({ lead }) => uses.get(lead) === 1).map((link) => ({ link, at })),
  )
  const namesPost = ({ link: { lead, anchor } }: (typeof options)[number]) =>
    anchor.inHeading ||
    /bookmark/.test(anchor.element.attribs.rel ?? '') ||
    isDatedAddress(lead.url) ||
    slugWordCount(lead.url) > 2 ||
    (anchor.role === 'label' && lead.anchors.every(({ element }) => !/#/.test(element.attribs.href ?? '')))
  const slots = [...groupBy(options.filter(namesPost), ({ link }) => slotOf(link.anchor.element)).values()]
  const reach = (slot: typeof options) => new Set(slot.map(({ at }) => at)).size
  const best = bestOf(slots, reach) ?? []
  if (reach(best) < entries.length * 0.7) return []
  return best.map(({ link, at }) => teaserOf(leads, link, entries[at]?.nodes ?? []))
}

function nodesOf({ page }: Leads, span: Span): PageNode[] {
  if (span.element) return [span.element]
  const nodes: PageNode[] = []
  let node: PageNode | null | undefined = elementsIn(page, span)[0]
  for (; node && holds(span, node); node = node.next) nodes.push(node)
  return nodes
}

/** With no neighbour to bound it, a lone link's entry is the largest box around it that is still a teaser's size. */
function loneEntry({ survey }: Leads, link: Element): Element {
  let entry = link
  for (let at = parentElement(link), up = 0; at && up < LONE_REACH; at = parentElement(at), up++) {
    if (at.name === 'article') return at
    if (survey.of(at).chars <= LONGEST_TEASER_CHARS && survey.of(at).linkChars < 3 * HEADLINE_CHARS) entry = at
  }
  return entry
}

/**
 * The links that may be headlines. One may read as a label (“4.2.1”) or as part of a sentence, and still stand where
 * the others do, or be all that a dated row links to.
 */
function headlineLinks({ byElement, survey }: Leads): Link[] {
  const links = [...byElement.values()]
  const kindOf = ({ lead, anchor }: Link) => `${slotOf(anchor.element)} ${lead.form.key}`
  const kinds = new Set(links.filter(({ anchor }) => anchor.role === 'page').map(kindOf))
  return links.filter((link) => {
    const { role, element, text } = link.anchor
    if (role === 'page' || role === 'place') return role === 'page'
    const parent = parentElement(element)
    const row = parent?.name === 'li' ? survey.of(parent) : undefined
    if (row?.linkChars === survey.of(element).chars) return row.stamps > 0 || kinds.has(kindOf(link))
    return role === 'label' && /\d/.test(text) && link.lead.anchors.length === 1 && kinds.has(kindOf(link))
  })
}

/** The links that no region took, by their slots. A lone headline is a block too: it may be the featured story. */
function looseBlocks(leads: Leads, taken: Set<Anchor>): Block[] {
  const links = headlineLinks(leads)
  return [...groupBy(links, ({ anchor }) => slotOf(anchor.element)).values()].flatMap((slot) => {
    if (slot.every(({ anchor }) => taken.has(anchor))) return []
    const byLead = [...groupBy(slot, ({ lead }) => lead).values()]
    const entryAround = entrySpans(byLead.map((same) => same.map(({ anchor }) => anchor.element)))
    const nodesAround = ({ element }: Anchor) =>
      byLead.length > 1 ? nodesOf(leads, entryAround(element)) : [loneEntry(leads, element)]
    const teasers = slot.map((link) => teaserOf(leads, link, nodesAround(link.anchor)))
    // Links in the text of posts, or to their categories, share a slot too.
    const isHeadline = shareOf(slot, ({ anchor }) => anchor.inHeading) > 0.5
    return blockOf(teasers).map((block) => ({ ...block, score: block.score * (isHeadline ? 1 : 0.5) }))
  })
}

/** An entry's own page goes before the other site that its headline leads to. */
function teasersOf(leads: Leads, region: Region): Teaser[] {
  if (region.kind !== 'links') return permalinksOf(leads, region)
  const headlines = headlinesOf(leads, region)
  const permalinks = shareOf(headlines, ({ lead }) => lead.isOnSite) < 0.8 ? permalinksOf(leads, region) : []
  const isFuller = permalinks.length > headlines.filter(({ lead }) => lead.isOnSite).length
  return isFuller && shareOf(permalinks, ({ isDated }) => isDated) > 0.5 ? permalinks : headlines
}

/** A page's blocks of links, the likeliest to be its stories first. */
export function blocksOf(leads: Leads, regions: Region[]): Block[] {
  const ofRegions = regions.slice(0, MOST_REGIONS).flatMap((region) => blockOf(teasersOf(leads, region), region))
  const taken = new Set(ofRegions.flatMap(({ teasers }) => teasers.map(({ anchor }) => anchor)))
  return [...ofRegions, ...looseBlocks(leads, taken)].sort((a, b) => b.score - a.score)
}
