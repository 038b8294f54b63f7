import { type Element, parentElement } from '../../page/nodes'
import { isStableName } from '../../page/selectors'
import { countsOf } from './counts'
import { classesOf } from './shape'
import { isElement } from './types'

// Ways to word a rule for some like elements. None is known to be right until it has been run.

const ANCESTORS_IN_REACH = 6
const OPENING_REACH = 3
const SAMPLES = 20
const MOST_NAMES = 3
const PLAIN_TAG = /^[a-z][a-z\d-]*$/
const PLAIN_WORD = /^[a-z]{3,9}$/
const BARE_STEP = /^(?:html|body|div|span|a|p|li|ul|tr|td|tbody|b|i|strong|\*)$/

function ownSteps(element: Element): string[] {
  const { name, attribs } = element
  const tag = PLAIN_TAG.test(name) ? name : '*'
  const marks = ['itemprop', 'rel', 'role'].filter((key) => isStableName(attribs[key] ?? ''))
  const idStem = /^(\D+)\d+$/.exec(attribs.id ?? '')?.[1] ?? ''
  return [
    ...classesOf(element)
      .filter(isStableName)
      .map((each) => `${tag}.${each}`),
    ...(isStableName(attribs.id ?? '') ? [`#${attribs.id}`] : []),
    ...marks.map((key) => `${tag}[${key}=${attribs[key]}]`),
    // The numbers of `post_17` and `post_18` differ, but their start is a name.
    ...(isStableName(idStem) ? [`${tag}[id^=${idStem}]`] : []),
    tag,
  ]
}

/** The steps that most of some elements answer to. */
function sharedSteps(elements: Element[]): string[] {
  const counts = countsOf(elements.flatMap((element) => [...new Set(ownSteps(element))]))
  const steps = [...counts].filter(([, count]) => count >= elements.length * 0.7).map(([step]) => step)
  const isTag = (step: string) => PLAIN_TAG.test(step)
  return [...steps.filter((step) => !isTag(step)).slice(0, MOST_NAMES), ...steps.filter(isTag)]
}

/** Selectors that may reach these elements, the plainest first. They name no ancestor more than `reach` levels up. */
export function selectorsFor(elements: Element[], reach = ANCESTORS_IN_REACH): string[] {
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

/** Landmarks for the opening tag of these elements. A stable name needs no escapes. */
export function landmarksFor(elements: Element[]): string[] {
  return sharedSteps(elements).flatMap((step) => {
    const [, tag, name, id] = /^([a-z\d-]*)(?:\.(.+)|#(.+))?$/.exec(step) ?? []
    if (id) return `id=["']?${id}\\b`
    const [, stemTag, stem] = /^([a-z\d-]+)\[id\^=(.+)\]$/.exec(step) ?? []
    if (stem) return `<${stemTag}[^>]*id=["']?${stem}\\d`
    if (!tag) return []
    return name ? `<${tag}[^>]*\\b${name}\\b` : `<${tag}\\b`
  })
}

/** Landmarks for the start of records: their opening tag, else one that follows it before any text. */
export function beginningsOf(heads: Element[]): string[] {
  const landmarks: string[] = []
  for (let [level, depth] = [heads, 0]; level.length > 0 && depth <= OPENING_REACH; depth++) {
    landmarks.push(...landmarksFor(level))
    level = level.flatMap(({ children }) => children.filter(isElement).find((child) => child.children.length > 0) ?? [])
  }
  return landmarks
}

/** The plainest first: the records' own, one for an opening post and one for the rest, then any with a record's part. */
export function itemSelectors(heads: Element[], parts: Element[][]): string[] {
  const plain = selectorsFor(heads)
  const [openings, replies] = [selectorsFor(heads.slice(0, 1)), selectorsFor(heads.slice(1))]
  const joined = openings.slice(0, 4).flatMap((opening) => replies.slice(0, 4).map((reply) => `${opening}, ${reply}`))
  // A layout class such as `row` is no name to rely on alone, but serves beside one that is.
  const layout = heads.slice(0, 1).flatMap((head) =>
    classesOf(head)
      .filter((each) => PLAIN_WORD.test(each))
      .map((each) => `${head.name}.${each}`),
  )
  const holders = [...new Set([...layout.slice(0, 2), ...plain.slice(0, 8)])]
  const marks = parts.flatMap((part) => selectorsFor(part, 1).slice(0, MOST_NAMES))
  const narrowed = marks.flatMap((mark) => holders.map((each) => `${each}:has(${mark})`))
  return [...plain, ...joined, ...narrowed]
}
