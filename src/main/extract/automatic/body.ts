import { closest, type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, type Piece, piecesOf, type Span, spanOf } from '../../page/span'
import { BLOCKS, tagSet, UNREAD } from '../../page/tags'

const FURNITURE = tagSet('nav aside footer header menu dialog h1')
const PARAGRAPHS = tagSet('p pre blockquote li ul ol h2 h3 h4 h5 h6')
const FURNITURE_NAME = /(?:^|[\s_-])(?:comments?|sidebar|footer|share|related|cookies?|menu)(?:$|[\s_-])/i

/** Names are a hint only on an element that holds a small part of the page: `has-sidebar` may sit on all of it. */
function isFurniture(page: Page, { name, attribs, start, end }: Element): boolean {
  if (FURNITURE.has(name)) return true
  const isSmall = end - start < page.source.length / 3 && !['body', 'main', 'article'].includes(name)
  return isSmall && FURNITURE_NAME.test(`${attribs.id ?? ''} ${attribs.class ?? ''}`)
}

function holderOfMostText(page: Page, elements: Element[]): Element | undefined {
  const ignored = new Set<Element | null>()
  const scores = new Map<Element, number>()
  const credit = (element: Element | null, length: number) =>
    element && scores.set(element, (scores.get(element) ?? 0) + length)
  for (const element of elements) {
    if (
      ignored.has(parentElement(element)) ||
      UNREAD.has(element.name) ||
      element.name === 'a' ||
      isFurniture(page, element)
    ) {
      ignored.add(element)
      continue
    }
    const length = element.children.reduce((sum, node) => sum + (node.type === 'text' ? node.data.trim().length : 0), 0)
    const holder = length > 0 ? closest(element, ({ name }) => BLOCKS.has(name) && !PARAGRAPHS.has(name)) : null
    credit(holder, length)
    // A story told in many small boxes adds up in the box around them.
    credit(holder && parentElement(holder), length * 0.45)
  }
  return [...scores].sort((a, b) => b[1] - a[1])[0]?.[0]
}

/** The part of a page that its markup names as the article's body, else the box with the most running text. */
export function bodyOf(page: Page, scope: Span): Piece[] {
  const elements = elementsIn(page, scope)
  const named = elements.find(({ name, attribs }) => name !== 'meta' && attribs.itemprop?.includes('articleBody'))
  const body = named ?? holderOfMostText(page, elements)
  const span = body && body.start >= scope.start ? { ...spanOf(body), end: Math.min(body.end, scope.end) } : scope
  return piecesOf(page, span, (element) => isFurniture(page, element))
}
