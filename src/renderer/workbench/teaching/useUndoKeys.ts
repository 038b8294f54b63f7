import { useWindowEvent } from '@mantine/hooks'
import { handleKeys } from '../../common/shortcuts'

/** Lets undo and redo reach the source file from the output pane, where marks are made. A text box keeps its own. */
export function useUndoKeys({ undo, redo }: { undo(): void; redo(): void }): void {
  function onKeyDown(event: KeyboardEvent) {
    const { target } = event
    if (!(target instanceof Element) || !target.closest('[data-pane="output"]') || target.matches('input')) return
    handleKeys(event, { 'mod+Z': undo, 'mod+shift+Z': redo, 'mod+Y': redo })
    if (event.defaultPrevented) event.stopPropagation()
  }
  useWindowEvent('keydown', onKeyDown, true)
}
