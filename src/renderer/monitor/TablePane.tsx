import { Button, Checkbox } from '@mantine/core'
import { IconArrowDown, IconArrowUp, IconSearchOff } from '@tabler/icons-react'
import { useMemo, useRef } from 'react'
import type { ScanProgress } from '../../shared/api'
import type { MonitorRow } from '../../shared/monitor'
import { Blank } from '../common/Blank'
import { Panel } from '../common/Panel'
import { type Gesture, NO_SELECTION, withGesture } from '../common/selection'
import { VirtualList } from '../common/VirtualList'
import { NO_FILTER } from '../workbench/sources/entries'
import type { Fold } from './attention'
import { BulkActions } from './BulkActions'
import type { Column } from './order'
import { TableFilter } from './TableFilter'
import { TableRow } from './TableRow'
import type { Actions } from './useActions'
import type { ChangeView, View } from './useView'

const ROW_HEIGHT_PX = 28

/** `isRising` is the direction of a first click. */
const COLUMNS: { column: Column; label: string; isRising?: true }[] = [
  { column: 'title', label: 'Source', isRising: true },
  { column: 'state', label: 'State' },
  { column: 'lastScan', label: 'Last scan' },
  { column: 'nextScan', label: 'Next scan', isRising: true },
  { column: 'arrivals', label: '30 days' },
  { column: 'today', label: 'Today' },
  { column: 'items', label: 'Items' },
]

interface Props {
  sources: MonitorRow[]
  /** Those that pass every filter but that of the state. */
  candidates: MonitorRow[]
  shown: MonitorRow[]
  fold: Fold | undefined
  scans: ScanProgress[]
  isPaused: boolean
  view: View
  onChange: ChangeView
  actions: Actions
  nowMs: number
}

export function TablePane({
  sources,
  candidates,
  shown,
  fold,
  scans,
  isPaused,
  view,
  onChange,
  actions,
  nowMs,
}: Props) {
  const { order, selection, activeId } = view
  const table = useRef<HTMLDivElement>(null)
  const filterInput = useRef<HTMLInputElement>(null)
  const ids = useMemo(() => shown.map(({ id }) => id), [shown])
  const scansById = useMemo(() => new Map(scans.map((scan) => [scan.id, scan])), [scans])
  // What a filter hides is never acted on.
  const selected = useMemo(() => shown.filter(({ id }) => selection.rows.has(id)), [shown, selection])
  const selectedRows = useMemo(() => new Set(selected), [selected])
  const active = shown.find(({ id }) => id === activeId)
  const isAllSelected = selected.length > 0 && selected.length === shown.length

  const select = (id: string, gesture: Gesture) =>
    onChange({ activeId: id, selection: withGesture(selection, ids, id, gesture) })
  const selectAll = (isWanted: boolean) =>
    onChange({ selection: isWanted ? { rows: new Set(ids), anchor: null } : NO_SELECTION })
  const ofSelected = (run: (sources: MonitorRow[]) => void) => () => selected.length > 0 && run(selected)
  const keys = {
    Enter: () => active && actions.open(active),
    I: () => active && actions.showItems(active),
    R: () => active && actions.repair(active),
    S: ofSelected(actions.scan),
    P: ofSelected((all) =>
      actions.pause(
        all,
        all.some(({ state }) => state !== 'paused'),
      ),
    ),
    E: ofSelected(actions.export),
    Delete: ofSelected(actions.askRemove),
    F: () => filterInput.current?.select(),
    'mod+A': () => selectAll(true),
    Escape: () => selectAll(false),
  }
  function enterList() {
    if (ids[0] && !active) select(ids[0], 'only')
    table.current?.querySelector<HTMLElement>('[data-pane-focus]')?.focus()
  }

  const tools = (
    <>
      <span className="muted grow clip">
        {shown.length < sources.length && `${shown.length.toLocaleString('en')} of `}
        {sources.length.toLocaleString('en')}
      </span>
      <BulkActions selected={selected} actions={actions} />
    </>
  )
  const clear = (
    <Button variant="default" onClick={() => onChange({ filter: NO_FILTER, concernKey: null })}>
      Clear the filter
    </Button>
  )

  return (
    <Panel name="source-table" label="All sources" tools={tools}>
      <TableFilter
        ref={filterInput}
        {...{ sources, candidates, fold, onChange }}
        filter={view.filter}
        onEnter={enterList}
      />
      <div ref={table} className="table-body">
        <div className="table-head">
          <Checkbox
            aria-label="Select all"
            checked={isAllSelected}
            indeterminate={selected.length > 1 && !isAllSelected}
            onChange={() => selectAll(!isAllSelected)}
          />
          {COLUMNS.map(({ column, label, isRising = false }) => {
            const isSorted = column === order.column
            const Arrow = isRising === order.isReversed ? IconArrowDown : IconArrowUp
            return (
              <button
                key={column}
                type="button"
                data-column={column}
                aria-label={`Sort by ${label.toLowerCase()}`}
                aria-pressed={isSorted}
                onClick={() => onChange({ order: { column, isReversed: isSorted && !order.isReversed } })}
              >
                {label}
                {isSorted && <Arrow size={12} />}
              </button>
            )
          })}
        </div>
        {shown.length === 0 ? (
          <Blank icon={IconSearchOff} title="No source matches" action={clear} />
        ) : (
          <VirtualList
            label="Every source"
            role="grid"
            rows={shown}
            rowHeightPx={ROW_HEIGHT_PX}
            selectedIndex={active ? shown.indexOf(active) : -1}
            followed={activeId}
            selection={selectedRows}
            onSelect={({ id }, _, gesture) => select(id, gesture)}
            keys={keys}
          >
            {(source) => (
              <TableRow
                {...{ source, isPaused, nowMs }}
                scan={scansById.get(source.id)}
                isSelected={selectedRows.has(source)}
                onToggle={() => select(source.id, 'toggle')}
                onOpen={() => actions.open(source)}
              />
            )}
          </VirtualList>
        )}
      </div>
    </Panel>
  )
}
