/**
 * Lists the texts that a picture of the page could show, and hides some of them for a moment.
 * @param {ReturnType<typeof import('./tree.js').watchTree>} tree
 */
export function concealer(tree) {
  /** @type {{ text: string, hide(): void }[]} */
  let pieces = []
  /** @type {(() => void)[]} */
  const undoings = []

  /** @param {Element} element @param {string} property @param {string} value */
  function restyle(element, property, value) {
    if (!(element instanceof HTMLElement || element instanceof SVGElement)) return
    const { cssText } = element.style
    const hadStyle = element.hasAttribute('style')
    undoings.push(() => {
      element.style.cssText = cssText
      if (!hadStyle) element.removeAttribute('style')
    })
    element.style.setProperty('transition', 'none', 'important')
    element.style.setProperty(property, value, 'important')
  }

  /** @param {Text} node */
  function pieceOfText(node) {
    const { data } = node
    const hide = () => {
      undoings.push(() => (node.data = data))
      node.data = data.replace(/\S/g, '•')
    }
    return { text: data, hide }
  }

  /** @param {Element} element */
  function pieceOfElement(element) {
    if (!element.checkVisibility({ opacityProperty: true })) return []
    const labels = ['placeholder', 'alt', 'label'].map((name) => element.getAttribute(name) ?? '')
    const added = ['::before', '::after'].map((part) => getComputedStyle(element, part).content)
    const caption = element.matches('input:is([type=submit], [type=button], [type=reset])')
      ? element.getAttribute('value')
      : ''
    const text = [...labels, ...added.filter((each) => each !== 'none'), caption].join(' ')
    return { text, hide: () => restyle(element.closest('select') ?? element, 'opacity', '0') }
  }

  /** In the order of reading, as a secret may be spread over several. @param {Node} node @returns {typeof pieces} */
  function textsUnder(node) {
    if (node instanceof Text) return [pieceOfText(node)]
    if (!(node instanceof Element) || node.matches('script, style, noscript')) return []
    return [...(tree.shadowOf(node)?.childNodes ?? []), ...node.childNodes].flatMap(textsUnder)
  }

  return {
    texts() {
      pieces = [...textsUnder(document.documentElement), ...tree.everyElement().flatMap(pieceOfElement)]
      return pieces.map(({ text }) => text)
    },
    /** @param {number[]} places */
    conceal(places) {
      for (const place of places) pieces[place]?.hide()
      for (const element of tree.everyElement()) {
        if (element.matches('iframe, frame, object, embed, canvas')) restyle(element, 'opacity', '0')
        else if (element.matches(':is(input, textarea):not([type=submit], [type=button], :placeholder-shown)'))
          restyle(element, '-webkit-text-security', 'disc')
      }
    },
    reveal() {
      for (const undo of undoings.splice(0).reverse()) undo()
    },
  }
}
