import type { Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectAll } from '../../page/select'
import { spanOf, wholePage } from '../../page/span'
import { fold, lineOf } from '../../page/text'
import type { DateContext } from '../dates/read-date'
import { dateValue } from '../values'
import { automaticArticle } from './article'
import { bodyOf } from './body'

/** The elements behind a page's automatic values: one that shows the value where there is any, else a meta element. */
export interface ArticleParts {
  title?: Element
  published?: { element: Element; attr?: string }
  author?: { element: Element; attr?: string }
  body?: { element: Element; leftOut: Element[] }
}

export function findArticleParts(page: Page, dates: DateContext): ArticleParts {
  const [context, scope] = [{ page, dates, replace: [] }, wholePage(page)]
  const found = automaticArticle(context, scope)
  const [title, iso] = [fold(found.title?.()?.text ?? ''), found.published?.()?.iso]
  const time = selectAll(page, 'time', scope).find((each) => iso && dateValue(context, {}, spanOf(each))?.iso === iso)
  const [body] = bodyOf(page, scope)
  return {
    title: selectAll(page, 'h1, h2', scope).find((each) => fold(lineOf(page, spanOf(each))) === title),
    published: time && { element: time },
    body: body && 'element' in body ? { element: body.element, leftOut: [] } : undefined,
  }
}

/** From 0 to 1: is this page one article, rather than a listing, a menu page or an error? */
export function articleLikeness(page: Page): number {
  const scope = wholePage(page)
  const teasers = selectAll(page, ':is(h1, h2, h3) a', scope).length
  return Math.min(1, selectAll(page, 'p', scope).length / 4) * (teasers > 3 ? 0.3 : 1)
}
