import { isLink } from '../../extract/main-link'
import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, spanOf } from '../../page/span'
import { classesOf } from '../records/shape'

const CARD_LEVELS = 4
const LONGEST_CARD_CHARS = 4000
const MOST_SIBLINGS = 20

/** Where a small element with a picture leads. */
function targetOf(page: Page, element: Element): string | undefined {
  if (element.end - element.start > LONGEST_CARD_CHARS) return undefined
  const parts = [element, ...elementsIn(page, spanOf(element))]
  const url = parts.some(({ name }) => name === 'img') && page.webAddress(parts.find(isLink)?.attribs.href)
  return url && url !== page.url ? url : undefined
}

/** Whether a value, given by the elements around it from the innermost, is in one of some like cards for other pages. */
export function isInTeaser(page: Page, path: Element[]): boolean {
  return path.slice(0, CARD_LEVELS).some((card) => {
    const target = targetOf(page, card)
    const kin = (card.parent?.children ?? []).filter(
      (node): node is Element =>
        node.type === 'tag' && node.name === card.name && classesOf(node)[0] === classesOf(card)[0],
    )
    return !!target && kin.slice(0, MOST_SIBLINGS).some((other) => (targetOf(page, other) ?? target) !== target)
  })
}
