import { compile } from 'css-select'
import { LRUCache } from 'lru-cache'
import type { Element, PageNode } from './nodes'
import type { Page } from './page'
import { elementsIn, type Span } from './span'

type Test = (element: Element) => boolean

const cacheOf = (xmlMode: boolean) =>
  new LRUCache<string, Test>({ max: 2000, memoMethod: (selector) => compile<PageNode, Element>(selector, { xmlMode }) })
const [compiledForHtml, compiledForXml] = [cacheOf(false), cacheOf(true)]
const RELATIVE = /:scope|(^|,)\s*[>+~]/

/** As in `querySelector`, a selector may name ancestors outside its scope; `> p` and `:scope` start from the scope. */
export function matcher(page: Page, selector: string, scope?: Element): Test {
  const xmlMode = page.kind === 'xml'
  if (scope && RELATIVE.test(selector)) return compile<PageNode, Element>(selector, { xmlMode }, scope)
  return (xmlMode ? compiledForXml : compiledForHtml).memo(selector)
}

export const selectAll = (page: Page, selector: string, span: Span): Element[] =>
  elementsIn(page, span).filter(matcher(page, selector, span.element))

export const selectOne = (page: Page, selector: string, span: Span): Element | undefined =>
  elementsIn(page, span).find(matcher(page, selector, span.element))
