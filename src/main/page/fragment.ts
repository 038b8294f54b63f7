import { Page } from './page'
import { type Piece, piecesOf, wholePage } from './span'

/** HTML that was a value on a page, parsed as a page of its own at the same address. */
export function piecesOfMarkup(page: Page, html: string): [Page, Piece[]] {
  const fragment = new Page(page.baseUrl, `<body>${html}`)
  const body = fragment.tree.elements.find(({ name }) => name === 'body')
  return [fragment, piecesOf(fragment, { ...wholePage(fragment), start: body?.innerStart ?? 0 })]
}
