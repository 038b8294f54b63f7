import { concealer } from './conceal.js'
import { readContent } from './content.js'
import { markupOf } from './markup.js'
import { scrollerFor } from './scroll.js'
import { watchTimers } from './timers.js'
import { watchTree } from './tree.js'

/** @returns {import('./helper').Helper & { element(selector: string): Element | undefined }} */
export function assemble() {
  const LONGEST_FRAME_MS = 500
  const [tree, timers] = [watchTree(), watchTimers()]
  const content = readContent(tree)
  const onFrame = requestAnimationFrame.bind(window)
  const reached = new WeakMap()
  let largestSize = 0
  /** @type {ReturnType<typeof scrollerFor>} */
  let scroll = () => false

  /** Scroll handlers and observers run in one frame, and what they ask to be drawn in the next. */
  const twoFrames = () =>
    new Promise((done) => {
      onFrame(() => onFrame(done))
      timers.later(done, LONGEST_FRAME_MS)
    })

  /** A select or a checkbox is often hidden behind a drawing of one. @param {Element} element */
  const isUsable = (element) =>
    !element.matches(':disabled, [aria-disabled=true]') &&
    (element.checkVisibility({ visibilityProperty: true }) || element.matches('select, [type=checkbox], [type=radio]'))

  /** @param {string} selector */
  const element = (selector) => tree.select(selector)?.map(tree.original).find(isUsable)

  return {
    ...concealer(tree),
    element,
    beginAction: timers.beginAction,
    async look(selector) {
      if (document.readyState !== 'loading') await twoFrames()
      const { size, ...seen } = content.look(selector)
      if (size > largestSize) timers.noteGrowth()
      largestSize = Math.max(largestSize, size)
      return { ...seen, isParsed: document.readyState !== 'loading', hasTimers: timers.areAwaited() }
    },
    presence(selector) {
      const matches = tree.select(selector)
      if (!matches) return null
      return element(selector) ? 'usable' : matches.length > 0 ? 'unusable' : 'absent'
    },
    option(selector, wanted) {
      const list = element(selector)
      const options = list instanceof HTMLSelectElement ? [...list.options] : []
      const found = options.find(({ label }) => label === wanted) ?? options.find(({ value }) => value === wanted)
      return found?.value ?? null
    },
    markup: (options) => markupOf(tree, options),
    keys: (selector) => content.rows(selector).map(({ key }) => key),
    rows(selector, options) {
      const rows = content.rows(selector)
      for (const row of rows) row.links &&= row.links.flatMap((link) => URL.parse(link, document.baseURI)?.href ?? [])
      return { rows, ...markupOf(tree, options) }
    },
    beginScroll(selector) {
      scroll = scrollerFor(tree, selector, reached)
    },
    scroll: (hasNews) => scroll(hasNews),
  }
}
