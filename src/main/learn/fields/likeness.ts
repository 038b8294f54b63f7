import { type Element, nodeAround, parentElement } from '../../page/nodes'
import { elementsIn, type Span } from '../../page/span'
import type { Scope } from '../teach/types'
import type { Candidate } from './candidates'
import { type Label, labelKeyOf, labelKeysIn, labelsBefore } from './labels'
import { wordsOf } from './naming'
import { runsIn } from './runs'

// Whether what a rule took on another page stands where the marked value stood.

const PATH_LEVELS = 8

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

  const [ownNames = [], foundNames = []] = [own, found].map((path) => path.slice(0, 2).flatMap(namesOf))
  const lost = ownNames.filter((name) => !foundMarks.has(name))
  const gained = foundNames.filter((name) => !ownMarks.has(name))
  if (lost.length === 0) return overall
  // A name that the marked page has too, in another place, is another part of the template.
  if (gained.some((name) => namesIn(example).has(name))) return overall * 0.5
  const gainedWords = new Set(gained.flatMap(wordsOf))
  return overall * (lost.flatMap(wordsOf).some((word) => gainedWords.has(word)) ? 0.95 : 0.75)
}

function labelLikeness({ spot, view }: Candidate, own: Label | undefined, scope: Scope, span: Span): number {
  const [found] = labelsBefore(scope, span)
  const [ownKey, foundKey] = [own, found].map((label) => labelKeyOf(label?.run.text ?? ''))
  if (!own || !ownKey || ownKey === foundKey) return 1
  const strength = spot.labels.find(({ run }) => run === own.run)?.strength ?? 0
  const isAnotherRow =
    labelKeysIn(scope).has(ownKey) ||
    (!!foundKey && (found?.strength ?? 0) > 0.5 && labelKeysIn(spot.scope).has(foundKey))
  return 1 - strength ** 2 * (isAnotherRow ? 0.8 : view === 'name' ? 0.2 : 0.6)
}

/** From 0 to 1, by the label, the names and the ancestors that the two places have in common. */
export function likenessOf(candidate: Candidate, scope: Scope, span: Span): number {
  const { spot, own } = candidate
  const [ownSpan = spot.span] = own.spans
  const path = pathLikeness(spot.scope, pathOf(spot.scope, ownSpan), pathOf(scope, span))
  if (spot.data) return path
  const label = labelLikeness(candidate, labelsBefore(spot.scope, ownSpan)[0], scope, span)
  // One text that has become several has taken in something more, such as a second author.
  const hasGrown =
    /\p{L}/u.test(spot.value) &&
    runsIn(spot.scope.context.page, ownSpan).length === 1 &&
    runsIn(scope.context.page, span).length > 1 &&
    (typeof candidate.rule === 'string' || !(candidate.rule.regex ?? candidate.rule.remove))
  return path * label * (hasGrown ? 0.9 : 1)
}
