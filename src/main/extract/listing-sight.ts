import { crc32 } from 'node:zlib'
import { withoutAnchor } from '../../shared/address'
import { type Element, type PageNode, parentElement } from '../page/nodes'
import type { Page } from '../page/page'
import { tagSet } from '../page/tags'
import { lengthOf } from './automatic/outline'
import { isHeading, isLink } from './main-link'

/** A link that stands by itself, as a teaser's does, and that the rules did not take. */
export interface OtherLink {
  url: string
  /** Equal for the links of one list. */
  place: number
  isHeadline: boolean
  /** It comes before the last link that was taken. */
  isAhead: boolean
}

/** What a listing or a page of messages shows. */
export interface Sight {
  /** The smallest hashes of its class names: two pages share about as many of these as of all their names. */
  layout: number[]
  /** The address of each entry that the rules took. */
  taken: string[]
  others: OtherLink[]
}

const FRAME = tagSet('nav footer aside')
const LAYOUT_SIZE = 24
const MOST_OTHERS = 150
const PLACE_DEPTH = 4
const SHORTEST_HEADLINE = 22
const SENTENCE_AROUND = 30

/** Cut to 24 bits to be short in JSON. */
export const shortHash = (text: string): number => crc32(text) >>> 8

/** Later classes and numbers often name the one story: `post post-71 tag-ferry`. */
const firstClass = (classes = '') => /[^\s\d]+/.exec(classes)?.[0] ?? ''

function layoutOf({ tree }: Page): number[] {
  const classes = new Set<string | undefined>()
  for (const { attribs } of tree.elements) classes.add(attribs.class)
  const hashes = new Set([...classes].map((each) => shortHash(firstClass(each))))
  return [...hashes].sort((a, b) => a - b).slice(0, LAYOUT_SIZE)
}

/** A page with hardly any classes has no layout to tell. */
export function isOtherLayout(before: number[], now: number[]): boolean {
  const size = Math.max(before.length, now.length)
  const smallest = [...new Set([...before, ...now])].sort((a, b) => a - b).slice(0, size)
  return size >= 6 && smallest.filter((hash) => before.includes(hash) && now.includes(hash)).length < size / 2
}

function placeOf(link: Element): number {
  let path = ''
  let at: Element | null = link
  for (let depth = 0; at && depth < PLACE_DEPTH; depth++, at = parentElement(at))
    path += `${at.name}.${firstClass(at.attribs.class)} `
  return shortHash(path)
}

function lettersIn(node: PageNode): number {
  if (node.type === 'tag') return node.children.reduce((sum, child) => sum + lettersIn(child), 0)
  return node.type === 'text' ? lengthOf(node.data) : 0
}

const isInSentence = ({ prev, next }: Element) =>
  [prev, next].reduce((sum, node) => sum + (node?.type === 'text' ? lengthOf(node.data) : 0), 0) > SENTENCE_AROUND

export function sightOf(page: Page, takenUrls: string[]): Sight {
  const taken = new Set(takenUrls.map(withoutAnchor))
  const others = new Map<string, OtherLink>()
  let [frameEnd, aheadCount] = [0, 0]
  for (const element of page.tree.elements) {
    if (element.start < frameEnd) continue
    if (FRAME.has(element.name)) frameEnd = element.end
    if (!isLink(element) || others.size === MOST_OTHERS) continue
    const address = page.webAddress(element.attribs.href)
    const url = address && withoutAnchor(address)
    if (!url || others.has(url)) continue
    if (taken.has(url)) aheadCount = others.size
    else if (!isInSentence(element)) {
      const [letters, parent] = [lettersIn(element), parentElement(element)]
      const isHeadline = letters >= SHORTEST_HEADLINE || (!!parent && isHeading(parent))
      if (letters > 0) others.set(url, { url, place: placeOf(element), isHeadline, isAhead: false })
    }
  }
  return {
    layout: layoutOf(page),
    taken: takenUrls,
    others: [...others.values()].map((link, at) => ({ ...link, isAhead: at < aheadCount })),
  }
}
