import { countsOf } from '../../../shared/counts'
import type { ArticleParts } from '../../extract/automatic/parts'
import { type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, holds, spanOf } from '../../page/span'
import { BLOCKS, tagSet, UNREAD } from '../../page/tags'
import { lineOf } from '../../page/text'
import { isConstant, lengthsOf, type Template } from '../templates/template'

/** Characters of text that are thought to be the article's own, and of other text. */
interface Amount {
  wanted: number
  unwanted: number
}

/** One page's text, divided by its automatic body and by what its template shows to be constant. */
export interface BodyText {
  page: Page
  element: Element
  lead?: Element
  /** The title and the date. */
  labels: Element[]
  /** The blocks of the body that are the same on every page. */
  boilerplate: Set<Element>
  total: number
  of(element: Element): Amount
}

const CORE_SHARE = 0.8
const ON_EVERY_PAGE = 0.85
const LONGEST_BOILERPLATE = 2000
const WRITERS_TAGS = tagSet('p ul ol table h2 h3 h4 h5 h6')
const CAPTION = /caption|credit/i

const isCaption = ({ name, attribs }: Element) =>
  name === 'figure' || name === 'figcaption' || CAPTION.test(attribs.class ?? '')

/** The automatic body, unless that is mostly the template's own text: then the box with most of what the page alone says. */
function bodyOf(template: Template, page: Page, { body }: ArticleParts): ArticleParts['body'] {
  const changingIn = (element: Element) => lengthsOf(template, page, element).changing
  const kept = (name: 'constant' | 'changing') =>
    body
      ? body.leftOut.reduce(
          (sum, part) => sum - lengthsOf(template, page, part)[name],
          lengthsOf(template, page, body.element)[name],
        )
      : 0
  if (kept('changing') > kept('constant') / 3) return body
  const { elements } = page.tree
  const least = Math.max(1, CORE_SHARE * (elements[0] ? changingIn(elements[0]) : 0))
  const element = elements.findLast((each) => changingIn(each) >= least && BLOCKS.has(each.name) && each.name !== 'p')
  return element && { element, leftOut: [] }
}

function constantBlocks(template: Template, page: Page, body: Element): [Element, string][] {
  let takenUpTo = 0
  return elementsIn(page, spanOf(body)).flatMap((element): [Element, string][] => {
    const isBox = BLOCKS.has(element.name) || !!element.attribs.class
    const isShort = lengthsOf(template, page, element).constant <= LONGEST_BOILERPLATE
    if (element.start < takenUpTo) return []
    if (element.name === 'pre' || element.name === 'code') takenUpTo = element.end
    else if (isBox && isShort && isConstant(template, page, element)) {
      takenUpTo = element.end
      return [[element, lineOf(page, spanOf(element))]]
    }
    return []
  })
}

function amountsOf(page: Page, roots: Element[], clutter: Set<Element>, moot = new Set<Element>()): Amount[] {
  const { elements } = page.tree
  const states: (keyof Amount | 'neither')[] = []
  for (const element of elements) {
    const above = states[parentElement(element)?.id ?? -1] ?? 'unwanted'
    // A caption is not part of the running text, but a reader of the feed would miss it.
    if (
      above === 'neither' ||
      UNREAD.has(element.name) ||
      moot.has(element) ||
      (above === 'wanted' && isCaption(element))
    )
      states.push('neither')
    else states.push(roots.includes(element) ? 'wanted' : clutter.has(element) ? 'unwanted' : above)
  }
  const amounts = elements.map((): Amount => ({ wanted: 0, unwanted: 0 }))
  for (const element of elements.toReversed()) {
    const [own, state, above] = [amounts[element.id], states[element.id], amounts[parentElement(element)?.id ?? -1]]
    if (!own || !state || state === 'neither') continue
    for (const node of element.children) if (node.type === 'text') own[state] += node.data.replace(/\s+/g, '').length
    if (above) [above.wanted, above.unwanted] = [above.wanted + own.wanted, above.unwanted + own.unwanted]
  }
  return amounts
}

/** Where in the source an element's wanted text begins or ends. */
function edgeOf(element: Element, amounts: Amount[], side: 'start' | 'end'): number {
  const wanted = element.children.filter((node) =>
    node.type === 'tag' ? amounts[node.id]?.wanted : node.type === 'text' && node.data.trim(),
  )
  const node = wanted.at(side === 'start' ? 0 : -1)
  return node?.type === 'tag' ? edgeOf(node, amounts, side) : (node ?? element)[side]
}

export function bodyTextsOf(template: Template, found: ArticleParts[]): BodyText[] {
  const bodies = template.pages.flatMap((page, at) => {
    const parts = found[at] ?? {}
    const body = bodyOf(template, page, parts)
    return body ? { page, parts, body, constants: constantBlocks(template, page, body.element) } : []
  })
  const uses = countsOf(bodies.flatMap(({ constants }) => [...new Set(constants.map(([, line]) => line))]))
  return bodies.map(({ page, parts, body: { element, lead, leftOut }, constants }) => {
    const everywhere = constants.filter(([, line]) => (uses.get(line) ?? 0) >= bodies.length * ON_EVERY_PAGE)
    const isShort = (part: Element) => part.end - part.start < (element.end - element.start) / 2 || part === parts.title
    const labels = [parts.title, parts.published?.element].filter((part) => part !== undefined).filter(isShort)
    const roots = lead ? [element, lead] : [element]
    const blocks = everywhere.map(([block]) => block)
    const changing = amountsOf(page, roots, new Set([...labels, ...leftOut, ...blocks]))
    const [first, last] = [edgeOf(element, changing, 'start'), edgeOf(element, changing, 'end')]
    // A plain line that recurs inside the text, such as "Ingredients", is how the writer sets it out.
    const boilerplate = new Set(blocks.filter(({ attribs, start }) => attribs.class || start < first || start >= last))
    const clutter = new Set([...labels, ...leftOut, ...boilerplate])
    // In a box that holds the text alone, a plain list of links is the writer's, whatever it looks like.
    const isWriters = (part: Element) =>
      WRITERS_TAGS.has(part.name) &&
      !part.attribs.class &&
      !boilerplate.has(part) &&
      !labels.some((label) => holds(element, label)) &&
      (part.name !== 'p' || (part.start > first && part.end < last))
    const amounts = amountsOf(page, roots, clutter, new Set(leftOut.filter(isWriters)))
    const of = ({ id }: Element) => amounts[id] ?? { wanted: 0, unwanted: 0 }
    return { page, element, lead, labels, boilerplate, total: amounts[0]?.wanted ?? 0, of }
  })
}
