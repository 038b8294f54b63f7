import { withoutAnchor } from '../../shared/address'
import { closest, type Element } from '../page/nodes'
import type { Page } from '../page/page'
import { elementsIn, type Span, spanOf } from '../page/span'
import { HEADINGS } from '../page/tags'
import { lineOf } from '../page/text'
import { ownElements } from './find'

export const isHeading = ({ name }: Element): boolean => HEADINGS.has(name)
export const isLink = ({ name, attribs }: Element): boolean => (name === 'a' || name === 'area') && 'href' in attribs

export const hrefOf = (element: Element): string | undefined =>
  element.attribs.href ?? (element.name.endsWith('frame') ? element.attribs.src : undefined)

/** The heading that a link is in, or holds. */
export function headingOf(page: Page, link: Element): Element | undefined {
  return closest(link, isHeading) ?? elementsIn(page, spanOf(link)).find(isHeading)
}

function weightOf(page: Page, link: Element, url: string): number {
  const rel = link.attribs.rel ?? ''
  if (/\b(tag|author|category)\b/i.test(rel) || link.attribs.href?.trim().length === 0) return 0
  if (/\bbookmark\b/i.test(rel)) return 2000
  const heading = headingOf(page, link)
  const textLength = Math.min(lineOf(page, spanOf(link)).length, 100)
  // A link to a place on this page is a message's permalink at best, and never beats a link to another page.
  if (withoutAnchor(url) === withoutAnchor(page.url)) return 0.5
  return (heading ? 1000 - 100 * Number(heading.name[1]) : 1) + textLength
}

/** The link that a teaser stands for: its headline's, else the address that it gives most words to. */
export function mainLink(page: Page, span: Span): Element | undefined {
  const own = ownElements(span).find((element) => hrefOf(element) !== undefined)
  if (own) return own
  const links = elementsIn(page, span).filter(isLink)
  const byAddress = new Map<string, { link: Element; weight: number; total: number }>()
  for (const link of links) {
    const url = page.webAddress(link.attribs.href)
    if (!url) continue
    const weight = links.length > 1 ? weightOf(page, link, url) : 1
    const best = byAddress.get(url) ?? { link, weight, total: 0 }
    // A second link to it, on a picture or a "read more", counts as a few words.
    const total = Math.max(weight, best.weight) + (byAddress.has(url) && weight >= 1 ? 20 : 0)
    byAddress.set(url, weight > best.weight ? { link, weight, total } : { ...best, total })
  }
  const [best] = [...byAddress.values()].sort((a, b) => b.total - a.total)
  return best?.link ?? closest(span.element ?? null, isLink) ?? undefined
}
