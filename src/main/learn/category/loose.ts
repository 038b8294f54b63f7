import { isLink } from '../../extract/main-link'
import { type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, spanOf } from '../../page/span'
import { quoted, tagOf } from '../rules/selector'
import { pageKey } from '../suggest/addresses'
import { stepsTo } from './steps'

const MOST_STRAYS = 20
const MOST_GUARDS = 4
const PAGE_PART = /(?<=[?&])[\w-]+=(?=\d+$)|\/page\//

/** Cards with no list around them are known by the headings beside them, and bare links by their addresses or line ends. */
export function looseHeadsOf(box: Element, steps: string[]): string[] {
  const [start = '/'] = /^.*[/=](?=[^/])/.exec(box.attribs.href ?? '') ?? []
  const asLink = isLink(box) ? [...(start === '/' ? [] : [`a[href^=${quoted(start)}]`]), 'a:has(+ br)'] : []
  const within = `${stepsTo(parentElement(box) ?? box).all[0]} > `
  return [...steps, ...asLink].flatMap((step) => [
    within + step,
    `h1 ~ ${step}`,
    `h1 ~ ${step}:not(h1 ~ :is(h2, h3, h4, hr) ~ *)`,
    `h2 ~ ${step}`,
  ])
}

/** Selectors of what is marked up like a card and leads to another of the listing's pages, or has parts that cards lack. */
export function guardsAgainst(
  strays: { page: Page; element: Element }[],
  card: Element,
  listingKeys: string[],
): string[] {
  const ownTags = card.children.flatMap((node) => (node.type === 'tag' ? node.name : []))
  const guards = strays.slice(0, MOST_STRAYS).flatMap(({ page, element }) => {
    const links = [element, ...elementsIn(page, spanOf(element))].filter(isLink)
    const [byAddress] = links.flatMap(({ attribs: { href = '' } }) => {
      const [url, part] = [page.webAddress(href), PAGE_PART.exec(href)?.[0]]
      if (!url || !listingKeys.includes(pageKey(url))) return []
      return part && pageKey(url) !== listingKeys[0] ? `[href*=${quoted(part)}]` : `[href=${quoted(href)}]`
    })
    if (byAddress) return isLink(element) ? byAddress : `:has(${byAddress})`
    const odd = element.children.find((node): node is Element => node.type === 'tag' && !ownTags.includes(node.name))
    return odd ? `:has(> ${tagOf(odd)})` : []
  })
  return [...new Set(guards)].slice(0, MOST_GUARDS)
}
