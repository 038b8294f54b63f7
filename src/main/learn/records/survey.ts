import { isLink } from '../../extract/main-link'
import { type Element, type PageNode, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { tagSet, UNREAD } from '../../page/tags'
import { isElement } from './types'

/** What an element holds, its descendants included. */
export interface Amounts {
  chars: number
  linkChars: number
  images: number
  /** Short texts that look like a date or a time. */
  stamps: number
  prices: number
}

interface Facts extends Amounts {
  /** 1 in the page's content; less in menus, sidebars, footers and what is hidden. */
  prominence: number
  isUnread: boolean
  /** How much of the page's text comes before it. */
  charsBefore: number
}

export interface Survey {
  page: Page
  of(element: Element): Facts
}

const AMOUNTS = ['chars', 'linkChars', 'images', 'stamps', 'prices'] as const
const nothing = (): Facts => ({
  chars: 0,
  linkChars: 0,
  images: 0,
  stamps: 0,
  prices: 0,
  prominence: 1,
  isUnread: false,
  charsBefore: 0,
})

const MARGIN_TAGS = tagSet('nav aside footer header menu')
const MARGIN_ROLES = tagSet('navigation complementary contentinfo banner menu menubar dialog')
const MARGIN_NAMES =
  /(?:^|[^a-z])(?:nav|aside|side|foot)(?![a-z])|navbar|navigation|menu|footer|sidebar|breadcrumb|pager|pagination|related|similar|recommend|dropdown|modal|cookie/
const HIDDEN_STYLE = /display\s*:\s*none/i
const MARGIN_PROMINENCE = 0.2
const HIDDEN_PROMINENCE = 0.4
/** An element with more of the page's text than this wraps the content, whatever it is called. */
const WRAPPER_SHARE = 0.6

export const STAMP = /\d:\d\d|(?<![\d.,])(?:19|20)\d\d(?![\d,]\d|\d)|\d[./-]\d\d?[./-]\d\d|\d\d-\d\d/
export const PRICE =
  /(?:\p{Sc}|\b(?:CHF|USD|EUR|GBP|Rs\.?|Rp|kr\.?))\s?\d|\d\s?(?:\p{Sc}|(?:[A-Z]{3}|руб|грн|zł|kr|Kč)(?!\p{L})|[元円원])|\d,-/u
const STAMP_NAMES = /(?<!up)date|time(?!line)/i
const LONGEST_LABEL_CHARS = 80
const WIDE = /[\u2e80-\ud7a3]/g

/** Length without indentation. A Chinese, Japanese or Korean character says about as much as two letters. */
export function charsOf(text: string): number {
  const line = text.trim().replace(/\s{2,}/g, ' ')
  return line.length + (line.match(WIDE)?.length ?? 0)
}

export const namesOf = ({ attribs }: Element): string =>
  `${attribs.class ?? ''} ${attribs.id ?? ''} ${attribs.itemprop ?? ''}`
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()

export const isHidden = ({ attribs }: Element): boolean => 'hidden' in attribs || HIDDEN_STYLE.test(attribs.style ?? '')

function addText(amounts: Amounts, text: string): void {
  const chars = charsOf(text)
  amounts.chars += chars
  if (chars === 0 || chars > LONGEST_LABEL_CHARS) return
  if (STAMP.test(text)) amounts.stamps++
  if (PRICE.test(text)) amounts.prices++
}

function add(total: Amounts, part: Amounts): void {
  for (const key of AMOUNTS) total[key] += part[key]
}

export function amountsOf(survey: Survey, nodes: PageNode[]): Amounts {
  const total = nothing()
  for (const node of nodes) {
    if (isElement(node)) add(total, survey.of(node))
    else if (node.type === 'text') addText(total, node.data)
  }
  return total
}

export const plainChars = ({ chars, linkChars }: Amounts): number => chars - linkChars

export function hasContent(survey: Survey, node: PageNode): boolean {
  if (!isElement(node)) return node.type === 'text' && /\S/.test(node.data)
  const { chars, images } = survey.of(node)
  return chars + images > 0
}

function ownProminence(element: Element, share: number): number {
  if (share > WRAPPER_SHARE) return 1
  const isMargin =
    MARGIN_TAGS.has(element.name) || MARGIN_ROLES.has(element.attribs.role ?? '') || MARGIN_NAMES.test(namesOf(element))
  return isMargin ? MARGIN_PROMINENCE : isHidden(element) ? HIDDEN_PROMINENCE : 1
}

function placeChildren(survey: Survey, parent: Element): void {
  let chars = survey.of(parent).charsBefore
  for (const child of parent.children) {
    if (isElement(child)) survey.of(child).charsBefore = chars
    chars += isElement(child) ? survey.of(child).chars : child.type === 'text' ? charsOf(child.data) : 0
  }
}

/** Measures every element, in one pass up the tree and one down. */
export function surveyOf(page: Page): Survey {
  const { elements, root } = page.tree
  const all = elements.map(nothing)
  const survey: Survey = { page, of: ({ id }) => all[id] ?? nothing() }

  for (const element of elements.toReversed()) {
    if (UNREAD.has(element.name)) continue
    const facts = survey.of(element)
    add(facts, amountsOf(survey, element.children))
    if (isLink(element)) facts.linkChars = facts.chars
    if (element.name === 'img') facts.images = 1
    const isLabel = facts.chars > 0 && facts.chars < LONGEST_LABEL_CHARS
    if (element.name === 'time' || (isLabel && STAMP_NAMES.test(element.attribs.class ?? ''))) facts.stamps ||= 1
  }

  const pageChars = amountsOf(survey, root.children).chars || 1
  for (const element of elements) {
    const [facts, parent] = [survey.of(element), parentElement(element)]
    const above = parent && survey.of(parent)
    facts.isUnread = UNREAD.has(element.name) || (above?.isUnread ?? false)
    const inherited = element.name === 'main' ? 1 : (above?.prominence ?? 1)
    facts.prominence = Math.min(inherited, ownProminence(element, facts.chars / pageChars))
    placeChildren(survey, element)
  }
  return survey
}
