import type { RuleObject } from '../../shared/source/types'
import { piecesOfMarkup } from '../page/fragment'
import { attribute, type Element } from '../page/nodes'
import type { Page } from '../page/page'
import { decodeText } from '../page/parse'
import { matcher, selectAll, selectOne } from '../page/select'
import { elementsIn, type Piece, piecesOf, type Span } from '../page/span'
import { oneLine, textOf } from '../page/text'
import { markupIn } from './carried-markup'
import { jsonHolders, jsonSpans } from './json'
import { landmarkSpans, regexSpans } from './landmarks'
import { xpathSpans } from './xpath'

/** `split` takes every match as a record of its own, as `items` and `each` do. */
export type Take = 'first' | 'all' | 'split'

const clippedTo = (scope: Span, element: Element): Span => ({
  start: Math.max(element.start, scope.start),
  end: Math.min(element.end, scope.end),
  element,
})

/** The elements that a scope is, or begins inside of. */
export const ownElements = (scope: Span): Element[] =>
  scope.openers?.length ? scope.openers : scope.element ? [scope.element] : []

function cssSpans(page: Page, selector: string, scope: Span, take: Take): Span[] {
  const own = take === 'split' ? [] : ownElements(scope).filter(matcher(page, selector, scope.element))
  const leading = own.filter((element) => element.end < scope.end)
  const inside = take === 'first' ? [selectOne(page, selector, scope) ?? []].flat() : selectAll(page, selector, scope)
  const found = [...leading, ...inside]
  // The scope itself comes last, so that `title: a` also serves a message that is a link.
  return (found.length > 0 ? found : own).map((element) => clippedTo(scope, element))
}

function spansOfKind(page: Page, rule: RuleObject, scope: Span, take: Take): Iterable<Span> {
  if (rule.css !== undefined) return cssSpans(page, rule.css, scope, take)
  if (rule.xpath !== undefined) return xpathSpans(page, rule.xpath, scope)
  if (rule.json !== undefined && rule.attr === undefined) return jsonHolders(page, scope)
  if (rule.begin !== undefined || rule.end !== undefined) return landmarkSpans(page, rule, scope, take !== 'first')
  return narrows(rule) || rule.regex === undefined ? [scope] : regexSpans(page, rule.regex, scope)
}

const narrows = ({ regex, css, xpath, json, begin, end, attr }: RuleObject) =>
  regex !== undefined && (css ?? xpath ?? json ?? begin ?? end ?? attr) !== undefined

function attributeSpans(page: Page, name: string, span: Span): Span[] {
  const key = page.kind === 'xml' ? name : name.toLowerCase()
  const candidates = span.element ? ownElements(span) : [...ownElements(span), ...elementsIn(page, span)]
  const element = candidates.find((each) => attribute(each, key) !== undefined)
  return element ? [{ start: element.start, end: element.innerStart, element, literal: attribute(element, key) }] : []
}

/** Whether a pattern is written against tags rather than against the text between them. */
export const speaksOfMarkup = (pattern: string): boolean =>
  /<|="|='/.test(pattern.replace(/\(\?<|\\k<|\[\^[^\]]*\]/g, ''))

function narrowed(page: Page, rule: RuleObject, pattern: string, span: Span, keepsMarkup: boolean): Iterable<Span> {
  if (span.literal !== undefined || speaksOfMarkup(pattern)) return regexSpans(page, pattern, span)
  const { element } = span
  if (!keepsMarkup) return regexSpans(page, pattern, { ...span, literal: plainValue(page, rule, span) })
  const inner = element && {
    start: Math.max(span.start, element.innerStart),
    end: Math.min(span.end, element.innerEnd),
  }
  return regexSpans(page, pattern, inner ?? span)
}

function* valuesAt(page: Page, { attr, json }: RuleObject, match: Span): Generator<Span> {
  for (const span of attr === undefined ? [match] : attributeSpans(page, attr, match))
    yield* json === undefined ? [span] : jsonSpans(page, json, span)
}

/** The spans that one rule takes from a scope. With `keepsMarkup`, a narrowing `regex` cuts the source, not the text. */
export function findSpans(page: Page, rule: RuleObject, scope: Span, take: Take, keepsMarkup = false): Span[] {
  const pattern = narrows(rule) ? rule.regex : undefined
  const spans: Span[] = []
  // A JSON object is a record to cut up, never a value.
  const takesRecords = take === 'split' || (rule.fields ?? pattern) !== undefined
  // An attribute, a JSONPath or a pattern also picks among the matches: the first that has one is taken.
  const picks = take === 'first' && (pattern ?? rule.attr ?? rule.json) !== undefined
  for (const match of spansOfKind(page, rule, scope, picks && rule.css !== undefined ? 'all' : take)) {
    for (const span of valuesAt(page, rule, match)) {
      if (span.datum?.children && !takesRecords) continue
      for (const each of pattern === undefined ? [span] : narrowed(page, rule, pattern, span, keepsMarkup)) {
        spans.push(each)
        if (take === 'first') return spans
      }
    }
  }
  return spans
}

/** What a span holds, less what the rule removes. */
export function keptPieces(page: Page, rule: RuleObject, span: Span): Piece[] {
  const removed = [rule.remove ?? []].flat().join(', ')
  return piecesOf(page, span, removed ? matcher(page, removed, span.element) : undefined)
}

export function plainValue(page: Page, rule: RuleObject, span: Span): string {
  const carried = typeof span.datum?.value === 'string' ? span.datum.value : ''
  const markup = carried && markupIn(carried, rule)
  if (markup) return oneLine(markup === 'tags' ? textOf(piecesOfMarkup(page, carried)[1]) : decodeText(carried))
  const isMeta = span.literal === undefined && span.element?.name === 'meta'
  return oneLine(isMeta ? (span.element?.attribs.content ?? '') : textOf(keptPieces(page, rule, span)))
}
