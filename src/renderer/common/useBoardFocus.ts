import { useWindowEvent } from '@mantine/hooks'
import { type RefObject, useEffect, useRef } from 'react'
import { useShortcuts } from './shortcuts'

const focusIn = (pane: HTMLElement | null | undefined) =>
  (pane?.querySelector<HTMLElement>('[data-pane-focus]') ?? pane)?.focus()

/** Binds the keys that go between panes, and keeps the focus in its pane when the thing that had it is dealt with. */
export function useBoardFocus(board: RefObject<HTMLElement | null>): void {
  function step(by: 1 | -1) {
    const panes = [...(board.current?.querySelectorAll<HTMLElement>('.pane') ?? [])]
    const at = panes.findIndex((pane) => pane.contains(document.activeElement))
    focusIn(panes.at(at < 0 ? 0 : (at + by) % panes.length))
  }
  useShortcuts({ nextPane: () => step(1), previousPane: () => step(-1) })

  const last = useRef<{ element: Element; pane: HTMLElement }>(null)
  useWindowEvent('focusin', () => {
    const element = document.activeElement
    const pane = element?.closest<HTMLElement>('.pane')
    last.current = element && pane && board.current?.contains(pane) ? { element, pane } : null
  })
  useEffect(() => {
    if (last.current?.element.isConnected === false && document.activeElement === document.body)
      focusIn(last.current.pane)
  })
}
