/** The page as the scanner gets it: one tree, with what each shadow root shows in place of its host's children. */
export function watchTree() {
  /** @type {WeakMap<Node, ShadowRoot>} */
  const closedRoots = new WeakMap()
  /** @type {WeakMap<Node, Element>} */
  const originals = new WeakMap()
  /** @type {Document | undefined} */
  let current
  const observer = new MutationObserver(() => (current = undefined))
  /** @param {Node} root */
  const observe = (root) =>
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true })
  observe(document)

  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, [options]) {
      const root = attach.call(host, options)
      closedRoots.set(host, root)
      current = undefined
      return root
    },
  })

  /** @param {Element} host */
  const shadowOf = (host) => host.shadowRoot ?? closedRoots.get(host)

  /** @param {Iterable<Node>} nodes @param {Node} parent @param {Document} owner */
  function copyInto(nodes, parent, owner) {
    for (const node of nodes) {
      const isInShadow = node.getRootNode() !== document
      if (node instanceof HTMLSlotElement && isInShadow) copyInto(node.assignedNodes({ flatten: true }), parent, owner)
      // Out of its shadow, a style would apply to the whole page.
      else if (!(node instanceof HTMLStyleElement && isInShadow)) {
        const copy = parent.appendChild(owner.importNode(node, node instanceof HTMLTemplateElement))
        if (!(node instanceof Element)) continue
        originals.set(copy, node)
        const shadow = shadowOf(node)
        if (shadow) observe(shadow)
        copyInto((shadow ?? node).childNodes, copy, owner)
      }
    }
  }

  const hasShadows = () => Array.prototype.some.call(document.querySelectorAll('*'), shadowOf)

  /** A copy has no window, so nothing in it loads or runs. */
  function copy() {
    const owner = document.implementation.createHTMLDocument()
    owner.documentElement.remove()
    if (hasShadows()) copyInto([document.documentElement], owner, owner)
    else owner.append(owner.importNode(document.documentElement, true))
    return owner
  }

  const flat = () => (current ??= hasShadows() ? copy() : document)

  /** Null if the browser does not know the selector. @param {string} selector */
  function select(selector) {
    const root = flat()
    try {
      return [...root.querySelectorAll(selector)]
    } catch {
      return null
    }
  }

  /** @param {Element} element */
  const original = (element) => originals.get(element) ?? element

  /** Every element, those in shadows too. @param {ParentNode} root @returns {Element[]} */
  function everyElement(root = document) {
    return [...root.querySelectorAll('*')].flatMap((element) => {
      const shadow = shadowOf(element)
      return shadow ? [element, ...everyElement(shadow)] : element
    })
  }

  return { copy, flat, select, original, shadowOf, everyElement }
}
