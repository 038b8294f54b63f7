import { type Element, parentElement } from './nodes'
import type { Page } from './page'
import { parseMarkup } from './parse'

// Lazy loaders keep the real address in an attribute of their own and a placeholder in `src`.
const LAZY = /^data-(?:[\w-]+-)?(?:src|original|lazy|lazyload|echo|url)$/
const LAZY_SET = /^data-[\w-]*srcset$/
// The same attributes also hold flags and ids, such as `data-lazy="true"`.
const LOOKS_LIKE_ADDRESS = /^\s*[^\s{[][^/.?]*[/.?]|^\s*\//
// As in the standard, an address runs to the next space, commas and all, unless it ends with a comma.
const CANDIDATE = /([^\s,](?:\S*[^\s,])?)(?:,+|\s([^,]*)|$)/g

export interface Candidate {
  href: string
  /** Such as `640w` or `2x`; empty where there is none. */
  size: string
}

export const candidatesOf = (srcset: string): Candidate[] =>
  Array.from(srcset.matchAll(CANDIDATE), ([, href = '', size = '']) => ({ href, size: size.trim() }))

const valuesOf = ({ attribs }: Element, names: RegExp): string[] =>
  Object.entries(attribs).flatMap(([name, value]) => (names.test(name) && LOOKS_LIKE_ADDRESS.test(value) ? value : []))

export const lazySrcset = (element: Element): string | undefined => valuesOf(element, LAZY_SET)[0]

export const isLazy = (element: Element): boolean => valuesOf(element, LAZY).length > 0 || !!lazySrcset(element)

function largestFirst(srcset = ''): string[] {
  const scaleOf = ({ size }: Candidate) => Number.parseFloat(size) || 1
  return candidatesOf(srcset)
    .sort((a, b) => scaleOf(b) - scaleOf(a))
    .map(({ href }) => href)
}

function* ownAddresses(image: Element): Generator<string | undefined> {
  // `data-url` is as often the page that the picture links to, so names that say `src` come first.
  yield* valuesOf(image, /^data-(?:lazy-)?src$/)
  yield* valuesOf(image, LAZY)
  yield* largestFirst(lazySrcset(image))
  yield image.attribs.src
  yield* largestFirst(image.attribs.srcset)
}

function* addressesOf(image: Element): Generator<string | undefined> {
  yield* ownAddresses(image)
  if (parentElement(image)?.name === 'picture') {
    const sources: Element[] = []
    for (let node = image.prev; node && !(node.type === 'tag' && node.name === 'img'); node = node.prev) {
      if (node.type === 'tag' && node.name === 'source') sources.push(node)
    }
    for (const source of sources.reverse()) yield* largestFirst(lazySrcset(source) ?? source.attribs.srcset)
  }
  const next = image.next?.type === 'text' && !image.next.data.trim() ? image.next.next : image.next
  const fallback = next?.type === 'tag' && next.name === 'noscript' ? next.children[0] : undefined
  const twin = fallback?.type === 'text' && parseMarkup(fallback.data).elements.find(({ name }) => name === 'img')
  if (twin && !isPixel(twin)) yield* ownAddresses(twin)
}

/** The absolute address of the picture that an `<img>` ends up showing. */
export function imageAddress(page: Page, image: Element): string | null {
  for (const href of addressesOf(image)) {
    const address = href?.trim() && page.webAddress(href)
    if (address) return address
  }
  return null
}

/** Counters and spacers. */
export const isPixel = (image: Element): boolean =>
  [image.attribs.width, image.attribs.height].every((size) => size === '0' || size === '1') && !isLazy(image)
