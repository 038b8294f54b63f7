import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react'
import { handleKeys } from './shortcuts'

interface Props<Row> {
  label: string
  /** A grid's rows may hold buttons; a listbox's may not. */
  role?: 'listbox' | 'grid'
  className?: string
  rows: readonly Row[]
  rowHeightPx: number
  /** -1 for none. */
  selectedIndex: number
  onSelect: (row: Row, index: number) => void
  /** More keys, which work while the list has the focus. */
  keys?: Record<string, () => void>
  children: (row: Row) => ReactNode
}

/** Draws only the rows in sight. It is one tab stop, and the arrow keys move the selection. */
export function VirtualList<Row>(props: Props<Row>) {
  const { label, role = 'listbox', className = '', rows, rowHeightPx, selectedIndex, onSelect, keys, children } = props
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeightPx,
    overscan: 8,
  })
  useEffect(() => {
    if (selectedIndex >= 0) virtualizer.scrollToIndex(selectedIndex)
  }, [virtualizer, selectedIndex])

  const select = (wanted: number) => {
    const index = Math.max(0, Math.min(rows.length - 1, wanted))
    const row = rows[index]
    if (row !== undefined) onSelect(row, index)
  }
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const pageRows = Math.floor(event.currentTarget.clientHeight / rowHeightPx)
    handleKeys(event.nativeEvent, {
      ArrowDown: () => select(selectedIndex + 1),
      ArrowUp: () => select(selectedIndex - 1),
      PageDown: () => select(selectedIndex + pageRows),
      PageUp: () => select(selectedIndex - pageRows),
      Home: () => select(0),
      End: () => select(rows.length),
      ...keys,
    })
  }

  const inSight = virtualizer.getVirtualItems()
  const listProps = {
    role,
    tabIndex: 0,
    'aria-label': label,
    'aria-rowcount': role === 'grid' ? rows.length : undefined,
    'aria-activedescendant': inSight.some(({ index }) => index === selectedIndex) ? id + selectedIndex : undefined,
    onKeyDown,
  }
  const rowProps = (index: number) => ({
    id: id + index,
    'aria-selected': index === selectedIndex,
    onClick: () => select(index),
    ...(role === 'grid'
      ? { role: 'row', 'aria-rowindex': index + 1 }
      : { role: 'option', 'aria-posinset': index + 1, 'aria-setsize': rows.length }),
  })

  return (
    <div ref={scroller} className={`virtual-list ${className}`} data-pane-focus {...listProps}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {inSight.map(({ index, start }) => {
          const row = rows[index]
          return (
            <div key={index} className="row" style={{ top: start, height: rowHeightPx }} {...rowProps(index)}>
              {row !== undefined && children(row)}
            </div>
          )
        })}
      </div>
    </div>
  )
}
