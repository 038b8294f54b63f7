import type { Rule } from '../../../shared/source/types'
import { type Element, parentElement } from '../../page/nodes'
import { elementsIn, spanOf } from '../../page/span'
import { BLOCKS } from '../../page/tags'
import { lineOf, squeezed } from '../../page/text'
import { contentRule } from '../rules/content'
import { namedSteps } from '../rules/selector'
import { compareTemplates } from '../templates/template'
import { type Label, selectorsOf, shortest } from './candidates'

/** The box that holds a known text, and the parts of it that the text has not. */
interface Body {
  element: Element
  leftOut: Element[]
}

const OPENING_LENGTH = 24
const MOST_NODES = 20_000
/** The rest may stand elsewhere, as an opening paragraph does. */
const CORE_SHARE = 0.85

function bodyOf({ scope: { context, span }, value }: Label): Body | undefined {
  const known = squeezed(String(value).slice(0, 50_000))
  const elements = [...(span.element ? [span.element] : []), ...elementsIn(context.page, span)].slice(0, MOST_NODES)
  const amounts = new Map(elements.map((element) => [element, 0]))
  for (const element of elements.toReversed()) {
    const texts =
      element.name === 'head'
        ? []
        : element.children.flatMap((node) => (node.type === 'text' ? squeezed(node.data) : []))
    // A word or two may be anywhere.
    const own = texts.filter(
      (text) => text.length >= Math.min(12, known.length) && known.includes(text.slice(0, OPENING_LENGTH)),
    )
    const amount = (amounts.get(element) ?? 0) + own.join('').length
    const parent = parentElement(element)
    amounts.set(element, amount)
    if (parent && element.name !== 'head' && amounts.has(parent))
      amounts.set(parent, (amounts.get(parent) ?? 0) + amount)
  }
  const most = elements.reduce((high, each) => Math.max(high, amounts.get(each) ?? 0), 1)
  const element = elements.findLast((each) => (amounts.get(each) ?? 0) >= most * CORE_SHARE)
  const isForeign = (part: Element) => {
    const text = squeezed(lineOf(context.page, spanOf(part)))
    return (
      !amounts.get(part) &&
      !known.includes(text.slice(0, OPENING_LENGTH)) &&
      (BLOCKS.has(part.name) || !!part.attribs.class)
    )
  }
  const foreignIn = (box: Element): Element[] =>
    box.children.flatMap((part) =>
      part.type !== 'tag' ? [] : isForeign(part) ? part : amounts.get(part) ? foreignIn(part) : [],
    )
  // One story may be a single paragraph, and the next not.
  const box = element?.name === 'p' && element.parent !== span.element ? (parentElement(element) ?? element) : element
  return box && { element: box, leftOut: foreignIn(box) }
}

/** Rules that may give the stored texts on today's pages. */
export function bodyRules(labels: Label[]): Rule[] {
  const found = labels.flatMap((label) => {
    const body = bodyOf(label)
    return body ? { page: label.scope.context.page, body } : []
  })
  const pages = [...new Set(found.map(({ page }) => page))]
  const ofTemplate =
    pages.length > 1 && pages.length === found.length ? contentRule(compareTemplates(pages), found) : undefined
  const plain = found.slice(0, 2).flatMap(({ body: { element, leftOut } }) => {
    const remove = [...new Set(leftOut.flatMap((part) => namedSteps(part).slice(0, 1)))].slice(0, 6)
    return selectorsOf(element).flatMap((css) => [css, ...(remove.length > 0 ? [shortest({ css, remove })] : [])])
  })
  return [...(ofTemplate ? [ofTemplate.rule] : []), ...plain]
}
