import { bestOf, mean, sum } from '../../../shared/counts'
import type { Rule } from '../../../shared/source/types'
import type { ArticleParts } from '../../extract/automatic/parts'
import { type Element, outermost, parentElement } from '../../page/nodes'
import { selectAll, selectOne } from '../../page/select'
import { holds, spanOf, wholePage } from '../../page/span'
import { HEADINGS, tagSet } from '../../page/tags'
import type { Template } from '../templates/template'
import { type BodyText, bodyTextsOf } from './body-text'
import { namedSteps, quoted, selectorOfMost, selectorsFor, tagOf } from './selector'

/** A page with the element that a selector takes from it. */
interface Box {
  text: BodyText
  element: Element
}

const MOST_BOXES = 6
const MOST_REMOVED = 8
const MOST_REMOVALS_TRIED = 120
const QUOTABLE = /^[\p{L}\p{M}\p{N} ,.:!?-]{8,40}(?![\p{L}\p{M}])|^[\p{L}\p{M}\p{N}]{40}/u
const TEMPLATE_TAGS = tagSet('h1 header footer nav aside form time')
/** A rule may fall this far short of the automatic body, which it will outlast on odd pages. */
const LEAST_MEAN_FIT = 0.95
const LEAST_MEDIAN_FIT = 0.98

const medianOf = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0

/** The distinct ways to take one element from every page, each by its plainest selector. */
function boxesOf(texts: BodyText[]): { css: string; boxes: Box[] }[] {
  const bodies = texts.map(({ element }) => element)
  const parents = bodies.flatMap((body) => parentElement(body) ?? [])
  const ways = new Map<string, { css: string; boxes: Box[]; isSole: boolean }>()
  for (const css of new Set([...bodies, ...parents].flatMap((element) => selectorsFor(element).slice(0, 12)))) {
    const found = texts.map(({ page }) => selectAll(page, css, wholePage(page)))
    const boxes = texts.flatMap((text, at) => (found[at]?.[0] ? { text, element: found[at][0] } : []))
    const key = boxes.map(({ element }) => element.id).join()
    const isSole = found.every(({ length }) => length === 1)
    // The first `div` in some box is too likely to be another one on the next page.
    const isFirm = isSole || !/ (?:div|span|td|table)$/.test(css)
    if (isFirm && boxes.length === texts.length && (!ways.has(key) || (isSole && !ways.get(key)?.isSole)))
      ways.set(key, { css, boxes, isSole })
  }
  const reachOf = ({ boxes }: { boxes: Box[] }) =>
    mean(
      boxes.map(
        ({ text, element }) =>
          (2 * text.of(element).wanted) / (text.total + text.of(element).wanted + text.of(element).unwanted / 3 || 1),
      ),
    )
  return [...ways.values()].sort((a, b) => reachOf(b) - reachOf(a)).slice(0, MOST_BOXES)
}

/** The outermost parts of a box that hold none of the article's text. */
function clutterIn({ text, element }: Box): Element[] {
  return element.children.flatMap((child) => {
    if (child.type !== 'tag' || text.of(child).unwanted === 0) return []
    return text.of(child).wanted === 0 ? child : clutterIn({ text, element: child })
  })
}

/** Ways to name a part, and ways to point at it that would also hit whatever another article has in its place. */
function removalsOf({ text, element: box }: Box, part: Element): { named: string[]; placed: string[] } {
  const tag = tagOf(part)
  const inner = part.children.filter((child) => child.type === 'tag').slice(0, 3)
  // A heading's id is its anchor, made of its words.
  const named = namedSteps(part).filter((step) => !HEADINGS.has(tag) || step.startsWith('.') || step.startsWith('['))
  const words = part.children.map((node) => (node.type === 'text' ? node.data.trim() : '')).find(Boolean)
  const opening = text.boilerplate.has(part) && words?.match(QUOTABLE)?.[0].trimEnd()
  const isLabel = text.labels.some((label) => holds(part, label))
  const hasPlace = part.parent === box && (isLabel || tag === 'div')
  return {
    named: [...named, ...(named.length === 0 ? inner.flatMap((child) => namedSteps(child).slice(0, 1)) : [])],
    placed: [
      ...(TEMPLATE_TAGS.has(tag) ? [tag] : []),
      ...(hasPlace ? [`> ${tag}:first-of-type`, `> ${tag}:last-of-type`] : []),
      ...(opening ? [`${tag}:contains(${quoted(opening)})`] : []),
      ...named.slice(0, 1).map((step) => `${step} ~ *`),
    ],
  }
}

function removedFrom({ text, element }: Box, selectors: string[]) {
  const parts = selectors.length > 0 ? outermost(selectAll(text.page, selectors.join(), spanOf(element))) : []
  return {
    wanted: sum(parts.map((part) => text.of(part).wanted)),
    unwanted: sum(parts.map((part) => text.of(part).unwanted)),
  }
}

/** Selectors for the parts that the template puts into the body. What a writer put into one text is left alone. */
function removeList(boxes: Box[]): string[] {
  const removals = boxes.flatMap((box) =>
    clutterIn(box)
      .slice(0, MOST_REMOVALS_TRIED)
      .map((part) => removalsOf(box, part)),
  )
  const named = new Set(removals.flatMap((each) => each.named))
  const isSafe = (selector: string) => {
    const hits = boxes
      .map((box) => ({ ...removedFrom(box, [selector]), total: box.text.total }))
      .filter(({ wanted, unwanted }) => wanted + unwanted > 0)
    if (!named.has(selector)) return hits.length >= boxes.length * 0.75 && hits.every(({ wanted }) => wanted === 0)
    const rightCount = hits.filter(({ wanted }) => wanted === 0).length
    const isHarmless = hits.every(({ wanted, total }) => wanted < total / 2 || wanted < 200)
    return isHarmless && rightCount >= Math.max(Math.min(2, boxes.length / 2), hits.length * 0.6)
  }
  const candidates = [...new Set([...named, ...removals.flatMap(({ placed }) => placed)])]
  const safe = candidates.slice(0, MOST_REMOVALS_TRIED).filter(isSafe)
  const gainOf = (selectors: string[]) => sum(boxes.map((box) => removedFrom(box, selectors).unwanted))
  const chosen: string[] = []
  for (const options of [safe.filter((selector) => named.has(selector)), safe]) {
    while (chosen.length < MOST_REMOVED) {
      const best = bestOf(options, (selector) => gainOf([...chosen, selector]))
      if (!best || gainOf([...chosen, best]) <= gainOf(chosen)) break
      chosen.push(best)
    }
  }
  const whole = gainOf(chosen)
  // A later selector may take in an earlier one.
  return chosen.reduce((kept, selector) => {
    const rest = kept.filter((each) => each !== selector)
    return gainOf(rest) === whole ? rest : kept
  }, chosen)
}

/** The selector of an opening paragraph that stands before the body on most pages. */
function leadOf(boxes: Box[]): string | undefined {
  const leads = boxes.map(({ text: { lead }, element }) => (lead && !holds(element, lead) ? lead : undefined))
  const pages = boxes.flatMap(({ text }, at) => (leads[at] ? text.page : []))
  const css = pages.length >= boxes.length / 2 ? selectorOfMost(pages, leads.filter(Boolean)) : undefined
  return css && boxes.every(({ text: { page } }) => selectAll(page, css, wholePage(page)).length <= 1) ? css : undefined
}

/**
 * The rule for the body of a template's pages: one box, less what the template puts into it. None where no rule comes
 * close to the automatic bodies, unless those hold constant text.
 */
export function contentRule(template: Template, found: ArticleParts[]): { css: string; rule: Rule } | undefined {
  const texts = bodyTextsOf(template, found).filter(({ total }) => total > 0)
  if (texts.length === 0) return undefined
  const options = boxesOf(texts).map(({ css, boxes }) => {
    const remove = removeList(boxes)
    const isSole = boxes.every(({ text: { page } }) => selectAll(page, css, wholePage(page)).length === 1)
    const lead = isSole ? leadOf(boxes) : undefined
    const fits = boxes.map((box) => {
      const { text, element } = box
      const [held, removed] = [text.of(element), removedFrom(box, remove)]
      const opening = lead ? selectOne(text.page, lead, wholePage(text.page)) : undefined
      const kept = held.wanted - removed.wanted + (opening && !holds(element, opening) ? text.of(opening).wanted : 0)
      return (2 * kept) / (kept + held.unwanted - removed.unwanted + text.total - removed.wanted || 1)
    })
    const whole = {
      css: lead ? `${lead}, ${css}` : css,
      ...(lead && { all: true }),
      ...(remove.length > 0 && { remove }),
    }
    return {
      css,
      rule: lead || remove.length > 0 ? whole : css,
      fits,
      worth: mean(fits) + medianOf(fits) - remove.length / 500,
    }
  })
  const best = bestOf(options, ({ worth }) => worth)
  const automaticFit = mean(
    texts.map(({ page, total, boilerplate, element, of }) => {
      const { body } = found[template.pages.indexOf(page)] ?? {}
      const kept = [...boilerplate].filter((block) => !body?.leftOut.some((part) => holds(part, block)))
      return body?.element === element ? (2 * total) / (2 * total + sum(kept.map((block) => of(block).unwanted))) : 0
    }),
  )
  const isClose = best && (mean(best.fits) >= LEAST_MEAN_FIT * automaticFit || medianOf(best.fits) >= LEAST_MEDIAN_FIT)
  return isClose ? { css: best.css, rule: best.rule } : undefined
}
