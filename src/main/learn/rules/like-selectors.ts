import { countsOf } from '../../../shared/counts'
import { type Element, parentElement } from '../../page/nodes'
import { isStableName } from '../../page/selectors'
import { attributeSteps, idStemOf, stableNamesOf, tagOf } from './selector'

const ANCESTORS_IN_REACH = 6
const SAMPLES = 20
const MOST_NAMES = 3
const PLAIN_TAG = /^[a-z][a-z\d-]*$/
const BARE_STEP = /^(?:html|body|div|span|a|p|li|ul|tr|td|tbody|b|i|strong|\*)$/

/** The steps that an element may share with its like. */
function ownSteps(element: Element): string[] {
  const [tag, names] = [tagOf(element), stableNamesOf(element)]
  const idStem = idStemOf(element) ?? ''
  return [
    ...names.filter((name) => name.startsWith('.')).map((name) => tag + name),
    ...names.filter((name) => name.startsWith('#')),
    ...attributeSteps(element).map((step) => (step.startsWith(tag) ? step : tag + step)),
    ...(isStableName(idStem) ? [`${tag}[id^=${idStem}]`] : []),
    tag,
  ]
}

/** The steps that most of some elements answer to. */
export function sharedSteps(elements: Element[]): string[] {
  const counts = countsOf(elements.flatMap((element) => [...new Set(ownSteps(element))]))
  const steps = [...counts].filter(([, count]) => count >= elements.length * 0.7).map(([step]) => step)
  const isTag = (step: string) => PLAIN_TAG.test(step)
  return [...steps.filter((step) => !isTag(step)).slice(0, MOST_NAMES), ...steps.filter(isTag)]
}

/** Selectors that may reach these elements, the plainest first. They name no ancestor more than `reach` levels up. */
export function selectorsForAll(elements: Element[], reach = ANCESTORS_IN_REACH): string[] {
  const levels: string[][] = []
  for (let level = elements.slice(0, SAMPLES); level.length > 0 && levels.length <= reach; ) {
    levels.push(sharedSteps(level))
    level = level.flatMap((element) => parentElement(element) ?? [])
  }
  const [own = [], parents = [], ...above] = levels
  const isNamed = (step: string) => !BARE_STEP.test(step)
  const ancestors = above.flat().filter(isNamed)
  const under = (heads: string[], joint: string, tails: string[]) =>
    heads.flatMap((head) => tails.map((tail) => head + joint + tail))
  const children = under(parents, ' > ', own)
  return [
    ...own.filter(isNamed),
    ...under(parents.filter(isNamed), ' > ', own),
    ...under(ancestors, ' ', own),
    ...own,
    ...children,
    ...under(ancestors, ' ', children),
    ...under(above[0] ?? [], ' > ', children),
  ]
}
