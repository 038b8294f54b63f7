import { ProblemError } from '../../../shared/problem'
import type { Rule } from '../../../shared/source/types'
import type { Settings } from '../../extract/context'
import { closest, type Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { selectOne } from '../../page/select'
import { selectorsOf } from '../../page/selectors'
import { wholePage } from '../../page/span'
import { likeOf, wholeRecordOf } from '../teach/like'
import { pageScope } from '../teach/marks'
import { learnRecords } from '../teach/records'
import { selectorOfControl } from './selectors'

/** An element that the operator has acted on. */
export interface Control {
  selector: string
  isPassword: boolean
  /** What a secret that is typed into it would be called. */
  secretName: string
  /** Where it leads, if it is in a link. */
  link: string | null
}

export function elementNumbered(page: Page, node: number): Element {
  const element = page.tree.elements[node]
  if (element) return element
  throw new ProblemError(
    { code: 'wrong-call', message: 'The page has no such element.', fix: 'Click it again.' },
    'wrong-input',
  )
}

/** The rule for the messages that are like the one around an element. */
export function messagesAround(page: Page, node: number, settings: Settings): Rule {
  const scope = pageScope(page, { settings, structure: {} })
  const element = elementNumbered(page, node)
  return learnRecords([{ scope, element: wholeRecordOf(element, likeOf(element, scope)) }]).items
}

export function controlOf(page: Page, node: number, isAwaited = false): Control {
  const element = elementNumbered(page, node)
  const { type = '', name = '', id = '', autocomplete = '' } = element.attribs
  // "Show password" turns the field into a plain one.
  const isPassword = /pass(?:word|wd|phrase|code)|\b(?:pass|pwd)\b/i.test([type, name, id, autocomplete].join(' '))
  const word = (name || id).match(/[a-z]+(?:[-_][a-z]+)*/gi)?.at(-1) ?? 'text'
  const own = selectorOfControl(page, element)
  return {
    // To wait for the third post is to wait for any.
    selector: isAwaited && own.includes(':nth-') ? selectorsOf(page.tree)(element) : own,
    isPassword,
    secretName: isPassword ? 'PASSWORD' : word.replaceAll('-', '_').toUpperCase(),
    link: page.webAddress(closest(element, (each) => each.name === 'a')?.attribs.href),
  }
}

/** The number of the element that each selector names. */
export const nodesOf = (page: Page, selectors: (string | undefined)[]): (number | null)[] =>
  selectors.map((selector) => (selector ? (selectOne(page, selector, wholePage(page))?.id ?? null) : null))
