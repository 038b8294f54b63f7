import { closest, type Element } from '../../page/nodes'
import type { Page } from '../../page/page'
import { elementsIn, spanOf } from '../../page/span'
import { lineOf } from '../../page/text'
import type { Box } from '../automatic/outline'
import { isAssent, type WallKind } from './wording'

const CHALLENGE_NAMES = /captcha|challenge-?(?:form|running|stage|platform|container)/i
const CONSENT_NAMES = /consent|cookie|agree|gdpr/i
const PROMPTLY = /^\s*[12]?\d\s*;?\s*$/
const SETS_COOKIE = /document\.cookie\s*=/
const RELOADS = /location\.(?:reload|replace|href\s*=)|\.submit\(\)/

const namesOf = ({ attribs }: Element) =>
  [attribs.class, attribs.id, attribs.name, attribs.action, attribs.src].filter(Boolean).join(' ')

/** A form with room for a text asks for a comment or a message, whatever else it holds. */
function isInMessageForm(page: Page, element: Element): boolean {
  const form = closest(element, ({ name }) => name === 'form')
  return !!form && elementsIn(page, spanOf(form)).some(({ name, attribs }) => name === 'textarea' && !attribs.style)
}

function labelOf(page: Page, { element, length }: Box): string {
  const { name, attribs } = element
  if (name === 'input') return /^(?:submit|button)$/i.test(attribs.type ?? '') ? (attribs.value ?? '') : ''
  const isButton = name === 'button' || attribs.role === 'button' || (name === 'a' && length < 30)
  return isButton ? lineOf(page, spanOf(element)) : ''
}

function kindOfControl(page: Page, box: Box): WallKind | undefined {
  const { element } = box
  const { name, attribs } = element
  if (name === 'input' && attribs.type?.toLowerCase() === 'password') return 'login'
  if (name === 'script') return undefined
  if ('data-sitekey' in attribs || CHALLENGE_NAMES.test(namesOf(element))) return 'challenge'
  const label = labelOf(page, box)
  if (!label) return undefined
  const form = closest(element, (each) => each.name === 'form')
  const isNamed = name !== 'a' && CONSENT_NAMES.test(`${namesOf(element)} ${form?.attribs.action ?? ''}`)
  return isNamed || isAssent(label) ? 'consent' : undefined
}

/** The first thing among `boxes` by which a visitor would pass each kind of wall. */
export function controlsIn(page: Page, boxes: Box[]): Partial<Record<WallKind, Box>> {
  const controls: Partial<Record<WallKind, Box>> = {}
  const tried = new Set<WallKind>()
  for (const box of boxes) {
    const kind = kindOfControl(page, box)
    if (!kind || tried.has(kind)) continue
    tried.add(kind)
    if (!isInMessageForm(page, box.element)) controls[kind] = box
  }
  return controls
}

/** Whether the page would load itself again in a browser, having proved that it is one. */
export function reloadsItself(page: Page): boolean {
  return page.tree.elements.some((element) => {
    const { name, attribs, innerStart, innerEnd } = element
    if (name === 'meta') return /^refresh$/i.test(attribs['http-equiv'] ?? '') && PROMPTLY.test(attribs.content ?? '')
    if (name !== 'script') return false
    const code = page.source.slice(innerStart, innerEnd)
    return CHALLENGE_NAMES.test(attribs.src ?? '') || (SETS_COOKIE.test(code) && RELOADS.test(code))
  })
}
