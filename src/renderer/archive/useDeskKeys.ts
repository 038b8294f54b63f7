import { useDidUpdate, useWindowEvent } from '@mantine/hooks'
import { type RefObject, use } from 'react'
import { IsOnScreen } from '../common/Screen'
import { handleKeys } from '../common/shortcuts'

export type Root = RefObject<HTMLElement | null>

const HEARS_ITS_OWN_KEYS = 'input:not([type="radio"]), textarea, select, [role="menu"], [role="dialog"]'
/** A page of text overlaps the one before it. */
const PAGE_SHARE = 0.85

const contentOf = (root: Root, pane: string) => root.current?.querySelector<HTMLElement>(`.${pane} [data-pane-focus]`)

export function focusIn(root: Root, pane: 'results' | 'reading'): void {
  const target = contentOf(root, pane) ?? root.current?.querySelector<HTMLElement>(`.${pane}`)
  target?.focus()
}

/** A search that began at a keyword, a chip or a story takes that thing away, so the focus goes on to its results. */
export function useFocusOnResults(root: Root, search: string): void {
  useDidUpdate(() => {
    const focused = document.activeElement
    if (focused === document.body || focused?.closest('.reading')) focusIn(root, 'results')
  }, [search])
}

/** Scrolls what is being read, wherever the focus is. */
export function turnPage(root: Root, by: 1 | -1): void {
  const content = contentOf(root, 'reading')
  const scroller = content instanceof HTMLIFrameElement ? content.contentWindow : content
  scroller?.scrollBy(0, by * PAGE_SHARE * (content?.clientHeight ?? 0))
}

export function focusSearchBox(root: Root): void {
  const box = root.current?.querySelector<HTMLInputElement>('.search-box input')
  box?.focus()
  box?.select()
}

/** Single keys, which work all over the screen except where text is typed. */
export function useDeskKeys(handlers: Record<string, () => void>): void {
  const isOnScreen = use(IsOnScreen)
  useWindowEvent('keydown', (event) => {
    const { target, key } = event
    if (!isOnScreen || event.defaultPrevented || document.querySelector('[aria-modal="true"]')) return
    if (target instanceof Element && target.closest(HEARS_ITS_OWN_KEYS)) return
    // Many layouts have the slash elsewhere, and behind Shift.
    if (key === '/' && !event.ctrlKey && !event.metaKey && handlers.Slash) {
      event.preventDefault()
      handlers.Slash()
    } else handleKeys(event, handlers)
  })
}
