import { bestOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import type { Category } from '../../../shared/teaching'
import { isObject, linkedData } from '../../extract/automatic/metadata'
import { closest, type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { decodeText } from '../../page/parse'
import { elementsIn, spanOf } from '../../page/span'
import { lineOf, oneLine, squeezed } from '../../page/text'
import { siteOf } from '../../web/site'
import { namesOf } from '../records/survey'
import { isHome, pageKey } from '../suggest/addresses'
import type { Leads } from '../suggest/leads'

const TRAIL_NAMES = /bread-?_?crumb|crumbs?\b|topic-?_?path|pankuzu|pathway|ariane|brotkr|kruimel|migas|\btrail\b/
const SEPARATOR = /^(?:[>»›→⟩❯▸►/\\＞]|::|->|>>)$/
const MOST_CRUMBS = 10
const LONGEST_TRAIL_CHARS = 500
const LONGEST_GAP_CHARS = 400

export const linkedDataOf = (page: Page) =>
  linkedData(
    page,
    page.tree.elements.filter(({ name, attribs }) => name === 'script' && /ld\+json/i.test(attribs.type ?? '')),
  )

function statedTrails({ page }: Leads): Category[][] {
  const lists = linkedDataOf(page)
    .flatMap((node) => [node, node.breadcrumb])
    .filter(isObject)
    .filter((node) => /BreadcrumbList/i.test(String(node['@type'])))
  return lists.map(({ itemListElement }) =>
    [itemListElement]
      .flat(2)
      .filter(isObject)
      .sort((a, b) => Number(a.position) - Number(b.position) || 0)
      .flatMap((entry) => {
        const item = isObject(entry.item) ? entry.item : { url: entry.item ?? entry.url }
        const [href, name] = [item['@id'] ?? item.url, entry.name ?? item.name]
        const url = typeof href === 'string' && href && page.webAddress(href)
        return url ? { url, name: typeof name === 'string' ? oneLine(decodeText(name)) : '' } : []
      }),
  )
}

function crumbsOf({ byElement }: Leads, elements: Element[]): Category[] {
  return elements.flatMap((element) => {
    const link = byElement.get(element)
    return link ? { url: link.lead.url, name: link.anchor.text } : []
  })
}

function markedTrails(leads: Leads): Category[][] {
  const { page, survey } = leads
  const isTrail = (element: Element) => {
    const { itemtype, typeof: type, 'aria-label': label, 'data-testid': testId } = element.attribs
    const names = `${namesOf(element)} ${itemtype} ${type} ${label} ${testId}`.toLowerCase()
    return TRAIL_NAMES.test(names) && survey.of(element).chars < LONGEST_TRAIL_CHARS
  }
  const boxes = new Set(page.tree.elements.filter(isTrail))
  const outer = [...boxes].filter((box) => !closest(parentElement(box), (each) => boxes.has(each)))
  const linksIn = (box: Element) => crumbsOf(leads, [box, ...elementsIn(page, spanOf(box))])
  // Each crumb may be marked, and their holder not.
  return [...groupBy(outer, (box) => (linksIn(box).length > 1 ? box : parentElement(box))).values()].map((same) =>
    same.flatMap(linksIn),
  )
}

/** Links in a row with an arrow or a slash after each. */
function plainTrails(leads: Leads, isFront: (crumb: Category) => boolean): Category[][] {
  const { page, byElement } = leads
  const links = [...byElement.keys()].sort((a, b) => a.id - b.id)
  const runs: Element[][] = [[]]
  for (const [at, link] of links.entries()) {
    const end = Math.min(links[at + 1]?.start ?? page.source.length, link.end + LONGEST_GAP_CHARS)
    const gap = end > link.end ? lineOf(page, { start: link.end, end }) : ''
    const [first = ''] = gap.split(' ')
    const run = runs.at(-1) ?? []
    if (SEPARATOR.test(first) || run.length > 0) run.push(link)
    if (!SEPARATOR.test(gap) && run.length > 0) runs.push([])
  }
  // Menus part their links with slashes too, and “more” links end in », but neither starts at the front page.
  const isTrail = (run: Element[]) => {
    const [first, second] = run
    if (!first || !second || run.length > MOST_CRUMBS) return false
    const isCommon = /[/\\»]/.test(lineOf(page, { start: first.end, end: second.start }))
    return !isCommon || crumbsOf(leads, [first]).some(isFront)
  }
  return runs.filter(isTrail).map((run) => crumbsOf(leads, run))
}

/** The page's breadcrumbs from the widest down, less the front page and the page itself. */
export function trailOf(leads: Leads, ownName: string, front: string): Category[] {
  const { url: ownUrl } = leads.page
  const isFront = ({ url }: Category) => isHome(url) || pageKey(url) === pageKey(front)
  const isOwn = ({ url, name }: Category, at: number, trail: Category[]) =>
    pageKey(url) === pageKey(ownUrl) || (at === trail.length - 1 && !!name && squeezed(name) === squeezed(ownName))
  const tidied = (found: Category[]) => {
    // Some lists run from the page up to the front page, and are turned round by their style.
    const trail = found.findIndex(({ url }) => isHome(url)) === found.length - 1 ? found.toReversed() : found
    const kept = trail.filter(
      (crumb, at) =>
        siteOf(crumb.url) === siteOf(ownUrl) &&
        !(at === 0 ? isFront(crumb) : isHome(crumb.url)) &&
        !isOwn(crumb, at, trail),
    )
    return [...new Map(kept.map((crumb) => [pageKey(crumb.url), crumb])).values()]
  }
  const longest = (trails: Category[][]) =>
    bestOf(
      trails.map(tidied).filter(({ length }) => length > 0 && length <= MOST_CRUMBS),
      ({ length }) => length,
    )
  const stated = longest(statedTrails(leads))
  const shown = longest(markedTrails(leads)) ?? longest(plainTrails(leads, isFront)) ?? []
  return stated && stated.length >= Math.min(shown.length, 2) ? stated : shown
}
