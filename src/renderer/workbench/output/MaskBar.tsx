import { Button } from '@mantine/core'
import { IconCopy } from '@tabler/icons-react'
import { counted } from '../../../shared/counted'
import { IconButton } from '../../common/IconButton'
import { copy } from '../../common/notify'
import { keyNames } from '../../common/shortcuts'
import type { Proposal } from './proposal'

interface Props {
  selectedCount: number
  proposal: Proposal | null
  onAdd: ((mask: string) => void) | undefined
}

export function MaskBar({ selectedCount, proposal, onAdd }: Props) {
  if (!proposal) {
    return (
      <span className="mask-bar muted">
        <span className="clip">
          {selectedCount === 0
            ? `Select links, with Shift or ${keyNames('mod')} for several, to get the mask that covers them.`
            : 'No one mask covers these. Select links to web pages of one kind.'}
        </span>
      </span>
    )
  }
  const { mask, taken } = proposal
  return (
    <div className="mask-bar">
      <span className="muted">{selectedCount.toLocaleString('en')} selected</span>
      <output className="match-label mono clip" aria-label="Mask" title={mask}>
        {mask}
      </output>
      <output className="muted" aria-label="Links that the mask takes">
        takes {counted(taken.size, 'link')}
      </output>
      <IconButton icon={IconCopy} label="Copy the mask" onClick={() => copy(mask, 'the mask')} />
      <Button size="compact-xs" px={10} disabled={!onAdd} onClick={() => onAdd?.(mask)}>
        Add to the path
      </Button>
    </div>
  )
}
