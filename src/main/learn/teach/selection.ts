import { bestOf } from '../../../shared/counts'
import { ProblemError } from '../../../shared/problem'
import { findSpans } from '../../extract/find'
import { type Element, parentElement } from '../../page/nodes'
import { elementsIn, spanOf } from '../../page/span'
import { classesOf } from '../records/shape'
import { sharedSteps } from '../rules/like-selectors'
import { ancestorsOf, isPlainName, namedSteps, placeAmongKin, quoted, stableNamesOf, tagOf } from '../rules/selector'
import { routeTo } from './like'
import type { Scope } from './types'

/** What a selector should take from some scopes. */
export interface Selection<Taken> {
  scopes: Scope[]
  /** What a matched element stands for: itself, or the address that it leads to. */
  takenOf(element: Element, scope: Scope): Taken | undefined
  /** What the operator pointed at, with its like. */
  wanted: Set<Taken>
  /** What the operator pointed at. Each is taken, or left out, without fail. */
  included: Taken[]
  excluded: Taken[]
  /** Selectors to try, the plainest first. */
  candidates: string[]
}

interface Option<Taken> {
  css: string
  matches: { element: Element; taken: Taken }[]
  taken: Set<Taken>
}

const MOST_PARTS = 4
const MOST_CANDIDATES = 240
const QUALIFIER_REACH = 4
const MOST_INNER = 40

/** Selectors that spell out the way to an element, for markup that names nothing. */
export function routeSelectors(element: Element, like: Element[], scope: Scope): string[] {
  const route = routeTo(element, scope)
  const steps: string[] = []
  const selectors: string[] = []
  let level = like
  for (const step of route.toReversed()) {
    const place = placeAmongKin(step)
    const hasKin =
      place > 0 ||
      (step.parent?.children ?? []).some((node) => node !== step && 'name' in node && node.name === step.name)
    const isFixed = hasKin && level.every((each) => placeAmongKin(each) === place)
    const [shared = tagOf(step)] = sharedSteps(level)
    steps.unshift(isFixed && shared === tagOf(step) ? `${shared}:nth-of-type(${place + 1})` : shared)
    selectors.push(steps.join(' > '))
    level = [...new Set(level.flatMap((each) => parentElement(each) ?? []))].slice(0, MOST_INNER)
  }
  const isFromScope = scope.span.element && route[0]?.parent === scope.span.element
  return isFromScope ? [`:scope > ${steps.join(' > ')}`, ...selectors] : selectors
}

/** What may set an element apart from its like, the most telling first. */
function marksOf(element: Element, { context }: Scope): string[] {
  const classes = (each: Element) => classesOf(each).flatMap((name) => (isPlainName(name) ? `.${name}` : []))
  const inner = (each: Element) => elementsIn(context.page, spanOf(each)).slice(0, MOST_INNER)
  const innerMarks = (each: Element) => [...inner(each).flatMap(stableNamesOf), ...inner(each).map(tagOf)]
  const near = ancestorsOf(element, QUALIFIER_REACH)
  const stepOf = (each: Element) => namedSteps(each)[0] ?? tagOf(each)
  const { href } = element.attribs
  return [
    ...namedSteps(element),
    ...ancestorsOf(element, QUALIFIER_REACH * 3).flatMap((each) => stableNamesOf(each).map((name) => `${name} *`)),
    ...classes(element),
    ...near.flatMap((each) => classes(each).map((name) => `${name} *`)),
    ...innerMarks(element).map((mark) => `:has(${mark})`),
    ...near.flatMap((each) => innerMarks(each).map((mark) => `${stepOf(each)}:has(${mark}) *`)),
    ...(href ? [`[href=${quoted(href)}]`] : []),
    ...inner(element).flatMap(({ attribs }) => (attribs.href ? `:has([href=${quoted(attribs.href)}])` : [])),
    ...(element.attribs.id ? [`[id=${quoted(element.attribs.id)}]`] : []),
    `:nth-of-type(${placeAmongKin(element) + 1})`,
    ...near.map((each) => `${stepOf(each)}:nth-of-type(${placeAmongKin(each) + 1}) *`),
  ]
}

/** Adds a qualifier to each selector of a list. A comma in a quoted text parts nothing. */
const qualified = (css: string, qualifier: string): string =>
  css.replace(/"(?:\\.|[^"\\])*"|(, )/g, (match, comma) => (comma ? qualifier + comma : match)) + qualifier

const inseparable = (what: string) =>
  new ProblemError(
    {
      code: 'cannot-select',
      message: `No selector ${what}.`,
      fix: 'Mark its parent or its child instead, or write the rule by hand.',
    },
    'wrong-input',
  )

/** The plainest selector, of up to four parts, that takes what is wanted. */
export function selectorOf<Taken>(selection: Selection<Taken>): { css: string; count: number } {
  const { scopes, takenOf, wanted, included, excluded } = selection

  function optionOf(css: string): Option<Taken> {
    const matches = scopes.flatMap((scope) =>
      findSpans(scope.context.page, { css }, scope.span, 'split').flatMap(({ element }) => {
        const taken = element && takenOf(element, scope)
        return element && taken !== undefined ? { element, taken } : []
      }),
    )
    return { css, matches, taken: new Set(matches.map(({ taken }) => taken)) }
  }

  function withoutExcluded(option: Option<Taken>): Option<Taken> {
    const stray = option.matches.find(({ taken }) => excluded.includes(taken))
    if (!stray || !scopes[0]) return option
    const kept = included.filter((each) => option.taken.has(each))
    const scope = scopes.find(({ context }) => context.page.tree.elements[stray.element.id] === stray.element)
    for (const mark of new Set(marksOf(stray.element, scope ?? scopes[0]))) {
      const narrowed = optionOf(qualified(option.css, `:not(${mark})`))
      // A mark that most of the like share, by chance not those that were clicked, is no difference.
      const keepsMost =
        [...narrowed.taken].filter((each) => wanted.has(each)).length * 2 >=
        [...option.taken].filter((each) => wanted.has(each)).length
      const drops = narrowed.matches.every(({ element }) => element !== stray.element)
      if (drops && keepsMost && kept.every((each) => narrowed.taken.has(each))) return withoutExcluded(narrowed)
    }
    throw inseparable('tells this one from those that were marked')
  }

  const options = [...new Set(selection.candidates)].slice(0, MOST_CANDIDATES).map(optionOf)
  const left = new Set(wanted)
  const chosen: Option<Taken>[] = []
  const gainOf = ({ taken }: Option<Taken>) =>
    [...taken].reduce((sum, each) => sum + (left.has(each) ? 1 : wanted.has(each) ? 0 : -1), 0)
  while (left.size > 0 && chosen.length < MOST_PARTS) {
    const owed = included.find((each) => left.has(each))
    const best = bestOf(
      options.filter(({ taken }) => owed === undefined || taken.has(owed)),
      gainOf,
    )
    if (!best || (owed === undefined && gainOf(best) <= 0)) break
    chosen.push(withoutExcluded(best))
    for (const each of best.taken) left.delete(each)
  }
  if (chosen.length === 0 || included.some((each) => left.has(each))) throw inseparable('takes all that were marked')
  return {
    css: chosen.map(({ css }) => css).join(', '),
    count: new Set(chosen.flatMap(({ taken }) => [...taken])).size,
  }
}
