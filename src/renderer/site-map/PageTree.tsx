import { useSet } from '@mantine/hooks'
import { IconAlertTriangle, IconChevronDown, IconChevronRight } from '@tabler/icons-react'
import { useState } from 'react'
import type { SiteMap } from '../../shared/site-map'
import { AddressLink } from '../common/AddressLink'
import { VirtualList } from '../common/VirtualList'
import type { PlacedGroup } from './groups'
import { KindMark } from './Shape'
import { type TreeRow, treeRows } from './treeRows'

const INDENT_PX = 18
const MOST_INDENTS = 16

interface Props {
  map: SiteMap
  groups: PlacedGroup[]
  onChoose: (groupId: number) => void
  onOpen: (url: string) => void
}

/** Every page, under the one that first linked to it. Selecting a page chooses its group. */
export function PageTree({ map: { start, tree }, groups, onChoose, onOpen }: Props) {
  const folded = useSet<number>()
  const [selectedAt, setSelectedAt] = useState<number>()
  const rows = treeRows(tree, folded)
  const selected = rows.find(({ at }) => at === selectedAt)
  const isUnfolded = ({ at, childCount }: TreeRow) => (childCount > 0 ? !folded.has(at) : undefined)

  function select(at: number) {
    setSelectedAt(at)
    const groupId = tree[at]?.group
    if (typeof groupId === 'number') onChoose(groupId)
  }

  function renderRow(row: TreeRow) {
    const { at, page, depth, childCount } = row
    const group = groups[page.group ?? -1]
    const isOpen = isUnfolded(row)
    const Chevron = isOpen ? IconChevronDown : IconChevronRight
    return (
      <>
        <button
          type="button"
          className="fold"
          style={{ marginInlineStart: INDENT_PX * Math.min(depth, MOST_INDENTS) }}
          tabIndex={-1}
          aria-label={isOpen ? 'Fold' : 'Unfold'}
          disabled={childCount === 0}
          onClick={() => folded.delete(at) || folded.add(at)}
        >
          <Chevron size={14} />
        </button>
        {group ? <KindMark kind={group.kind} isUnread={page.state === 'seen'} /> : <IconAlertTriangle size={14} />}
        <AddressLink url={page.url} base={start} tabIndex={-1} onOpen={onOpen} />
        <span className="muted clip grow" title={page.problem?.fix}>
          <bdi>{page.problem?.message ?? page.title}</bdi>
        </span>
        {childCount > 0 && <span className="muted">{childCount.toLocaleString('en')}</span>}
      </>
    )
  }

  return (
    <VirtualList
      role="tree"
      className="page-tree"
      label="Pages"
      rows={rows}
      rowHeightPx={26}
      selectedIndex={selected ? rows.indexOf(selected) : -1}
      onSelect={({ at }) => select(at)}
      ariaOf={(row) => ({ 'aria-level': row.depth + 1, 'aria-expanded': isUnfolded(row) })}
      keys={
        selected && {
          Enter: () => onOpen(selected.page.url),
          ArrowRight: () => folded.delete(selected.at),
          ArrowLeft: () => (isUnfolded(selected) ? folded.add(selected.at) : select(selected.page.parent ?? 0)),
        }
      }
    >
      {renderRow}
    </VirtualList>
  )
}
