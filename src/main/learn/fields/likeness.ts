import type { RuleObject } from '../../../shared/source/types'
import { type Element, nodeAround, type PageNode, parentElement, type Root } from '../../page/nodes'
import { elementsIn, type Span } from '../../page/span'
import { BLOCKS, tagSet } from '../../page/tags'
import { oneLine } from '../../page/text'
import type { Scope } from '../teach/types'
import type { Candidate } from './candidates'
import { columnOf, labelKeyOf, labelKeysIn, labelsBefore, stemOf } from './labels'
import { namesOtherPrice, wordsOf } from './naming'
import { type Field, isAddress, isMarkup } from './reading'
import { compact, rangesOfText, runsAround, runsIn } from './runs'
import type { Spot } from './spots'
import { isStruck } from './struck'
import { isInTeaser } from './teasers'

// Whether what a rule took on another page stands where the marked value stood.

const PATH_LEVELS = 8
const BLOCK_TAG = new RegExp(`</?(?:br|${[...BLOCKS].join('|')})\\b`, 'i')
const CELL_END = /<\/(?:td|th|h[1-6])>/i
const EMPHASIS = tagSet('i em b strong u sup sub mark code abbr q wbr')
/** Beyond this a value is prose, in which links and line breaks come and go. */
const LONGEST_SIMPLE_CHARS = 80
const SURE_COST = 0.3
const STRUCK_LIKENESS = 0.3
const TEASER_LIKENESS = 0.3

const isSureOfPlace = ({ view, cost, hasStrangers }: Candidate) => view === 'name' && cost <= SURE_COST && !hasStrangers

const namesOf = ({ attribs }: Element): string[] =>
  `${attribs.class ?? ''} ${attribs.id ?? ''} ${attribs.itemprop ?? ''}`
    .replace(/\d+/g, '')
    .split(/\s+/)
    .filter((name) => name.length > 1 && !/^(?:odd|even|first|last|alt)$/.test(name))

/** The elements around a span, the innermost first. */
function pathOf({ context: { page } }: Scope, span: Span): Element[] {
  const around = span.element ?? nodeAround(page.tree.root, span.start, span.end)
  const path: Element[] = []
  let at = around.type === 'tag' ? around : around.type === 'root' ? null : parentElement(around)
  for (; at && at.name !== 'body' && path.length < PATH_LEVELS; at = parentElement(at)) path.push(at)
  return path
}

const names = new WeakMap<Scope, Set<string>>()

function namesIn(scope: Scope): Set<string> {
  const known = names.get(scope) ?? new Set(elementsIn(scope.context.page, scope.span).flatMap(namesOf))
  names.set(scope, known)
  return known
}

function pathLikeness(example: Scope, own: Element[], found: Element[]): number {
  const [ownMarks, foundMarks] = [own, found].map(
    (path) => new Set(path.flatMap((each) => [each.name, ...namesOf(each)])),
  )
  if (!ownMarks?.size || !foundMarks?.size) return 1
  const shared = [...ownMarks].filter((mark) => foundMarks.has(mark)).length
  const overall = Math.min(1, 0.35 + (2 * shared * 0.9) / (ownMarks.size + foundMarks.size))

  const [ownNames = [], foundNames = []] = [own, found].map((path) => path.slice(0, 2).map(namesOf))
  // An element that keeps one of its names, as from `price sale` to `price`, is the same in another state.
  const lost = ownNames.filter((level) => !level.some((name) => foundMarks.has(name))).flat()
  const gained = foundNames.filter((level) => !level.some((name) => ownMarks.has(name))).flat()
  if (lost.length === 0) return overall
  const gainedWords = new Set(gained.flatMap(wordsOf))
  const isAkin = lost.flatMap(wordsOf).some((word) => gainedWords.has(word))
  // A name that the marked page has too, in another place, is another part of the template.
  if (gained.some((name) => namesIn(example).has(name))) return overall * (isAkin ? 0.75 : 0.5)
  return overall * (isAkin ? 0.95 : 0.75)
}

/** Whether a spot's label stands in the same text as a value. */
const hasCaption = ({ caption }: Spot, { context: { page } }: Scope, span: Span): boolean =>
  caption !== '' && runsIn(page, span).some(({ text }) => compact(text).includes(compact(stemOf(caption))))

function labelLikeness(candidate: Candidate, ownSpan: Span, scope: Scope, span: Span): number {
  const { spot } = candidate
  const { page } = scope.context
  if (spot.lead) return runsIn(page, span)[0]?.text.startsWith(spot.lead) ? 1 : 0.4
  if (spot.trailer) {
    const [next] = runsAround(page, scope.span, span, 1).after
    return labelKeyOf(next?.text ?? '') === labelKeyOf(spot.trailer.text) ? 1 : 0.6
  }
  if (hasCaption(spot, spot.scope, ownSpan)) return hasCaption(spot, scope, span) ? 1 : 0.6
  const [[own], [found]] = [labelsBefore(spot.scope, ownSpan), labelsBefore(scope, span)]
  const [ownKey = '', foundKey = ''] = [own, found].map((label) => labelKeyOf(label?.run.text ?? ''))
  if (!own || !ownKey || ownKey === foundKey) return 1
  const strength = spot.labels.find(({ run }) => run === own.run)?.strength ?? 0
  // A name of its own outweighs the words before it, which may be data after all.
  if (isSureOfPlace(candidate)) return 1 - 0.2 * strength ** 2
  // Under one of the marked page's other labels, it is that label's value.
  if (foundKey && found && found.strength > 0.5 && labelKeysIn(spot.scope).has(foundKey))
    return 1 - 0.8 * own.strength ** 2
  // "Price" may have become "Sale price".
  const isRelabelled = foundKey.split(' ').at(-1) === ownKey.split(' ').at(-1)
  return 1 - strength ** 2 * (labelKeysIn(scope).has(ownKey) ? 0.8 : isRelabelled ? 0.2 : 0.6)
}

/** What else may tell a value from those beside it: its column's heading, the icon before it, the words after it. */
function cuesAt({ context: { page }, span: scope }: Scope, span: Span): string[] {
  const [first] = runsIn(page, span)
  const { before, after } = runsAround(page, scope, span, 1)
  const gap = { start: before[0]?.node.end ?? scope.start, end: first?.node.start ?? span.start }
  const icon = elementsIn(page, gap).findLast(({ end, attribs }) => end <= gap.end && (attribs.src ?? attribs.class))
  const [next] = after
  const isOnLine =
    next && !BLOCK_TAG.test(page.source.slice(runsIn(page, span).at(-1)?.node.end ?? span.end, next.node.start))
  const heading = first && columnOf(page, first.node)?.label
  return [
    heading?.text ?? '',
    icon?.attribs.src ?? icon?.attribs.class ?? '',
    isOnLine && /^\p{L}[\p{L} .]{1,20}$/u.test(next.text) ? next.text : '',
  ]
}

/** A cue of the marked value's that this page has too, but beside something else, shows that the rule went astray. */
function cueLikeness(example: Scope, ownSpan: Span, scope: Scope, span: Span): number {
  const found = cuesAt(scope, span)
  const source = scope.context.page.source.slice(scope.span.start, scope.span.end)
  const isAstray = cuesAt(example, ownSpan).some(
    (cue, at) => cue && found[at] && found[at] !== cue && source.includes(cue) && !found[at]?.startsWith(cue),
  )
  return isAstray ? 0.4 : 1
}

/** Whether a span has several texts that more than emphasis sets apart, such as lines or links. */
function hasSeveralTexts({ context: { page } }: Scope, span: Span): boolean {
  const isEmphasis = (node: PageNode | Root | null) => node?.type === 'tag' && EMPHASIS.has(node.name)
  return runsIn(page, span)
    .slice(1)
    .some(({ node }) => !isEmphasis(node.parent) && !isEmphasis(node.prev))
}

/** A value that was one whole text should be so here too, and neither run on into the next nor be a part of one. */
function extentLikeness({ spot, rule }: Candidate, scope: Scope, span: Span): number {
  const { page } = scope.context
  const { regex, remove }: RuleObject = typeof rule === 'string' ? {} : rule
  const isOneText = spot.standsAlone && runsIn(spot.scope.context.page, spot.span).length === 1
  if (!isOneText || (remove === '*' && regex === undefined) || spot.value.length > LONGEST_SIMPLE_CHARS) return 1
  if (regex === undefined) {
    if (!/\p{L}/u.test(spot.value) || !hasSeveralTexts(scope, span)) return 1
    const { start, end } = tightened(scope, span, remove)
    return CELL_END.test(page.source.slice(start, end)) ? 0.6 : 0.85
  }
  const taken = oneLine(span.literal ?? '')
  return /^[\d.,]+$/.test(taken) || runsIn(page, span).some(({ text }) => text === taken) ? 1 : 0.7
}

/** The text that a rule took, without the row or the wrapper that it took it from. */
function tightened(scope: Scope, span: Span, removed: RuleObject['remove']): Span {
  const { page } = scope.context
  if (span.literal !== undefined) {
    const [range] = rangesOfText(page, span, span.literal)
    return range ?? span
  }
  const runs = runsIn(page, span).filter(({ node }) =>
    removed === '*' ? node.parent === span.element : !removed || !isStruck(scope, parentElement(node)),
  )
  const [first, last] = [runs[0], runs.at(-1)]
  return first && last
    ? { start: Math.max(first.node.start, span.start), end: Math.min(last.node.end, span.end) }
    : span
}

/** Whether a figure is struck out, or the words before it in its own text call it another price. */
function isFormerPrice({ name }: Field, scope: Scope, span: Span): boolean {
  const { page } = scope.context
  const node = runsIn(page, span)[0]?.node
  if (!node) return false
  const before = page.source.slice(node.start, span.start).split(/\d/).at(-1)
  const own = /^\D*/.exec(page.source.slice(span.start, Math.min(span.end, node.end)))?.[0]
  return isStruck(scope, parentElement(node)) || namesOtherPrice(name, `${before}${own}`)
}

/** Where a page lacks the value, a card for another product may have one under the same name. */
export function straysIntoTeaser(marked: Spot, found: Pick<Spot, 'scope' | 'span'>): boolean {
  const isIn = ({ scope, span }: typeof found) => isInTeaser(scope.context.page, pathOf(scope, span))
  return isIn(found) && !isIn(marked)
}

/** From 0 to 1, by the label, the names and the ancestors that the two places have in common. */
export function likenessOf(field: Field, candidate: Candidate, scope: Scope, taken: Span): number {
  const { spot, rule } = candidate
  const [ownTaken = spot.span] = candidate.own.spans
  const removed = typeof rule === 'string' ? undefined : rule.remove
  // These go by their element, whatever text it has.
  const isTextless = !!spot.data || isMarkup(field) || isAddress(field)
  const ownSpan = isTextless ? ownTaken : tightened(spot.scope, ownTaken, removed)
  const span = isTextless ? taken : tightened(scope, taken, removed)
  const [ownPath, foundPath] = [pathOf(spot.scope, ownSpan), pathOf(scope, span)]
  const path = pathLikeness(spot.scope, ownPath, foundPath)
  if (straysIntoTeaser(spot, { scope, span })) return path * TEASER_LIKENESS
  // A pattern cannot undo a script's escapes.
  if (spot.data) return taken.literal?.includes('\\') ? path * 0.5 : path
  if (isMarkup(field)) return path
  const [wasFormer, isFormer] = [isFormerPrice(field, spot.scope, ownSpan), isFormerPrice(field, scope, span)]
  // A list price may be struck out in a sale alone, but then it keeps its element.
  const isOtherPrice = isFormer ? !wasFormer : wasFormer && foundPath[0]?.name !== ownPath[0]?.name
  if (isOtherPrice) return path * STRUCK_LIKENESS
  const isGuided = isSureOfPlace(candidate) || (candidate.view === 'label' && candidate.cost <= SURE_COST)
  const cues = isGuided ? 1 : cueLikeness(spot.scope, ownSpan, scope, span)
  return path * cues * labelLikeness(candidate, ownSpan, scope, span) * extentLikeness(candidate, scope, taken)
}
