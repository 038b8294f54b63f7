import type { Recording } from '../../../shared/recording'

const CONTROLS =
  'a, button, input, select, textarea, label, summary, [role=button], [role=tab], [role=link], [role=option], [role=menuitem], [role=checkbox], [contenteditable]'
const NOT_TYPED_IN = /^(?:button|submit|reset|image|checkbox|radio|file|range|color|hidden)$/
const SECRET_DOTS = '••••••••'

// Nodes of the frame are not instances of this window's classes.
export const isSelect = (element: Element): element is HTMLSelectElement => element.localName === 'select'
const isInput = (element: Element): element is HTMLInputElement => element.localName === 'input'
const isLabel = (element: Element): element is HTMLLabelElement => element.localName === 'label'

export const isPassword = (element: Element): boolean => isInput(element) && element.type === 'password'

export const takesText = (element: Element): boolean =>
  isInput(element)
    ? !NOT_TYPED_IN.test(element.type) && !element.readOnly
    : element.matches('textarea, [contenteditable]:not([contenteditable=false])')

/** What a click on an element is meant for. A checkbox's label stays, as the box itself is often hidden. */
export function controlAround(element: Element): Element {
  const control = element.closest(CONTROLS) ?? element.closest('svg') ?? element
  const labelled = isLabel(control) && control.control
  return labelled && (takesText(labelled) || isSelect(labelled)) ? labelled : control
}

/** What the site calls a field. */
export function nameOf(field: Element): string {
  const label = isInput(field) || isSelect(field) ? field.labels?.[0] : undefined
  const ownWords = [...(label?.childNodes ?? [])]
    .filter((node) => !node.contains(field))
    .map((node) => node.textContent)
  const name = ownWords.join('').trim() || field.getAttribute('aria-label') || field.getAttribute('placeholder')
  return name?.trim().slice(0, 60) || (isPassword(field) ? 'Password' : isSelect(field) ? 'Option' : 'Text')
}

const elementNumbered = (page: Document, node: number | null | undefined): Element | null =>
  page.querySelector(`[data-fw="${node}"]`)

/** A document does not say what has been typed, chosen or ticked, so that is put back from the steps. */
export function fillIn(page: Document, { steps, nodes }: Recording): void {
  for (const [at, { text, option }] of steps.entries()) {
    const field = elementNumbered(page, nodes[at])
    if (!field) continue
    const box = isLabel(field) ? field.control : field
    if (isSelect(field)) {
      const chosen = [...field.options].find(({ label, value }) => [label.trim(), value].includes(option ?? ''))
      if (chosen) chosen.selected = true
    } else if (text !== undefined && 'value' in field) field.value = text.includes('${') ? SECRET_DOTS : text
    else if (box && isInput(box) && steps[at]?.do === 'click')
      box.checked = box.defaultChecked || nodes.filter((node) => node === nodes[at]).length % 2 === 1
  }
}

/** The password field that is next to be filled in, after a user name. */
export function nextField(page: Document, { steps, nodes }: Recording): Element | undefined {
  const last = steps.at(-1)
  if (last?.do !== 'type' || last.enter) return undefined
  const field = [...page.querySelectorAll('input[type=password]')].find((each) => each.checkVisibility())
  return nodes.some((node) => elementNumbered(page, node) === field) ? undefined : field
}

/** A box that the operator has scrolled, rather than the page. */
export const scrolledBox = (page: Document): Element | undefined =>
  [...page.body.querySelectorAll('[data-fw]')].find((element) => element.scrollTop > 0)

/** Where a page's text ends. A list that recycles its rows leaves a blank below that. */
export const lastWorded = (page: Document): Element | undefined =>
  [...page.body.querySelectorAll('[data-fw]')].findLast((each) => each.textContent?.trim() && each.checkVisibility())
