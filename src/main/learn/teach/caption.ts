import type { Caption } from '../../../shared/teaching'
import { closest, type Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { spanOf } from '../../page/span'
import { tagSet } from '../../page/tags'
import { lineOf } from '../../page/text'
import { isElement } from '../records/types'

const HEADS = tagSet('th dt')
/** Their colon is part of a headline. */
const HEADLINES = tagSet('a h1 h2 h3 h4')
const WORDS = String.raw`\p{L}[\p{L}\p{M}.-]{0,20}(?: [\p{L}\p{M}.-]{1,20}){0,2}`
const WITH_VALUE = new RegExp(String.raw`^(${WORDS})\s*(?::\s|：)\s*([^:：]{1,60})$`, 'u')
const ALONE = new RegExp(String.raw`^(${WORDS})\s*([:：])?$`, 'u')

/** What the page calls an element's value: “Weight: 3 kg” within it, or a label just before it. */
export function captionOf(page: Page, element: Element): Caption | null {
  if (!closest(element, ({ name }) => HEADLINES.has(name))) {
    const [, name, value] = WITH_VALUE.exec(lineOf(page, spanOf(element))) ?? []
    if (name && value) return { name, value }
  }
  const siblings = element.parent?.children ?? []
  const textOf = (node: (typeof siblings)[number]) =>
    isElement(node) ? lineOf(page, spanOf(node)) : node.type === 'text' ? node.data.trim() : ''
  const before = siblings.slice(0, siblings.indexOf(element)).findLast(textOf)
  const [, name, colon] = (before && ALONE.exec(textOf(before))) ?? []
  const isHead = before && isElement(before) && HEADS.has(before.name)
  return name && (colon || isHead) ? { name, value: null } : null
}
