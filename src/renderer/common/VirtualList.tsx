import { useVirtualizer } from '@tanstack/react-virtual'
import {
  type AriaAttributes,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
} from 'react'
import type { Gesture } from './selection'
import { handleKeys } from './shortcuts'

const ROW_ROLES = { listbox: 'option', grid: 'row', tree: 'treeitem' } as const

interface Props<Row> {
  label: string
  /** A grid's rows may hold buttons; a listbox's may not. */
  role?: keyof typeof ROW_ROLES
  className?: string
  rows: readonly Row[]
  rowHeightPx: number
  /** -1 for none. */
  selectedIndex: number
  /** For rows that move by themselves: the selected one is scrolled to only when this changes. */
  followed?: unknown
  /** For a list where several rows can be selected. `selectedIndex` is then the row that the keys are on. */
  selection?: ReadonlySet<Row>
  onSelect: (row: Row, index: number, gesture: Gesture) => void
  /** Follows `onSelect`, for a list in which a click does more than the arrow keys. */
  onClickRow?: (row: Row) => void
  ariaOf?: (row: Row) => AriaAttributes
  /** More keys, which work while the list has the focus. */
  keys?: Record<string, () => void>
  /** For a list that has more rows to load. */
  onNearEnd?: () => void
  children: (row: Row) => ReactNode
}

const gestureOf = ({ shiftKey, ctrlKey, metaKey }: MouseEvent): Gesture =>
  shiftKey ? 'range' : ctrlKey || metaKey ? 'toggle' : 'only'

/** Draws only the rows in sight. It is one tab stop, and the arrow keys move the selection. */
export function VirtualList<Row>(props: Props<Row>) {
  const { label, role = 'listbox', className = '', rows, rowHeightPx, selectedIndex, onSelect, keys, children } = props
  const { selection, ariaOf, onClickRow, onNearEnd, followed = selectedIndex } = props
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeightPx,
    overscan: 8,
  })
  const reveal = useEffectEvent((_cause: unknown) => {
    if (selectedIndex >= 0) virtualizer.scrollToIndex(selectedIndex)
  })
  useEffect(() => reveal(followed), [followed])
  // A pane holds the focus itself only until its list has loaded.
  useEffect(() => {
    if (scroller.current?.closest('.pane') === document.activeElement) scroller.current?.focus()
  }, [])

  const select = (wanted: number, gesture: Gesture) => {
    const index = Math.max(0, Math.min(rows.length - 1, wanted))
    const row = rows[index]
    if (row !== undefined) onSelect(row, index, gesture)
  }
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const pageRows = Math.floor(event.currentTarget.clientHeight / rowHeightPx)
    const targets = {
      ArrowDown: selectedIndex + 1,
      ArrowUp: selectedIndex - 1,
      PageDown: selectedIndex + pageRows,
      PageUp: selectedIndex - pageRows,
      Home: 0,
      End: rows.length,
    }
    const moves = (modifier: string, gesture: Gesture) =>
      Object.fromEntries(Object.entries(targets).map(([key, index]) => [modifier + key, () => select(index, gesture)]))
    const toggle = () => select(selectedIndex, 'toggle')
    handleKeys(event.nativeEvent, {
      ...moves('', 'only'),
      ...(selection && { ...moves('shift+', 'range'), ...moves('mod+', 'move'), Space: toggle, 'mod+Space': toggle }),
      ...keys,
    })
  }

  const inSight = virtualizer.getVirtualItems()
  const isNearEnd = (inSight.at(-1)?.index ?? -1) >= rows.length - 1
  useEffect(() => {
    if (isNearEnd) onNearEnd?.()
  }, [isNearEnd, onNearEnd])

  const listProps = {
    role,
    tabIndex: 0,
    'aria-label': label,
    'aria-multiselectable': selection && true,
    'aria-rowcount': role === 'grid' ? rows.length : undefined,
    'aria-activedescendant': inSight.some(({ index }) => index === selectedIndex) ? id + selectedIndex : undefined,
    onKeyDown,
  }
  const rowProps = (row: Row, index: number) => ({
    id: id + index,
    role: ROW_ROLES[role],
    'data-active': index === selectedIndex,
    'aria-selected': selection?.has(row) ?? index === selectedIndex,
    onClick(event: MouseEvent) {
      select(index, gestureOf(event))
      onClickRow?.(row)
    },
    ...(role === 'grid' ? { 'aria-rowindex': index + 1 } : { 'aria-posinset': index + 1, 'aria-setsize': rows.length }),
    ...ariaOf?.(row),
  })

  return (
    <div ref={scroller} className={`virtual-list ${className}`} data-pane-focus {...listProps}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {inSight.map(({ index, start }) => {
          const row = rows[index]
          if (row === undefined) return null
          return (
            <div key={index} className="row" style={{ top: start, height: rowHeightPx }} {...rowProps(row, index)}>
              {children(row)}
            </div>
          )
        })}
      </div>
    </div>
  )
}
