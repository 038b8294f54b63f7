import { addressKey, anchorOf, decoded, looksPermanent } from '../../extract/address'
import { isHeading, isLink } from '../../extract/main-link'
import { type Element, firstIndex, type PageNode, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, type Span, spanOf } from '../../page/span'
import { BLOCKS } from '../../page/tags'
import { lineOf, oneLine } from '../../page/text'
import { labelOf } from './shape'
import { amountsOf, charsOf, namesOf, STAMP, type Survey } from './survey'

/** A link, with what tells a headline from the other links of a record. */
export interface Anchor {
  element: Element
  /** Equal for links to one page. */
  key: string
  text: string
  /** Its place in the markup, equal between like records. */
  slot: string
  inHeading: boolean
  /** `place` leads within this page, `person` to a profile, `label` is a tag, a date or a number, `prose` is in a sentence. */
  role: 'place' | 'person' | 'label' | 'prose' | 'page'
}

export const PROFILE_ADDRESS =
  /[/?&=](?:members?|memberlist|users?|u|profiles?|authors?|people|showuser|userinfo|viewprofile|space-uid)(?:[/.=&-]|$)/i
export const PERSON_NAMES = /author|user-?(?:name|link)|byline|poster|nick|avatar/
const LABEL_ADDRESS = /\/(?:tags?|tagged|labels?)\//i
const SHORT_TEXT_CHARS = 30
const DATE_LETTERS = 12
const HEADING_REACH = 3
const PROSE_LEAD_CHARS = 40
const PROSE_REACH_NODES = 4
/** Only a record's first links can be its headline. */
const LINKS_IN_REACH = 40

/** A link's words: its heading's where it is a whole card, and its tooltip or picture's where it has none. */
export function headlineText(page: Page, link: Element): string {
  const inside = elementsIn(page, spanOf(link))
  const heading = inside.find(isHeading)
  const text = (heading && lineOf(page, spanOf(heading))) || lineOf(page, spanOf(link))
  const alt = inside.find(({ attribs }) => attribs.alt)?.attribs.alt
  return text || oneLine(link.attribs.title ?? alt ?? link.attribs['aria-label'] ?? '')
}

function isInHeading(page: Page, link: Element): boolean {
  let at = parentElement(link)
  for (let up = 0; at && up < HEADING_REACH; up++, at = parentElement(at)) if (isHeading(at)) return true
  return elementsIn(page, spanOf(link)).some(isHeading)
}

function isInProse(survey: Survey, link: Element): boolean {
  const lead: PageNode[] = []
  for (let node = link.prev; node && lead.length < PROSE_REACH_NODES; node = node.prev) {
    if (node.type === 'tag' && (BLOCKS.has(node.name) || node.name === 'br')) break
    if (node.type === 'text') lead.push(node)
  }
  return amountsOf(survey, lead).chars > PROSE_LEAD_CHARS
}

/** A number, a date or a bare address. */
function isLabel(text: string): boolean {
  const letters = charsOf(text.replace(/\P{L}/gu, ''))
  const isDate = STAMP.test(text) && letters < DATE_LETTERS && /\b\d\d?\b/.test(text)
  return text !== '' && (letters < 2 || isDate || /^https?:\/\//.test(text))
}

export function anchorsOf(survey: Survey): Anchor[] {
  const { page } = survey
  const { elements } = page.tree
  const ownKey = page.webAddress(page.url) && addressKey(page.url)
  const isPermanent = !!ownKey && looksPermanent(page.url)
  const places = new Set(elements.flatMap(({ attribs }) => attribs.id ?? attribs.name ?? []))

  /** A permalink often has another address than its page: it names a post that is here, or adds to a story's address. */
  function leadsHere(link: Element, url: string, key: string, text: string): boolean {
    const fragment = decoded(anchorOf(url).slice(1))
    if (key === ownKey || /^#(?![/!])/.test(link.attribs.href ?? '')) return true
    if (/\d/.test(fragment) && places.has(fragment)) return true
    return isPermanent && key.startsWith(`${ownKey}?`) && charsOf(text) < SHORT_TEXT_CHARS
  }

  function roleOf(link: Element, url: string, key: string, text: string): Anchor['role'] {
    if (leadsHere(link, url, key, text)) return 'place'
    const { rel = '' } = link.attribs
    const isShort = charsOf(text) < SHORT_TEXT_CHARS
    if (isShort && (PROFILE_ADDRESS.test(key) || PERSON_NAMES.test(`${rel} ${namesOf(link)}`))) return 'person'
    if (isLabel(text) && !isInHeading(page, link)) return 'label'
    if (/\b(?:tag|category)\b/.test(rel) || (isShort && LABEL_ADDRESS.test(key))) return 'label'
    return isInProse(survey, link) ? 'prose' : 'page'
  }

  return elements.flatMap((element) => {
    const url = isLink(element) && !survey.of(element).isUnread && page.webAddress(element.attribs.href)
    // A bare `#` is a script's button.
    if (!url || element.attribs.href?.trim() === '#') return []
    const [key, text, parent] = [addressKey(url), headlineText(page, element), parentElement(element)]
    const slot = `${parent ? labelOf(parent) : ''} ${survey.of(element).chars > 0 ? 'text' : 'picture'}`
    return { element, key, text, slot, inHeading: isInHeading(page, element), role: roleOf(element, url, key, text) }
  })
}

export function anchorsIn(anchors: Anchor[], { start, end }: Span): Anchor[] {
  const from = firstIndex(anchors, ({ element }) => element.start >= start)
  return anchors.slice(from, from + LINKS_IN_REACH).filter(({ element }) => element.start < end)
}
