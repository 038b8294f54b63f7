import { compileRegex } from '../../shared/regex'
import type { RuleObject } from '../../shared/source/types'
import { type Element, firstIndex } from '../page/nodes'
import type { Page } from '../page/page'
import { cut, type Span } from '../page/span'

type Found = { start: number; end: number }
type Landmarks = Pick<RuleObject, 'begin' | 'end' | 'from'>

const CLOSING_TAG = /^<\\?\/([a-z][\w-]*)(?:\\s\*)?>?$/i

const sourceOf = (page: Page, scope: Span) => scope.literal ?? page.source.slice(scope.start, scope.end)

function partOf(page: Page, scope: Span, start: number, end: number): Span {
  if (scope.literal === undefined) return cut(page, scope.start + start, scope.start + end)
  return { start: scope.start, end: scope.end, literal: scope.literal.slice(start, end) }
}

/** The first parentheses of each match, else the whole match. */
export function* regexSpans(page: Page, pattern: string, scope: Span): Generator<Span> {
  for (const { indices } of sourceOf(page, scope).matchAll(compileRegex(pattern, 'gd'))) {
    const range = indices && (indices.length > 1 ? indices.slice(1).find(Boolean) : indices[0])
    if (range && range[1] > range[0]) yield partOf(page, scope, ...range)
  }
}

function seek(text: string, chain: RegExp[], from: number): Found | null {
  let found: Found = { start: from, end: from }
  for (const landmark of chain) {
    landmark.lastIndex = found.end
    const match = landmark.exec(text)
    if (!match) return null
    found = { start: match.index, end: match.index + match[0].length }
  }
  return found
}

function seekBackwards(text: string, chain: RegExp[]): Found | null {
  let found: Found = { start: text.length, end: text.length }
  for (const landmark of chain) {
    let last: RegExpExecArray | undefined
    for (const match of text.slice(0, found.start).matchAll(landmark)) last = match
    if (!last) return null
    found = { start: last.index, end: last.index + last[0].length }
  }
  return found
}

/** The elements whose opening tags a landmark touches and that are still open after it. */
function openedBy(page: Page, start: number, end: number): Element[] {
  const { elements } = page.tree
  const touched = elements.slice(
    firstIndex(elements, (element) => element.innerStart > start),
    firstIndex(elements, (element) => element.start >= end),
  )
  return touched.filter((element) => element.end > end && element.innerStart > element.start)
}

/** What lies between `begin` and `end`, each time they occur. With `splits`, `begin` alone ends at the next one. */
export function* landmarkSpans(page: Page, rule: Landmarks, scope: Span, splits: boolean): Generator<Span> {
  const text = sourceOf(page, scope)
  const [begins, ends] = [[rule.begin ?? []].flat(), [rule.end ?? []].flat()]
  const [beginChain = [], endChain = []] = [begins, ends].map((chain) => chain.map((each) => compileRegex(each, 'g')))
  const closedName = ends.length === 1 ? CLOSING_TAG.exec(ends[0] ?? '')?.[1]?.toLowerCase() : undefined
  const isBackwards = rule.from === 'end'

  for (let from = 0; from <= text.length; ) {
    const begin = isBackwards && begins.length > 0 ? seekBackwards(text, beginChain) : seek(text, beginChain, from)
    if (!begin) return
    const textEnd = { start: text.length, end: text.length }
    let end: Found | null
    if (ends.length > 0)
      end = isBackwards && begins.length === 0 ? seekBackwards(text, endChain) : seek(text, endChain, begin.end)
    else end = (splits && seek(text, beginChain.slice(0, 1), Math.max(begin.end, begin.start + 1))) || textEnd
    if (!end) return

    const openers =
      scope.literal === undefined ? openedBy(page, scope.start + begin.start, scope.start + begin.end) : []
    const element = openers.findLast(({ name }) => name.toLowerCase() === closedName)
    // An element that nothing closes runs on to its parent's end, which may lie past the landmark.
    const elementEnd =
      element && Math.min(element.innerEnd - scope.start, element.end > element.innerEnd ? text.length : end.start)
    const span = partOf(page, scope, begin.end, elementEnd ?? end.start)
    yield span.literal === undefined ? { ...span, element, openers } : span

    if (isBackwards) return
    // The end of one may be the beginning of the next, as with `<hr>`.
    from = Math.max(begins.length > 0 ? (elementEnd ?? end.start) : end.end, from + 1)
  }
}
