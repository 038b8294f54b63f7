import { bestOf, countsOf, shareOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { closest, type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, spanOf } from '../../page/span'
import { oneLine } from '../../page/text'
import { isQuotable } from '../rules/link-selectors'
import { quoted, tagOf } from '../rules/selector'
import type { Lead, Leads } from '../suggest/leads'
import { isWay } from './glance'
import { classesOf } from './steps'

/** A link with the box that belongs to it alone. */
export interface Card {
  lead: Lead
  link: Element
  box: Element
}

type Link = Omit<Card, 'box'>

const MOST_HEIGHT = 8
const LONGEST_LONE_CHARS = 300
const MOST_MARKED_ELEMENTS = 60

/** A short name for each element's path of tags, equal on every page. */
function tagPathsOf({ tree: { elements } }: Page): number[] {
  const paths: number[] = []
  for (const element of elements) {
    let path = paths[parentElement(element)?.id ?? -1] ?? 0
    for (const char of `/${element.name}`) path = (Math.imul(path, 31) + char.charCodeAt(0)) | 0
    paths[element.id] = path
  }
  return paths
}

function lineAbove(link: Element): Element[] {
  const line: Element[] = []
  for (let at: Element | null = link; at && at.name !== 'body' && line.length < MOST_HEIGHT; at = parentElement(at))
    line.push(at)
  return line
}

/** Boxes of one height for links of one slot: the commonest at which a box leads to one of their addresses only. */
function boxed({ survey }: Leads, links: Link[]): Card[] {
  const owners = new Map<Element, Lead | null>()
  const lines = links.map(({ link }) => lineAbove(link))
  for (const [at, { lead }] of links.entries()) {
    for (const each of lines[at] ?? []) owners.set(each, owners.has(each) && owners.get(each) !== lead ? null : lead)
  }
  // With no neighbour to bound it, a box ends where it has gained its picture and its price.
  const loneHeight = (line: Element[]) => {
    const small = line.filter((each) => survey.of(each).chars < LONGEST_LONE_CHARS)
    const best = bestOf(small, (each) => Math.sign(survey.of(each).images) + Math.sign(survey.of(each).prices))
    return best ? line.indexOf(best) : 0
  }
  const tops = countsOf([...new Set(lines.map((line) => line.at(-1)))].map((top) => top?.parent))
  const heights = lines.map((line) => {
    const shared = line.findIndex((each) => owners.get(each) === null)
    if (shared >= 0) return shared - 1
    // Cards may stand in the body itself, side by side.
    const top = line.at(-1)
    const isInRow = top && survey.of(top).chars < LONGEST_LONE_CHARS && (tops.get(top.parent) ?? 0) > 1
    return isInRow ? line.length - 1 : loneHeight(line)
  })
  const [height = 0] = bestOf(countsOf(heights), ([each, count]) => count - each / 100) ?? []
  const cards = links.map((each, at) => ({
    ...each,
    box: lines[at]?.[Math.min(height, heights[at] ?? 0)] ?? each.link,
  }))
  return [...groupBy(cards, ({ box }) => box).values()].flatMap((same) => same[0] ?? [])
}

const classOf = (element: Element | null) => element?.attribs.class?.match(/\S+/)?.[0]

/** What may tell a card's links apart: their classes, the shapes of their addresses, or their columns. */
const PARTINGS: ((link: Link) => unknown)[] = [
  ({ link }) => `${classOf(link)} ${classOf(parentElement(link))}`,
  ({ lead }) => lead.key.replace(/\d+/g, ''),
  ({ link }) => {
    const cell = parentElement(link)
    return cell?.parent?.children.slice(0, MOST_MARKED_ELEMENTS).indexOf(cell)
  },
]

/** A card's name, brand and button may have one path of tags. Once they are parted, each gets the whole card. */
function parted(leads: Leads, links: Link[]): Card[][] {
  const whole = boxed(leads, links)
  const sizes = new Map(whole.map(({ link, box }) => [link, leads.survey.of(box)]))
  // A row of a grid is larger than a cell too, but it gains no price or picture that the cell lacked.
  const hasGrown = ({ link, box }: Card) => {
    const [before, after] = [sizes.get(link), leads.survey.of(box)]
    const isWhole = before && (before.prices > 0 || (before.images > 0 && before.chars > 0))
    return !isWhole && after.chars > (before?.chars ?? 0) && after.chars < 2 * LONGEST_LONE_CHARS
  }
  for (const parting of PARTINGS) {
    const parts = [...groupBy(links, parting).values()]
    const largest = bestOf(parts, ({ length }) => length) ?? []
    if (parts.length === 1 || largest.length < Math.max(2, links.length / 4)) continue
    // Two lists of bare links, laid side by side, would pass for two cards with many columns.
    if (parts.length > largest.length && !largest.every(({ link }) => closest(link, ({ name }) => name === 'td')))
      continue
    if (shareOf(boxed(leads, largest), hasGrown) > 0.7) return parts.map((part) => boxed(leads, part))
  }
  // Where links stand loose in the body, only their folders tell a list from the menu beside it.
  const isLoose = whole.every(({ link, box }) => link === box && parentElement(link)?.name === 'body')
  return isLoose ? [...groupBy(whole, ({ lead }) => /^[^/?]*\/[^/?]*[/?]/.exec(lead.key)?.[0]).values()] : [whole]
}

/** The page's links as cards, by their place in the markup and the parameters of their addresses. */
export function cardsBySlot(leads: Leads, leftOut: Set<Element>): { slot: string; cards: Card[] }[] {
  const paths = tagPathsOf(leads.page)
  const links = leads.all
    .filter((lead) => isWay(leads, lead) && /[/?]/.test(lead.key))
    .flatMap((lead) => lead.anchors.flatMap(({ element }) => (leftOut.has(element) ? [] : { lead, link: element })))
    .sort((a, b) => a.link.id - b.link.id)
  const slotOf = ({ lead, link }: Link) => {
    const script = /\.(?:php|aspx?|jsp|cgi)\?/.test(lead.key) ? lead.key.replace(/=[^&/]*(?=&|$)/g, '') : ''
    return `${paths[link.id]} ${leads.survey.of(link).chars > 0 ? 'words' : 'picture'} ${script}`
  }
  return [...groupBy(links, slotOf)].flatMap(([slot, same]) => parted(leads, same).map((cards) => ({ slot, cards })))
}

/** What may set a card apart from its neighbours, each as the part of a selector that finds it. */
export function marksOf(page: Page, { box, link }: Card): string[] {
  const own = (element: Element) => [
    ...classesOf(element).filter((name) => !/\d\d/.test(name)),
    ...Object.keys(element.attribs).flatMap((name) => (/^data-[a-z-]+$/.test(name) ? `[${name}]` : [])),
    ...(/\bsponsored\b/.test(element.attribs.rel ?? '') ? ['[rel~=sponsored]'] : []),
  ]
  const inside = elementsIn(page, spanOf(box)).slice(0, MOST_MARKED_ELEMENTS)
  const labels = inside.flatMap((element) => {
    const [only, second] = element.children
    const text = only?.type === 'text' && !second && element !== link ? oneLine(only.data) : ''
    return isQuotable(text) && element.name !== 'a' ? `${tagOf(element)}:contains(${quoted(text)})` : []
  })
  return [...new Set([...own(box), ...[...inside.flatMap(own), ...labels].map((mark) => `:has(${mark})`)])]
}
