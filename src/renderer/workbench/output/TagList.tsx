import { TextInput } from '@mantine/core'
import { IconCheck, IconCopy, IconCornerRightDown, IconFocus2, IconListSearch } from '@tabler/icons-react'
import { useMemo, useState } from 'react'
import type { TagEntry, TagListName } from '../../../shared/api'
import { AddressLink } from '../../common/AddressLink'
import { Blank } from '../../common/Blank'
import { shortAddress } from '../../common/format'
import { copy } from '../../common/notify'
import { type Gesture, NO_SELECTION, type Selection, withGesture } from '../../common/selection'
import { useStateOf } from '../../common/state'
import { VirtualList } from '../../common/VirtualList'
import { focusPane } from '../paneFocus'
import { RowAction } from '../RowAction'
import { VIEW_LABELS } from '../views'
import { MaskBar } from './MaskBar'
import { proposalFor } from './proposal'

interface Props {
  name: TagListName
  entries: TagEntry[]
  pageUrl: string
  onOpen: (url: string) => void
  onReveal: (entry: TagEntry) => void
  onInsert: ((selector: string) => void) | undefined
  onAddMask: ((mask: string) => void) | undefined
}

const COLUMNS = {
  headings: ['tag', 'text', 'selector', 'actions'],
  links: ['mark', 'text', 'address', 'selector', 'actions'],
  emphasis: ['tag', 'text', 'selector', 'actions'],
  images: ['text', 'address', 'selector', 'actions'],
  meta: ['name', 'text', 'selector', 'actions'],
  tables: ['name', 'text', 'selector', 'actions'],
} as const

const copySelector = ({ selector }: TagEntry) => copy(selector, 'the selector')

export function TagList({ name, entries, pageUrl, onOpen, onReveal, onInsert, onAddMask }: Props) {
  const [filter, setFilter] = useState('')
  const [selectedIndex, setSelectedIndex] = useStateOf<number>(filter, 0)
  const shown = useMemo(() => {
    const wanted = filter.trim().toLowerCase()
    return entries.filter(({ text, url, detail, selector }) =>
      [text, url && shortAddress(url), detail, selector].join(' ').toLowerCase().includes(wanted),
    )
  }, [entries, filter])
  const sharers = useMemo(() => {
    const counts = new Map<string, number>()
    for (const { selector } of entries) counts.set(selector, (counts.get(selector) ?? 0) + 1)
    return counts
  }, [entries])
  const [selection, setSelection] = useState<Selection<TagEntry>>(NO_SELECTION)
  const proposal = useMemo(() => proposalFor([...selection.rows], entries), [selection.rows, entries])
  const isLinks = name === 'links'

  function select(entry: TagEntry, index: number, gesture: Gesture) {
    setSelectedIndex(index)
    if (!isLinks) return
    // The first range begins at the row that the keys were on.
    const from =
      selection.anchor || gesture !== 'range'
        ? selection
        : withGesture(selection, shown, shown[selectedIndex] ?? entry, 'only')
    setSelection(withGesture(from, shown, entry, gesture))
  }

  if (entries.length === 0) return <Blank icon={IconListSearch} title={`This page has no ${name}`} />
  const selected = shown[selectedIndex]
  const keys = selected && {
    Enter: () => (isLinks && selected.url ? onOpen(selected.url) : onReveal(selected)),
    C: () => copySelector(selected),
    I: () => onInsert?.(selected.selector),
    ...(isLinks && {
      M: () => proposal && onAddMask?.(proposal.mask),
      'mod+A': () => setSelection({ rows: new Set(shown), anchor: null }),
      Escape: () => setSelection(NO_SELECTION),
    }),
  }

  function renderRow(entry: TagEntry) {
    const { tag, text, url, detail, selector } = entry
    const count = sharers.get(selector) ?? 1
    const actions = [
      { label: 'Show on the page', Glyph: IconFocus2, run: () => onReveal(entry) },
      { label: 'Copy the selector', Glyph: IconCopy, run: () => copySelector(entry) },
      { label: 'Insert the selector', Glyph: IconCornerRightDown, run: onInsert && (() => onInsert(selector)) },
    ]
    const cells = {
      mark: url && proposal?.taken.has(url) && <IconCheck size={14} role="img" aria-label="Taken by the mask" />,
      tag: <span className="mono muted">{tag}</span>,
      name: detail && (
        <span className="mono clip" title={detail}>
          {detail}
        </span>
      ),
      text: (
        <bdi className="clip" title={text}>
          {text}
        </bdi>
      ),
      address:
        url &&
        (isLinks ? (
          <AddressLink url={url} base={pageUrl} tabIndex={-1} onOpen={onOpen} />
        ) : (
          <span className="muted clip" title={url}>
            {shortAddress(url, pageUrl)}
          </span>
        )),
      selector: (
        <>
          <code className="mono clip" title={selector}>
            {selector}
          </code>
          {count > 1 && (
            <span className="muted" title={`${count} in this list have this selector`}>
              ×{count}
            </span>
          )}
        </>
      ),
      actions: actions.map(({ label, Glyph, run }) => (
        <RowAction key={label} label={label} icon={Glyph} onClick={run} />
      )),
    }
    return COLUMNS[name].map((column) => (
      // biome-ignore lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive: a row of a virtual list is not in a table, and the list holds the focus
      <div key={column} role="gridcell" data-column={column}>
        {cells[column]}
      </div>
    ))
  }

  return (
    <>
      <div className="tag-filter">
        <TextInput
          size="xs"
          w={230}
          flex="none"
          type="search"
          aria-label={`Filter ${name}`}
          placeholder="Filter by text, address or selector"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => ['Enter', 'ArrowDown'].includes(event.key) && focusPane('output')}
        />
        <span className="muted">{filter && `${shown.length} of ${entries.length}`}</span>
        {isLinks && <MaskBar selectedCount={selection.rows.size} proposal={proposal} onAdd={onAddMask} />}
      </div>
      {shown.length === 0 && <Blank icon={IconListSearch} title="Nothing matches the filter" />}
      <VirtualList
        role="grid"
        className="tag-list"
        label={VIEW_LABELS[name]}
        rows={shown}
        rowHeightPx={26}
        selectedIndex={selectedIndex}
        selection={isLinks ? selection.rows : undefined}
        onSelect={select}
        keys={keys}
      >
        {renderRow}
      </VirtualList>
    </>
  )
}
