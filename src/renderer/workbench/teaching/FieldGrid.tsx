import { IconCircleOff, IconPencil } from '@tabler/icons-react'
import { type KeyboardEvent, type MouseEvent, useEffect, useId, useRef, useState } from 'react'
import type { Cell, Grid } from '../../../shared/teaching'
import { AddressLink } from '../../common/AddressLink'
import { handleKeys } from '../../common/shortcuts'
import { RowAction } from '../RowAction'
import { CellValue, isRecords } from './CellValue'
import type { CellAddress, GridState } from './useGrid'
import './grid.css'

const clamped = (index: number, length: number) => Math.max(0, Math.min(length - 1, index))

interface Props {
  grid: Grid
  state: GridState
  onOpen: (url: string) => void
}

/** Pages by fields. It is one tab stop, and the arrow keys go from cell to cell. */
export function FieldGrid({ grid: { fields, rows }, state, onOpen }: Props) {
  const { active, setActive, open, correct } = state
  const id = useId()
  const table = useRef<HTMLTableElement>(null)
  const [isTyping, setIsTyping] = useState(false)
  const row = Math.max(
    0,
    rows.findIndex(({ url }) => url === active?.url),
  )
  const column = Math.max(0, fields.indexOf(active?.field ?? ''))
  const activeId = `${id}${row}-${column}`
  useEffect(() => {
    document.getElementById(activeId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [activeId])

  const addressAt = (r: number, c: number): CellAddress => ({
    url: rows[clamped(r, rows.length)]?.url ?? '',
    field: fields[clamped(c, fields.length)] ?? '',
  })
  // Records are corrected on their page, a field at a time.
  const isPlain = (c: number) => !rows.some(({ cells }) => isRecords(cells[c]?.value ?? null))

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== table.current) return
    const here = addressAt(row, column)
    const go = (r: number, c: number) => () => setActive(addressAt(r, c))
    handleKeys(event.nativeEvent, {
      ArrowUp: go(row - 1, column),
      ArrowDown: go(row + 1, column),
      ArrowLeft: go(row, column - 1),
      ArrowRight: go(row, column + 1),
      Home: go(row, 0),
      End: go(row, fields.length),
      Enter: () => open(here),
      ...(isPlain(column) && !rows[row]?.problem && { F2: () => setIsTyping(true), Delete: () => correct(here, null) }),
    })
  }

  function onTypingKey(event: KeyboardEvent<HTMLInputElement>, address: CellAddress) {
    if ((event.key !== 'Enter' && event.key !== 'Escape') || event.nativeEvent.isComposing) return
    const value = event.currentTarget.value.trim()
    if (event.key === 'Enter' && value) correct(address, { value })
    table.current?.focus()
  }

  function renderCell(cell: Cell, r: number, c: number) {
    const address = addressAt(r, c)
    const isActive = r === row && c === column
    const inPlace = (action: () => void) => (event: MouseEvent) => {
      event.stopPropagation()
      setActive(address)
      action()
    }
    const actions = [
      { label: 'Type the right value', Glyph: IconPencil, run: () => setIsTyping(true) },
      { label: 'This page has none', Glyph: IconCircleOff, run: () => correct(address, null) },
    ]
    const cellProps = {
      role: 'gridcell',
      'aria-selected': isActive,
      onClick: () => (isActive && isTyping) || open(address),
    }
    return (
      <td key={address.field} id={`${id}${r}-${c}`} data-verdict={cell.verdict} {...cellProps}>
        {isActive && isTyping ? (
          <input
            ref={(input) => input?.focus()}
            aria-label="The right value"
            placeholder="As the page shows it"
            onKeyDown={(event) => onTypingKey(event, address)}
            onBlur={() => setIsTyping(false)}
          />
        ) : (
          <>
            <CellValue cell={cell} />
            <span className="cell-actions">
              {isPlain(c) &&
                actions.map(({ label, Glyph, run }) => (
                  <RowAction key={label} label={label} icon={Glyph} onClick={inPlace(run)} />
                ))}
            </span>
          </>
        )}
      </td>
    )
  }

  const gridProps = { role: 'grid', tabIndex: 0, 'aria-activedescendant': activeId, onKeyDown }
  return (
    <div className="scroll">
      <table ref={table} className="field-grid" aria-label="Pages by fields" data-pane-focus {...gridProps}>
        <thead>
          <tr>
            <th>page</th>
            {fields.map((field) => (
              <th key={field}>{field}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ url, cells, problem }, r) => (
            <tr key={url}>
              <th scope="row">
                <AddressLink url={url} base={url} tabIndex={-1} onOpen={onOpen} />
              </th>
              {problem ? (
                <td colSpan={fields.length} data-verdict="missing" title={problem.fix}>
                  {problem.message}
                </td>
              ) : (
                cells.map((cell, c) => renderCell(cell, r, c))
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
