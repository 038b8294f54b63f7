/**
 * Aims at the present end of a list. Each call of the result moves less than a screen, so that a list that recycles
 * its rows draws every one of them, and tells whether it moved.
 * @param {ReturnType<typeof import('./tree.js').watchTree>} tree
 * @param {string | undefined} selector
 * @param {WeakMap<Element, number>} reached Where each box was last scrolled to.
 */
export function scrollerFor(tree, selector, reached) {
  const SHARE_OF_SCREEN = 0.8
  const LEAST_HEIGHT = 50
  const MOST_STALLS = 2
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

  const goals = [...innerBoxes(), page].map((box) => ({
    box,
    top: box.scrollHeight - box.clientHeight,
    furthest: -Infinity,
    stalls: 0,
  }))
  let hasMoved = false

  /** @param {boolean} hasNews */
  return (hasNews) => {
    for (const goal of goals) {
      const { box } = goal
      const stride = SHARE_OF_SCREEN * Math.min(box.clientHeight, innerHeight)
      // A click, or the browser keeping a footer in view, may have carried it past rows that were never drawn.
      const from = Math.min(box.scrollTop, reached.get(box) ?? (box.scrollTop > 0 ? -stride : 0))
      // A list that redraws itself may throw the position back each time, and bring nothing for it.
      goal.stalls = hasNews || from > goal.furthest ? 0 : goal.stalls + 1
      goal.furthest = hasNews ? from : Math.max(goal.furthest, from)
      if (from >= goal.top - 1 || goal.stalls >= MOST_STALLS) continue
      if (box !== page) box.scrollIntoView({ block: 'nearest', behavior: 'instant' })
      box.scrollTo({ top: Math.min(from + stride, goal.top), behavior: 'instant' })
      reached.set(box, box.scrollTop)
      // A box may have shrunk, or have left the page.
      if (box.scrollTop <= from) goal.top = -Infinity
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
