import { Checkbox, Text } from '@mantine/core'
import { useState } from 'react'
import { counted } from '../../shared/counted'
import type { MonitorRow } from '../../shared/monitor'
import { FormDialog } from '../common/Dialog'
import { total } from './order'
import type { Actions } from './useActions'

const NAMED_SOURCES = 8

export function RemoveDialog({ sources, actions }: { sources: MonitorRow[]; actions: Actions }) {
  const [purge, setPurge] = useState(false)
  const unnamed = sources.length - NAMED_SOURCES
  return (
    <FormDialog
      title={`Delete ${counted(sources.length, 'source')}?`}
      submitLabel="Delete"
      isDestructive
      onSubmit={() => actions.remove(sources, purge)}
      onClose={actions.closeDialog}
    >
      <ul className="doomed">
        {sources.slice(0, NAMED_SOURCES).map(({ id, title }) => (
          <li key={id} className="clip">
            <bdi>{title}</bdi>
          </li>
        ))}
        {unnamed > 0 && <li className="muted">and {unnamed.toLocaleString('en')} more</li>}
      </ul>
      <Text>Scans end. What has been gathered stays in the archive, unless you tick the box.</Text>
      <Checkbox
        label={`Also delete ${counted(total(sources.map(({ items }) => items)), 'stored item')} for good`}
        checked={purge}
        onChange={(event) => setPurge(event.target.checked)}
      />
    </FormDialog>
  )
}
