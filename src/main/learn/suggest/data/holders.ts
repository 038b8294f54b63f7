import type { RuleObject } from '../../../../shared/source/types'
import { documentsOf } from '../../../extract/json'
import type { Datum } from '../../../page/json'
import type { Page } from '../../../page/page'
import { spanOf, wholePage } from '../../../page/span'

/** Some JSON on a page, and the part of a rule that leads to it. */
export interface Holder {
  root: Datum
  rule: Pick<RuleObject, 'css' | 'attr'>
}

const SHORTEST_ATTRIBUTE = 200
const LASTING_NAME = /^[a-z_][a-z_-]*$/i

export const isJsonReply = (page: Page): boolean => page.kind === 'json' || /^\s*[{[]\s*["{]/.test(page.source)

export function holdersOn(page: Page): Holder[] {
  if (isJsonReply(page)) return documentsOf(page, wholePage(page)).map((root) => ({ root, rule: {} }))
  return page.tree.elements.flatMap((element) => {
    const { id = '' } = element.attribs
    const rule = LASTING_NAME.test(id) ? { css: `script#${id}` } : {}
    if (element.name === 'script') return documentsOf(page, spanOf(element)).map((root) => ({ root, rule }))
    return Object.entries(element.attribs).flatMap(([attr, literal]) =>
      literal.length >= SHORTEST_ATTRIBUTE && /^[{[]/.test(literal) && LASTING_NAME.test(attr)
        ? documentsOf(page, { ...spanOf(element), literal }).map((root) => ({ root, rule: { css: `[${attr}]`, attr } }))
        : [],
    )
  })
}
