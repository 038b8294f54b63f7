import type { Rule } from '../../../shared/source/types'
import type { ArticleParts } from '../../extract/automatic/parts'
import { closest, type Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll, selectOne } from '../../page/select'
import { elementsIn, spanOf, wholePage } from '../../page/span'
import { BLOCKS, HEADINGS } from '../../page/tags'
import { lineOf } from '../../page/text'
import { namedSteps, quoted, selectorOfMost, tagOf } from './selector'
import { isConstant, lengthsOf, type Template } from './template'

const MOST_REMOVED = 8
const MOST_TRIED = 60
/** A shorter constant with no name may be chance. */
const LEAST_BOILERPLATE_LENGTH = 30
const QUOTED_LENGTH = 40
const CORE_SHARE = 0.8

/** The deepest box that holds most of what its page alone says. */
function mostChanging(template: Template, page: Page): Element | undefined {
  const { elements } = page.tree
  const changing = (element: Element) => lengthsOf(template, page, element).changing
  const least = Math.max(1, CORE_SHARE * (elements[0] ? changing(elements[0]) : 0))
  return elements.findLast((element) => changing(element) >= least && BLOCKS.has(element.name) && element.name !== 'p')
}

function removalsOf(page: Page, element: Element, isBoilerplate: boolean): string[] {
  const named = namedSteps(element)
  if (named.length > 0 || !isBoilerplate) return named
  const words = element.children.map((node) => (node.type === 'text' ? node.data.trim() : '')).find(Boolean)
  const isLong = lineOf(page, spanOf(element)).length >= LEAST_BOILERPLATE_LENGTH
  const opening = words?.match(/^[^\p{Cc}]{8,}/u)?.[0].slice(0, QUOTED_LENGTH)
  return isLong && opening ? [`${tagOf(element)}:contains(${quoted(opening)})`] : []
}

/** Selectors for the blocks of a body that are constant or were left out, which take none of the text with them. */
function removeList(template: Template, css: string, leftOut: Set<Element>): string[] {
  const bodies = template.pages.flatMap((page) => {
    const body = selectOne(page, css, wholePage(page))
    return body ? [{ page, span: spanOf(body) }] : []
  })
  const unwanted = new Set<Element>()
  const candidates = new Map<string, string[]>()
  for (const { page, span } of bodies) {
    let takenUpTo = 0
    for (const element of elementsIn(page, span)) {
      // A heading that recurs, such as "Ingredients", is how the writer sets the text out.
      const isBoilerplate =
        BLOCKS.has(element.name) && !HEADINGS.has(element.name) && isConstant(template, page, element)
      if (element.start < takenUpTo) unwanted.add(element)
      else if (isBoilerplate || leftOut.has(element)) {
        unwanted.add(element)
        takenUpTo = element.end
        const selectors = removalsOf(page, element, isBoilerplate)
        if (selectors.length > 0 && lineOf(page, spanOf(element))) candidates.set(selectors.join(), selectors)
      }
    }
  }
  const isSafe = (selector: string) =>
    bodies.every(({ page, span }) => selectAll(page, selector, span).every((element) => unwanted.has(element)))
  const chosen = [...candidates.values()].slice(0, MOST_TRIED).flatMap((selectors) => selectors.find(isSafe) ?? [])
  return [...new Set(chosen)].slice(0, MOST_REMOVED)
}

/** The rule for the body. Where the automatic choice is mostly the template's own text, the comparison overrules it. */
export function contentRule(template: Template, found: ArticleParts[]): { css: string; rule: Rule } | undefined {
  const { pages } = template
  const bodies = pages.map((page, at) => {
    const element = found[at]?.body?.element
    const { constant, changing } = element ? lengthsOf(template, page, element) : { constant: 0, changing: 0 }
    return changing > constant ? element : mostChanging(template, page)
  })
  const named = bodies.map((body) => closest(body ?? null, (each) => namedSteps(each).length > 0) ?? undefined)
  const css = selectorOfMost(pages, bodies) ?? selectorOfMost(pages, named)
  if (!css) return undefined
  const leftOut = found.flatMap(({ body, title }) => [...(body?.leftOut ?? []), ...(title ? [title] : [])])
  const remove = removeList(template, css, new Set(leftOut))
  return { css, rule: remove.length > 0 ? { css, remove } : css }
}
