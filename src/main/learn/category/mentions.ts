import type { Category } from '../../../shared/teaching'
import { isObject } from '../../extract/automatic/metadata'
import { isLink } from '../../extract/main-link'
import { closest, type Element, type PageNode, parentElement, type Text } from '../../page/nodes'
import { spanOf } from '../../page/span'
import { fold, lineOf, squeezed } from '../../page/text'
import { namesOf } from '../records/survey'
import { foldersAbove, isHome, isIndexPage, pageKey } from '../suggest/addresses'
import type { Lead, Leads } from '../suggest/leads'
import { isVariant, isWay } from './glance'
import { linkedDataOf } from './trail'
import { BACK_WORDS, BRAND_WORDS, CATEGORY_WORDS } from './words'

/** The strongest first. `above` goes by the address alone, and `selection` is a brand or a tag. */
const KINDS = ['category', 'back', 'current', 'above', 'selection'] as const
type Kind = (typeof KINDS)[number]

/** A listing that a page says it belongs to, other than by its breadcrumbs. */
export interface Mention extends Category {
  kind: Kind
}

/** The names, squeezed, that a page gives its category and its brand without linking to them. */
export interface Said {
  categories: string[]
  brands: string[]
}

const MOST_SAID = 20
const BACK_ARROW = /^[‹«←<❮]+ ?\p{L}/u
const LONGEST_LABEL_CHARS = 30
const LONGEST_LINE_CHARS = 200
const LABEL_REACH = 12
/** More than this of one kind is a menu of categories. */
const MOST_OF_KIND = 6

/** The words before a link, or before the row of links that it is in: "Categories:". */
function labelOf({ page, survey }: Leads, link: Element): string {
  for (let at: Element | null = link; at && survey.of(at).chars < LONGEST_LINE_CHARS; at = parentElement(at)) {
    let node: PageNode | null = at.prev
    for (let steps = 0; node && steps < LABEL_REACH; node = node.prev, steps++) {
      if (node.type === 'comment' || (node.type === 'tag' && survey.of(node).linkChars > 0)) continue
      if (node.type === 'tag' && survey.of(node).chars > LONGEST_LABEL_CHARS) return ''
      const text = fold(node.type === 'tag' ? lineOf(page, spanOf(node)) : node.data)
      if (text) return text.slice(-LONGEST_LABEL_CHARS)
    }
  }
  return ''
}

/** The names of categories in the page's metadata, such as "Kitchen > Knives". */
function statedNames({ page }: Leads): Set<string> {
  const inData = linkedDataOf(page).flatMap((node) => [node.category, node.articleSection].flat())
  const inMeta = page.tree.elements
    .filter(({ attribs }) =>
      /^(?:product:category|article:section|category)$/.test(attribs.property ?? attribs.itemprop ?? ''),
    )
    .map(({ attribs }) => attribs.content)
  const names = [...inData, ...inMeta].map((each) => (isObject(each) ? each.name : each))
  return new Set(names.flatMap((name) => (typeof name === 'string' && squeezed(name.split(/[>/]/).at(-1))) || []))
}

export function saidOf(leads: Leads): Said {
  const { page, survey } = leads
  const said: Said = { categories: [...statedNames(leads)], brands: [] }
  const texts = page.tree.elements
    .flatMap((element) => (survey.of(element).isUnread ? [] : element.children))
    .filter((node): node is Text => node.type === 'text' && node.data.length < LONGEST_LINE_CHARS && !!fold(node.data))
    .sort((a, b) => a.start - b.start)
  let label = ''
  for (const text of texts) {
    const holder = parentElement(text)
    const [pieces, isTrail] = [text.data.split(/[:：>›»→/|]/).filter(fold), /[>›»→] | \/ /.test(text.data)]
    for (const piece of holder && !closest(holder, isLink) ? pieces : []) {
      const signs = `${label} ${holder && fold(namesOf(holder))}`
      if (BRAND_WORDS.test(signs)) said.brands.push(squeezed(piece))
      else if (isTrail || CATEGORY_WORDS.test(signs)) said.categories.push(squeezed(piece))
      label = piece.length < LONGEST_LABEL_CHARS ? fold(piece) : ''
    }
  }
  return { categories: said.categories.slice(0, MOST_SAID), brands: said.brands.slice(0, MOST_SAID) }
}

/** Inside a card of another product or article, or a long list, a category's link is not about this page. */
function isOwnPart({ survey }: Leads, link: Element): boolean {
  const isTwin = (node: PageNode | null | undefined, of: Element) =>
    node?.type === 'tag' &&
    node.name === of.name &&
    node.attribs.class === of.attribs.class &&
    survey.of(node).images > 0
  const isCard = (each: Element) =>
    survey.of(each).images > 0 &&
    survey.of(each).chars < 2 * LONGEST_LINE_CHARS &&
    [each.prev, each.prev?.prev, each.next, each.next?.next].some((node) => isTwin(node, each))
  return !closest(link, (each) => each.name === 'nav' || each.name === 'aside' || isCard(each))
}

function kindsOf(leads: Leads, { url, key, text, anchors }: Lead, stated: Set<string>, folders: Set<string>): Kind[] {
  const kinds = anchors.flatMap(({ element, text: words }): Kind[] => {
    const parent = parentElement(element) ?? element
    const names = fold(`${namesOf(element)} ${namesOf(parent)}`)
    const isCurrent = 'aria-current' in element.attribs || /\b(?:active|current|selected)\b/.test(names)
    if (!isOwnPart(leads, element)) return isCurrent ? ['current'] : []
    const said = `${labelOf(leads, element)} ${names} ${element.attribs.rel ?? ''}`
    if (BRAND_WORDS.test(said)) return ['selection']
    if (BACK_ARROW.test(words) || BACK_WORDS.test(`${fold(words)} ${names}`)) return ['back']
    if (CATEGORY_WORDS.test(said)) return ['category']
    if (isCurrent) return ['current']
    if (!isIndexPage(url) && !/\btags?\b/.test(said)) return []
    return [CATEGORY_WORDS.test(fold(key)) ? 'category' : 'selection']
  })
  if (stated.has(squeezed(text))) kinds.push('category')
  if (folders.has(key) || isVariant(leads.page.url, url)) kinds.push('above')
  return kinds
}

export function mentionsOf(leads: Leads): Mention[] {
  const above = foldersAbove(leads.page.url).filter((url) => !isHome(url))
  const [stated, folders] = [statedNames(leads), new Set(above.map(pageKey))]
  const found = leads.all
    .filter((lead) => isWay(leads, lead) && !isHome(lead.url))
    .map((lead) => ({ lead, kinds: kindsOf(leads, lead, stated, folders) }))
  const mentions = KINDS.flatMap((kind) => {
    const some = found.filter(({ kinds }) => kinds.includes(kind))
    const kept = some.length > MOST_OF_KIND ? some.filter(({ lead }) => stated.has(squeezed(lead.text))) : some
    // A menu marks the way down to the page, so its last mark is the narrowest.
    if (kind === 'current') kept.reverse()
    if (kind === 'above') kept.sort((a, b) => b.lead.key.length - a.lead.key.length)
    return kept.map(({ lead }): Mention => ({ url: lead.url, name: kind === 'back' ? '' : lead.text, kind }))
  })
  return [...new Map(mentions.toReversed().map((each) => [pageKey(each.url), each])).values()].sort(
    (a, b) => mentions.indexOf(a) - mentions.indexOf(b),
  )
}
