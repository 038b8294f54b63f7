import type { RuleObject } from '../../../shared/source/types'
import { closest, type Element } from '../../page/nodes'
import { elementsIn } from '../../page/span'
import { tagSet } from '../../page/tags'
import { ancestorsOf, classStemOf, isPlainName, quoted, tagOf } from '../rules/selector'
import type { Scope } from '../teach/types'
import { wordsOf } from './naming'
import { runsIn } from './runs'

// A sale shows the old price where the price used to stand, so a rule from a page with no sale takes the wrong one.

const STRUCK_TAGS = tagSet('del s strike')
const STRUCK_NAME = /\b(?:was|old|former|compare at|strike\w*|struck|crossed|line ?through)\b/
const LONGEST_STRUCK_CHARS = 40
const MOST_STEPS = 2
const WRAPPER_LEVELS = 3

/** The selector for what marks an element as struck out, if anything does. */
function struckStepOf({ name, attribs: { style = '', class: classes = '' } }: Element): string | undefined {
  if (STRUCK_TAGS.has(name)) return name
  if (style.includes('line-through')) return '[style*="line-through"]'
  for (const each of classes.split(/\s+/).filter((each) => STRUCK_NAME.test(wordsOf(each).join(' ')))) {
    const stem = classStemOf(each)
    if (stem && STRUCK_NAME.test(wordsOf(stem).join(' '))) return `[class*=${quoted(stem)}]`
    if (isPlainName(each)) return `.${each}`
  }
  return undefined
}

interface Strike {
  element: Element
  step: string
  /** The element and those in it. */
  parts: Element[]
}

const strikes = new WeakMap<Scope, Strike[]>()

/** A scope's struck-out figures. A class such as `old` on anything longer says something else. */
function strikesIn(scope: Scope): Strike[] {
  const { page } = scope.context
  const known =
    strikes.get(scope) ??
    elementsIn(page, scope.span).flatMap((element) => {
      const step = struckStepOf(element)
      const runs = step ? runsIn(page, element) : []
      const text = runs.length > LONGEST_STRUCK_CHARS ? '' : runs.map((run) => run.text).join('')
      const isFigure = text.length <= LONGEST_STRUCK_CHARS && /\p{Nd}/u.test(text)
      return step && isFigure ? { element, step, parts: [element, ...elementsIn(page, element)] } : []
    })
  strikes.set(scope, known)
  return known
}

export const isStruck = (scope: Scope, element: Element | null): boolean =>
  !!closest(element, (each) => !!struckStepOf(each) && strikesIn(scope).some((strike) => strike.element === each))

/** Words a rule for an element so that it passes over figures that are struck out as some scopes strike them. */
export function strikeGuard(scopes: Scope[], element: Element): (rule: RuleObject) => RuleObject {
  const all = scopes.flatMap(strikesIn)
  const stepsWhere = (test: (strike: Strike) => boolean) =>
    [...new Set(all.filter(test).map(({ step }) => step))].slice(0, MOST_STEPS)
  const isLike = (other: Element) => tagOf(other) === tagOf(element)
  const isTwin = (other: Element) => isLike(other) && other.attribs.class === element.attribs.class
  const [selves, insides, seen] = [
    stepsWhere((strike) => isLike(strike.element)),
    stepsWhere(({ parts }) => parts.some((part) => part !== parts[0] && isLike(part))),
    stepsWhere((strike) => ancestorsOf(strike.element, WRAPPER_LEVELS).some(isTwin)),
  ]
  // A price's wrapper is where a sale puts the old one, though no sample may show it.
  const isWrapper = scopes.length > 0 && element.children.some(({ type }) => type === 'tag')
  const removed = seen.length === 0 && isWrapper ? [...STRUCK_TAGS] : seen
  const passed = [...selves, ...insides.map((step) => `${step} *`)].join(', ')
  return (rule) => ({
    ...rule,
    ...(passed && rule.css !== undefined && { css: `${rule.css}:not(${passed})` }),
    ...(removed.length > 0 && { remove: removed.join(', ') }),
  })
}
