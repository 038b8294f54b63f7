import { type Element, type PageNode, parentElement } from '../page/nodes'
import { type Span, spanOf } from '../page/span'
import { isHeading } from './main-link'

const SHARED = -1

/**
 * Finds the listing entry around a link: the part of the page that leads to its address and to no other.
 * `linksByAddress` holds the links that a step took, a list for each address.
 */
export function entrySpans(linksByAddress: Element[][]): (link: Element) => Span {
  const owners = new Map<PageNode, number>()
  for (const [owner, links] of linksByAddress.entries()) {
    for (const link of links) {
      for (let at: Element | null = link; at; at = parentElement(at)) {
        const known = owners.get(at)
        if (known === owner || known === SHARED) break
        owners.set(at, known === undefined ? owner : SHARED)
      }
    }
  }

  /** A flat list has no box for each entry: a heading or term owns what follows it, and a definition its term. */
  function withSiblings(element: Element): Span {
    const isFree = (node: PageNode) => (owners.get(node) ?? owners.get(element)) === owners.get(element)
    const isLike = (node: PageNode) => node.type === 'tag' && node.name === element.name
    let [first, last]: [PageNode, PageNode] = [element, element]
    if (isHeading(element) || element.name === 'dt') {
      while (last.next && isFree(last.next) && !isLike(last.next)) last = last.next
    } else if (element.name === 'dd') {
      while (first.prev && isFree(first.prev) && !(first.type === 'tag' && first.name === 'dt')) first = first.prev
    }
    return first === last ? spanOf(element) : { start: first.start, end: last.end }
  }

  return (link) => {
    const own = [link]
    for (let at = parentElement(link); at && at.name !== 'body' && owners.get(at) !== SHARED; at = parentElement(at))
      own.push(at)
    const record = own.find(({ name }) => name === 'article') ?? own.find(({ name }) => name === 'li' || name === 'tr')
    return record ? spanOf(record) : withSiblings(own.at(-1) ?? link)
  }
}
