import { Checkbox, Text } from '@mantine/core'
import { useState } from 'react'
import { counted } from '../../../shared/counted'
import { FormDialog } from '../../common/Dialog'
import { isolated } from '../../common/format'
import type { Entry } from './entries'

interface Props {
  entry: Entry
  onDelete: (purge: boolean) => Promise<void>
  onClose: () => void
}

export function DeleteDialog({ entry: { id, saved }, onDelete, onClose }: Props) {
  const [purge, setPurge] = useState(false)
  return (
    <FormDialog
      title={`Delete ${isolated(id)}?`}
      submitLabel="Delete"
      isDestructive
      onSubmit={() => onDelete(purge)}
      onClose={onClose}
    >
      <Text>
        {saved
          ? 'It will be scanned no more. What it has gathered stays in the archive, unless you tick the box.'
          : 'It was never saved, so its draft will be gone for good.'}
      </Text>
      {saved && (
        <Checkbox
          label={`Also delete its ${counted(saved.items, 'stored item')} for good`}
          checked={purge}
          onChange={(event) => setPurge(event.target.checked)}
        />
      )}
    </FormDialog>
  )
}
