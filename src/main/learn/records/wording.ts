import type { Element } from '../../page/nodes'
import { selectorsForAll, sharedSteps } from '../rules/like-selectors'
import { classesOf } from './shape'
import { isElement } from './types'

// Ways to word the rule that splits a page into records. None is known to be right until it has been run.

const OPENING_REACH = 3
const MOST_MARKS = 3
const PLAIN_WORD = /^[a-z]{3,9}$/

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
  const plain = selectorsForAll(heads)
  const [openings, replies] = [selectorsForAll(heads.slice(0, 1)), selectorsForAll(heads.slice(1))]
  const joined = openings.slice(0, 4).flatMap((opening) => replies.slice(0, 4).map((reply) => `${opening}, ${reply}`))
  // A layout class such as `row` is no name to rely on alone, but serves beside one that is.
  const layout = heads.slice(0, 1).flatMap((head) =>
    classesOf(head)
      .filter((each) => PLAIN_WORD.test(each))
      .map((each) => `${head.name}.${each}`),
  )
  const holders = [...new Set([...layout.slice(0, 2), ...plain.slice(0, 8)])]
  const marks = parts.flatMap((part) => selectorsForAll(part, 1).slice(0, MOST_MARKS))
  const narrowed = marks.flatMap((mark) => holders.map((each) => `${each}:has(${mark})`))
  return [...plain, ...joined, ...narrowed]
}
