/**
 * Aims at the present end of a list. Each call of the result moves less than a screen, so that a list that recycles
 * its rows draws every one of them, and tells whether it moved.
 * @param {ReturnType<typeof import('./tree.js').watchTree>} tree
 * @param {string | undefined} selector
 */
export function scrollerFor(tree, selector) {
  const SHARE_OF_SCREEN = 0.8
  const LEAST_HEIGHT = 50
  const page = document.scrollingElement ?? document.documentElement

  /** @param {Element} element */
  const scrolls = (element) =>
    element !== page &&
    element.clientHeight >= LEAST_HEIGHT &&
    element.scrollHeight > element.clientHeight + 1 &&
    /auto|scroll/.test(getComputedStyle(element).overflowY)

  function innerBoxes() {
    const match = selector === undefined ? undefined : tree.select(selector)?.at(-1)
    if (!match) return tree.everyElement().filter(scrolls)
    const around = []
    for (let at = /** @type {Element | null} */ (match); at; at = at.parentElement) around.push(tree.original(at))
    const nearest = around.find(scrolls)
    return nearest ? [nearest] : tree.everyElement(tree.original(match)).filter(scrolls)
  }

  const goals = [...innerBoxes(), page].map((box) => ({ box, top: box.scrollHeight - box.clientHeight }))
  let hasMoved = false

  return () => {
    for (const goal of goals) {
      const { box } = goal
      const from = box.scrollTop
      if (from >= goal.top - 1) continue
      if (box !== page) box.scrollIntoView({ block: 'nearest', behavior: 'instant' })
      const stride = SHARE_OF_SCREEN * Math.min(box.clientHeight, innerHeight)
      box.scrollTo({ top: Math.min(from + stride, goal.top), behavior: 'instant' })
      // A box may have shrunk, or have left the page.
      if (box.scrollTop <= from) goal.top = 0
      else {
        hasMoved = true
        return true
      }
    }
    // A list that does not fill its screen may still be waiting to be scrolled.
    if (!hasMoved)
      for (const { box } of goals)
        (box === page ? document : box).dispatchEvent(new Event('scroll', { bubbles: box === page }))
    return false
  }
}
