import { type Element, parentElement } from '../../page/nodes'
import type { Page } from '../../page/page'
import { matcher } from '../../page/select'
import { isStableName } from '../../page/selectors'
import { ancestorsOf, classStemOf, isPlainName, likeSiblingsOf, quoted, stableNamesOf, tagOf } from '../rules/selector'

const TEST_HOOKS = ['data-testid', 'data-test', 'data-qa', 'data-cy']
const WORDING = ['aria-label', 'title', 'placeholder', 'alt']
const ANCESTORS_IN_REACH = 8
const LONGEST_VALUE = 50
/** A count, a token or a secret's name, which the next visit will not have. */
const PASSING = /\d{3}|(?:\d[a-z]+){2}|[:«_]r[\da-z]+[:»_]|\$\{|\p{Cc}/iu
/** A class that says how a control looks, which the site's next button will have too. */
const LOOKS = /^\.(?:(?:btn|button|link)[_-]*)?(?:primary|secondary|default|outline|block|large|small|lg|md|sm)?$/i

export const valueIn = (value: string): string => (isPlainName(value) ? value : quoted(value))

/** Steps such as `input[name=user]`, for those of some attributes whose values look lasting. */
function attributeSteps(element: Element, names: string[]): string[] {
  return names.flatMap((name) => {
    const value = element.attribs[name] ?? ''
    const isCounted = /\d/.test(value) && ['href', ...WORDING].includes(name)
    const isLasting = value.trim() && value.length <= LONGEST_VALUE && !PASSING.test(value) && !isCounted
    return isLasting && !/^(?:#$|javascript:)/.test(value) ? `${tagOf(element)}[${name}=${valueIn(value)}]` : []
  })
}

/** The one-step selectors that say what an element is, the most lasting first. */
export function namesOfControl(element: Element): string[] {
  const { id = '', type = '', value, class: classes = '' } = element.attribs
  const tag = tagOf(element)
  const named = attributeSteps(element, ['name'])
  const isOneOfMany = value !== undefined && (tag === 'button' || /^(?:radio|checkbox|submit)$/i.test(type))
  const classNames = stableNamesOf(element).filter((name) => name.startsWith('.'))
  const stems = classes.split(/\s+/).flatMap((name) => classStemOf(name) ?? [])
  return [
    ...named,
    ...(isOneOfMany && !PASSING.test(value) ? named.map((step) => `${step}[value=${valueIn(value)}]`) : []),
    ...(isStableName(id) ? [`#${id}`] : []),
    ...attributeSteps(element, TEST_HOOKS),
    ...classNames.sort((a, b) => Number(LOOKS.test(a)) - Number(LOOKS.test(b))).map((name) => tag + name),
    ...attributeSteps(element, [
      'for',
      'rel',
      'type',
      'autocomplete',
      'action',
      'data-action',
      'href',
      'role',
      ...WORDING,
    ]),
    ...stems.map((stem) => `${tag}[class*=${stem}]`),
  ]
}

const namesOfHolder = (element: Element) => [
  ...namesOfControl(element),
  ...(/^(?:form|header|nav|main|footer|aside|dialog)$/.test(element.name) ? [element.name] : []),
]

/** Selectors that reach an element without counting its siblings, the plainest first. */
export function* waysTo(element: Element): Generator<string> {
  const own = namesOfControl(element)
  yield* own
  for (const outer of ancestorsOf(element, ANCESTORS_IN_REACH).flatMap(namesOfHolder))
    for (const step of [...own, tagOf(element)]) yield `${outer} ${step}`
}

function isOnly(page: Page, selector: string, element: Element): boolean {
  const found = page.tree.elements.filter(matcher(page, selector))
  return found.length === 1 && found[0] === element
}

/** A short selector that matches this element and no other. Places among siblings are the last resort. */
export function selectorOfControl(page: Page, element: Element): string {
  for (const selector of waysTo(element)) if (isOnly(page, selector, element)) return selector
  let path = ''
  for (let at: Element | null = element; at; at = parentElement(at)) {
    const below = path && ` > ${path}`
    const found = [...namesOfHolder(at), tagOf(at)].find((step) => isOnly(page, step + below, element))
    if (found) return found + below
    const kin = likeSiblingsOf(at)
    path = tagOf(at) + (kin.length > 1 ? `:nth-of-type(${kin.indexOf(at) + 1})` : '') + below
    if (isOnly(page, path, element)) break
  }
  return path
}
