import { Checkbox, Popover, TextInput } from '@mantine/core'
import { useMemo, useRef, useState } from 'react'
import type { Count } from '../../../shared/archive'
import { handleKeys } from '../../common/shortcuts'
import { useStateOf } from '../../common/state'
import { VirtualList } from '../../common/VirtualList'
import { type FacetName, languageName } from '../search/query'
import { facetRows, shortList } from './facet-rows'

const SHORT_LIST_ROWS = 5
const NONE: never[] = []

interface Props {
  name: FacetName
  title: string
  counts: Count[]
  /** Only the newest matches were counted. */
  isPartial: boolean
  /** Values to offer even where they have no match. */
  known?: Count[]
  chosen?: string[]
  onToggle: (value: string) => void
}

export function Facet({ name, title, counts, isPartial, known = NONE, chosen = NONE, onToggle }: Props) {
  const rows = useMemo(() => {
    const all = facetRows(counts, known, chosen)
    return name === 'languages' ? all.map((row) => ({ ...row, label: languageName(row.value) })) : all
  }, [name, counts, known, chosen])
  const short = shortList(rows, chosen, SHORT_LIST_ROWS)
  if (short.length === 0) return null

  return (
    <fieldset className="sidebar-group" aria-label={title}>
      <header>
        <h3 className="caption">{title}</h3>
        {rows.length > SHORT_LIST_ROWS && (
          <Popover shadow="md" position="right-start" trapFocus returnFocus transitionProps={{ duration: 0 }}>
            <Popover.Target>
              <button type="button" className="link" aria-label={`All ${rows.length.toLocaleString('en')} ${name}`}>
                All {rows.length.toLocaleString('en')}
              </button>
            </Popover.Target>
            <Popover.Dropdown className="facet-picker">
              <Picker {...{ title, rows, isPartial, chosen, onToggle }} />
            </Popover.Dropdown>
          </Popover>
        )}
      </header>
      {short.map((row) => (
        <button
          key={row.value}
          type="button"
          className="sidebar-row"
          aria-pressed={chosen.includes(row.value)}
          onClick={() => onToggle(row.value)}
        >
          <Value row={row} isPartial={isPartial} isChosen={chosen.includes(row.value)} />
        </button>
      ))}
    </fieldset>
  )
}

function Value({ row: { label, count }, isPartial, isChosen }: { row: Count; isPartial: boolean; isChosen: boolean }) {
  const figure = count.toLocaleString('en')
  return (
    <>
      <Checkbox.Indicator className="facet-box" size="14px" checked={isChosen} />
      <bdi className="clip" title={label}>
        {label}
      </bdi>{' '}
      <span className="muted facet-count">{isPartial ? count > 0 && `${figure}+` : figure}</span>
    </>
  )
}

interface PickerProps extends Pick<Props, 'title' | 'isPartial' | 'onToggle'> {
  chosen: string[]
  rows: Count[]
}

/** Every value of a facet, however many. */
function Picker({ title, rows, isPartial, chosen, onToggle }: PickerProps) {
  const [filter, setFilter] = useState('')
  const [active, setActive] = useStateOf<number>(filter, 0)
  const root = useRef<HTMLDivElement>(null)
  const wanted = filter.trim().toLowerCase()
  const shown = rows.filter(({ label, value }) => `${label}\n${value}`.toLowerCase().includes(wanted))
  function toggleActive() {
    const row = shown[active]
    if (row) onToggle(row.value)
  }
  const toList = () => root.current?.querySelector<HTMLElement>('.virtual-list')?.focus()

  return (
    <div ref={root}>
      <TextInput
        size="xs"
        aria-label={`Filter ${title.toLowerCase()}`}
        placeholder="Filter"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
        onKeyDown={({ nativeEvent }) =>
          nativeEvent.isComposing || handleKeys(nativeEvent, { Enter: toggleActive, ArrowDown: toList })
        }
      />
      {shown.length === 0 ? (
        <p className="blank">None has such a name.</p>
      ) : (
        <VirtualList
          label={title}
          rows={shown}
          rowHeightPx={26}
          selectedIndex={active}
          selection={new Set(shown.filter(({ value }) => chosen.includes(value)))}
          onSelect={(_row, index) => setActive(index)}
          onClickRow={({ value }) => onToggle(value)}
          keys={{ Enter: toggleActive, Space: toggleActive }}
        >
          {(row) => <Value row={row} isPartial={isPartial} isChosen={chosen.includes(row.value)} />}
        </VirtualList>
      )}
    </div>
  )
}
