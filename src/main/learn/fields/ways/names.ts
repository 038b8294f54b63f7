import { closest, type Element, parentElement } from '../../../page/nodes'
import { isStableName } from '../../../page/selectors'
import { holds } from '../../../page/span'
import { HEADINGS } from '../../../page/tags'
import { squeezed } from '../../../page/text'
import { classStemOf, idStemOf, isPlainName, namedSteps, quoted, selectorsFor, tagOf } from '../../rules/selector'
import { echoOf, isHeadline, namesState } from '../naming'
import { runsIn } from '../runs'
import { isWebAddress } from '../shape'
import type { Spot } from '../spots'
import { COST, type Way } from './way'

type Step = [selector: string, cost: number]

const MOST_SELECTORS = 50
const NEAR_ANCESTORS = 3
const VAGUE = /^\w*\.(?:value|val|data|text|txt|item|field|info|content|detail|label|link)$/i
const HOOK = /^(?:data-[\w-]+|name|itemprop|property|headers|aria-label|for)$/
const WORDS = /^\p{L}[\p{L} _:.-]{1,40}$/u

/** What stands in for a class on pages that have no style sheet. */
const LOOKS = ['size', 'color', 'bgcolor', 'style']
const LONGEST_LOOK_CHARS = 60

function lookSteps(element: Element): Step[] {
  return (element.attribs.class === undefined ? LOOKS : []).flatMap((name): Step[] => {
    const look = element.attribs[name] ?? ''
    const isPlain = look.length <= LONGEST_LOOK_CHARS && /^[\w #:;.%+-]+$/.test(look)
    return isPlain ? [[`${tagOf(element)}[${name}=${quoted(look)}]`, 0.5]] : []
  })
}

/** Links of one kind share a folder, a parameter or a scheme. */
function linkSteps({ name, attribs: { href = '' } }: Element): Step[] {
  if (name !== 'a') return []
  const scheme = /^(?:tel|mailto):/.exec(href)?.[0]
  if (scheme) return [[`a[href^=${quoted(scheme)}]`, 0.1]]
  const path = href.replace(/^(?:\w+:)?\/\/[^/]*/, '')
  const parts = [path.match(/\/[a-z_-]{3,20}\/(?=.)/gi)?.at(-1), ...(path.match(/(?<=[?&])[a-z_]{3,20}=/gi) ?? [])]
  return parts.slice(0, 4).flatMap((part): Step[] => (part ? [[`a[href*=${quoted(part)}]`, 0.5]] : []))
}

/** Names that are too loose for a step of a path, but that other pages can prove right for a field. */
function looseSteps(element: Element): Step[] {
  const { id = '', class: className = '' } = element.attribs
  const classes = className.split(/\s+/).filter(isPlainName)
  const hooks = Object.entries(element.attribs).filter(([name, value]) => HOOK.test(name) && WORDS.test(value))
  const idEnd = /\d[_-]+([a-z][a-z_-]{3,})$/i.exec(id)?.[1]
  const idStart = idStemOf(element) ?? ''
  return [
    ...hooks.map(([name, value]): Step => [`[${name}=${quoted(value)}]`, 0.1]),
    ...(idEnd ? [[`[id$=${quoted(idEnd)}]`, 0.2] satisfies Step] : []),
    ...(idStart.length > 3 ? [[`[id^=${quoted(idStart)}]`, 0.4] satisfies Step] : []),
    ...(isPlainName(id) && !isStableName(id) ? [[`#${id}`, 0.6] satisfies Step] : []),
    ...classes
      .filter((name) => !isStableName(name))
      .slice(0, 4)
      .map((name): Step => {
        const stem = classStemOf(name)
        return stem ? [`[class*=${quoted(stem)}]`, 0.3] : [`.${name}`, 0.7]
      }),
    ...(classes.length > 1 ? [[`${tagOf(element)}.${classes.slice(0, 4).join('.')}`, 0.7] satisfies Step] : []),
    ...linkSteps(element),
  ]
}

export const stepsOf = (element: Element): Step[] => [
  ...namedSteps(element).map((step): Step => [step, 0]),
  ...looseSteps(element),
]

/** An icon is a label too, and a named neighbour says something of the element after it. */
export function neighbourWays({ scope }: Spot, element: Element): Way[] {
  const siblings = element.parent?.children.filter((node) => node.type === 'tag') ?? []
  const previous = siblings[siblings.indexOf(element) - 1]
  const iconIn = (each: Element | undefined) => {
    const first = each?.children.find((node) => node.type === 'tag')
    return first && isIcon(first) ? first : undefined
  }
  const isIcon = (each: Element) => runsIn(scope.context.page, each).length === 0
  const named = (each: Element | undefined): string[] => {
    const alt = each?.attribs.alt ?? ''
    const steps = each ? stepsOf(each).map(([step]) => step) : []
    return [...(WORDS.test(alt) ? [`[alt=${quoted(alt)}]`] : []), ...steps].slice(0, 3)
  }
  const tag = tagOf(element)
  const followsIcon = previous && isIcon(previous) ? previous : undefined
  const byIcon = [
    ...named(iconIn(element)).map((step) => `${tag}:has(> ${step})`),
    ...named(followsIcon).map((step) => `${step} + ${tag}`),
    ...named(iconIn(followsIcon)).map((step) => `:has(> ${step}) + ${tag}`),
  ]
  return [
    ...byIcon.map((css): Way => ({ rule: { css }, view: 'label', cost: 0.4 })),
    ...named(followsIcon ? undefined : previous).map(
      (step): Way => ({ rule: { css: `${step} + ${tag}` }, view: 'position', cost: 0.7 }),
    ),
  ]
}

function costOf(selector: string, element: Element): number {
  const steps = selector.replace(/"[^"]*"/g, '').split(/[ >]+/)
  const endsBare = steps.at(-1) === element.name && !/^(?:h1|title|time|address)$/.test(element.name)
  const isVague = steps.every((step) => VAGUE.test(step))
  return (
    (isVague ? 0.25 : 0) +
    0.08 * (steps.length - 1) +
    (endsBare ? (HEADINGS.has(element.name) ? 0.15 : 0.35) : 0) +
    (endsBare && steps.length === 1 ? 0.4 : 0)
  )
}

/** Selectors that go by what an element, or one near it, is called. */
export function namedWays(spot: Spot, element: Element, fieldName: string): Way[] {
  const { span: scope } = spot.scope
  const tag = tagOf(element)
  const { attr = '' } = spot.data ?? {}
  const own: Step[] = [
    ...looseSteps(element),
    ...lookSteps(element),
    ...(tag === 'a' && isWebAddress(spot.value) ? [['a[href^="http"]', 0.3] satisfies Step] : []),
    ...(/^data-[\w-]+$/.test(attr) ? [[`[${attr}]`, 0] satisfies Step] : []),
    ...(tag === 'script' && element.attribs.type?.includes('json')
      ? [[`script[type=${quoted(element.attribs.type)}]`, 0] satisfies Step]
      : []),
  ]
  const lastSteps: Step[] = [...stepsOf(element).slice(0, 2), [tag, 0]]
  const within: Step[] = []
  let ancestor = parentElement(element)
  for (let level = 0; ancestor && holds(scope, ancestor) && level < NEAR_ANCESTORS; level++) {
    for (const [outer, cost] of [...looseSteps(ancestor), ...lookSteps(ancestor)].slice(0, 3))
      within.push(...lastSteps.map(([last, lastCost]): Step => [`${outer} ${last}`, cost + lastCost]))
    for (const outer of namedSteps(ancestor).slice(0, 1))
      within.push(...own.slice(0, 3).map(([last, cost]): Step => [`${outer} ${last}`, cost]))
    ancestor = parentElement(ancestor)
  }
  const heading = closest(parentElement(element), ({ name }) => name === 'h1')
  const steps: Step[] = [
    ...selectorsFor(element)
      .slice(0, MOST_SELECTORS)
      .map((selector): Step => [selector, 0]),
    ...own,
    ...within,
    ...(heading ? [[`h1 ${tag}`, 0] satisfies Step] : []),
    [element === scope.element ? ':scope' : tag, 0],
  ]
  // A name that repeats the value, as in `.genre-crime`, is this page's own.
  const value = squeezed(spot.value)
  return steps.map(([css, cost], order) => ({
    rule: { css },
    view: 'name',
    isBare: css.endsWith(` ${tag}`),
    cost:
      cost * (1 - 0.6 * echoOf(fieldName, css)) +
      costOf(css, element) -
      0.2 * (css === 'h1' && spot.isWhole && isHeadline(fieldName) ? 1.1 : echoOf(fieldName, css)) +
      (namesState(fieldName, css) ? COST.state : 0) +
      (value.length > 3 && squeezed(css).includes(value) ? 1 : 0) +
      order / 2000,
  }))
}
