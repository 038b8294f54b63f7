import { countsOf } from '../../../shared/counts'
import { groupBy } from '../../../shared/group-by'
import { likeness } from '../../extract/likeness'
import type { Element, Parent, Text } from '../../page/nodes'
import type { Page } from '../../page/page'
import { tagSet, UNREAD } from '../../page/tags'

export interface Occurrence {
  node: Element | Text
  /** Its page's place in the list that was compared. */
  pageAt: number
}

/** One place in the template, with the nodes that fill it on each page. */
export interface Part {
  occurrences: Occurrence[]
  isOptional: boolean
  isRepeated: boolean
  children: Part[]
}

type KeyOf = (node: Element | Text) => string

/** Siblings that look alike to a selector, which fill one part together. */
interface Run {
  key: string
  first: Element | Text
  occurrences: Occurrence[]
}

interface Slot extends Run {
  parentCount: number
}

/** Siblings of these kinds are often different things under one name, so their insides must agree too. */
const BOXES = tagSet('div section table td center')
/** More siblings of one kind than this are a list, even if every page has as many. */
const MOST_POSITIONS = 8
/** Longer rows are matched by key alone, so that time stays linear. */
const MOST_ALIGNED = 60
const SHAPE_BREADTH = 12

export const namesOf = ({ attribs }: Element): string[] => [
  ...(attribs.id ? [`#${attribs.id}`] : []),
  ...(attribs.class?.match(/\S+/g) ?? []).map((name) => `.${name}`),
]

/** A node's tag with its first name that is on two pages or more: a name on one page is data, not template. */
function keysIn(pages: Page[]): KeyOf {
  const pageCounts = countsOf(pages.flatMap(({ tree }) => [...new Set(tree.elements.flatMap(namesOf))]))
  const isShared = (name: string) => (pageCounts.get(name) ?? 0) >= Math.min(2, pages.length)
  const keys = new Map<Element, string>()
  return (node) => {
    if (node.type === 'text') return ''
    // A number in an id tells the records of one list apart.
    const key =
      keys.get(node) ?? node.name + (namesOf(node).find((name) => isShared(name) && !/^#.*\d/.test(name)) ?? '')
    keys.set(node, key)
    return key
  }
}

function readChildren(parent: Parent | Text): (Element | Text)[] {
  if (parent.type === 'text') return []
  return parent.children.filter((node): node is Element | Text =>
    node.type === 'tag' ? !UNREAD.has(node.name) : node.type === 'text' && /\S/.test(node.data),
  )
}

const tagOf = (node: Element | Text) => (node.type === 'tag' ? node.name : '')

class Aligner {
  private readonly shapes = new Map<Element | Text, Set<string>>()

  constructor(private readonly keyOf: KeyOf) {}

  /** The keys and texts of the two levels below a node. */
  private shapeOf(node: Element | Text): Set<string> {
    const below = (each: Element | Text) => readChildren(each).slice(0, SHAPE_BREADTH)
    const marksOf = (each: Element | Text) => (each.type === 'text' ? ['', each.data.trim()] : this.keyOf(each))
    const shape =
      this.shapes.get(node) ??
      new Set((node.type === 'text' ? [node] : below(node).flatMap((each) => [each, ...below(each)])).flatMap(marksOf))
    this.shapes.set(node, shape)
    return shape
  }

  private resemblance(a: Element | Text, b: Element | Text): number {
    return likeness(this.shapeOf(a), this.shapeOf(b))
  }

  /** How well a run would fill a slot; 0 where it cannot. */
  private fit(slot: Slot, run: Run): number {
    if (tagOf(slot.first) !== tagOf(run.first)) return 0
    const resemblance = this.resemblance(slot.first, run.first)
    if (slot.key === run.key || /^(?:html|body)$/.test(tagOf(run.first))) return 1 + resemblance
    return resemblance > 0.7 ? resemblance : 0
  }

  /** RoadRunner's iterators: a kind of sibling whose number differs from parent to parent. */
  private repeatedKeys(rows: Map<string, Occurrence[]>[]): Set<string> {
    const firstCounts = new Map<string, number>()
    const varying = new Set<string>()
    for (const [key, { length }] of rows.flatMap((row) => [...row])) {
      if (length > MOST_POSITIONS || length !== (firstCounts.get(key) ?? length)) varying.add(key)
      if (!firstCounts.has(key)) firstCounts.set(key, length)
    }
    const repeated = new Set<string>()
    for (const [key, { length, 0: first, 1: second }] of rows.flatMap((row) => [...row])) {
      if (!first || !second || repeated.has(key)) continue
      const tag = tagOf(first.node)
      const areAlike = () =>
        length > MOST_POSITIONS || !BOXES.has(tag) || this.resemblance(first.node, second.node) >= 0.5
      if (tag === 'li' || (varying.has(key) && areAlike())) repeated.add(key)
    }
    return repeated
  }

  /** The best match, in order, of runs to slots. What is left over on either side is RoadRunner's optionals. */
  private merged(slots: Slot[], runs: Run[]): Slot[] {
    const width = runs.length + 1
    const best = new Float64Array((slots.length + 1) * width)
    const bestFrom = (slotAt: number, runAt: number) => best[slotAt * width + runAt] ?? 0
    for (const [slotAt, slot] of [...slots.entries()].reverse()) {
      for (const [runAt, run] of [...runs.entries()].reverse()) {
        const skipped = Math.max(bestFrom(slotAt + 1, runAt), bestFrom(slotAt, runAt + 1))
        best[slotAt * width + runAt] = Math.max(skipped, this.fit(slot, run) + bestFrom(slotAt + 1, runAt + 1))
      }
    }
    const merged: Slot[] = []
    for (let [slotAt, runAt] = [0, 0]; slotAt < slots.length || runAt < runs.length; ) {
      const [slot, run, score] = [slots[slotAt], runs[runAt], bestFrom(slotAt, runAt)]
      const fit = slot && run ? this.fit(slot, run) : 0
      if (slot && run && fit > 0 && score === fit + bestFrom(slotAt + 1, runAt + 1)) {
        merged.push(filled(slot, run))
        slotAt++
        runAt++
      } else if (slot && (!run || score === bestFrom(slotAt + 1, runAt))) {
        merged.push(slot)
        slotAt++
      } else if (run) {
        merged.push({ ...run, parentCount: 1 })
        runAt++
      }
    }
    return merged
  }

  /** Aligns the children of the nodes that fill one part, and so on down. */
  partsOf(rows: Occurrence[][]): Part[] {
    const byKey = rows.map((row) => groupBy(row, ({ node }) => this.keyOf(node)))
    const repeated = this.repeatedKeys(byKey)
    let slots: Slot[] = []
    let slotsByKey: Map<string, Slot> | undefined
    for (const [at, row] of rows.entries()) {
      const runs = row.flatMap((occurrence): Run[] => {
        const key = this.keyOf(occurrence.node)
        const occurrences = (repeated.has(key) && byKey[at]?.get(key)) || [occurrence]
        return occurrences[0] === occurrence ? [{ key, first: occurrence.node, occurrences }] : []
      })
      const isExactMatch = runs.length === slots.length && runs.every(({ key }, place) => key === slots[place]?.key)
      if (!isExactMatch && Math.max(slots.length, runs.length) <= MOST_ALIGNED) {
        slots = this.merged(slots, runs)
        continue
      }
      if (!isExactMatch) slotsByKey ??= new Map(slots.map((slot) => [slot.key, slot]))
      for (const [place, run] of runs.entries()) {
        const slot = isExactMatch ? slots[place] : slotsByKey?.get(run.key)
        const added = slot ? filled(slot, run) : { ...run, parentCount: 1 }
        if (!slot) slots.push(added)
        slotsByKey?.set(run.key, added)
      }
    }
    return slots.map(({ occurrences, parentCount }) => ({
      occurrences,
      isOptional: parentCount < rows.length,
      isRepeated: occurrences.length > parentCount,
      children: this.childrenOf(occurrences),
    }))
  }

  private childrenOf(occurrences: Occurrence[]): Part[] {
    if (occurrences[0]?.node.type === 'text') return []
    return this.partsOf(occurrences.map(({ node, pageAt }) => rowOf(node, pageAt)))
  }
}

const rowOf = (parent: Parent | Text, pageAt: number) => readChildren(parent).map((node) => ({ node, pageAt }))

function filled(slot: Slot, { occurrences }: Run): Slot {
  for (const occurrence of occurrences) slot.occurrences.push(occurrence)
  slot.parentCount++
  return slot
}

/** Matches the pages' trees against each other from the top down, as RoadRunner does with their tags. */
export const alignPages = (pages: Page[]): Part[] =>
  new Aligner(keysIn(pages)).partsOf(pages.map(({ tree }, pageAt) => rowOf(tree.root, pageAt)))
