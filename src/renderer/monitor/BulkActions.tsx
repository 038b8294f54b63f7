import { Button, Menu } from '@mantine/core'
import {
  type Icon,
  IconCopy,
  IconDots,
  IconFileExport,
  IconPlayerPause,
  IconPlayerPlay,
  IconRefresh,
  IconRepeat,
  IconTrash,
} from '@tabler/icons-react'
import type { MonitorRow } from '../../shared/monitor'
import { IconButton } from '../common/IconButton'
import type { Actions } from './useActions'

export function BulkActions({ selected, actions }: { selected: MonitorRow[]; actions: Actions }) {
  const paused = selected.filter(({ state }) => state === 'paused')
  const unpaused = selected.filter(({ state }) => state !== 'paused')
  const button = (label: string, Glyph: Icon, sources: MonitorRow[], run: (sources: MonitorRow[]) => void) => (
    <Button
      variant="default"
      size="compact-xs"
      leftSection={<Glyph size={13} />}
      disabled={sources.length === 0}
      onClick={() => run(sources)}
    >
      {label}
    </Button>
  )

  return (
    <>
      <output className="muted" aria-label="Selection">
        {selected.length > 0 && `${selected.length.toLocaleString('en')} selected`}
      </output>
      {button('Scan', IconRefresh, selected, actions.scan)}
      {button('Pause', IconPlayerPause, unpaused, (sources) => actions.pause(sources, true))}
      {button('Resume', IconPlayerPlay, paused, (sources) => actions.pause(sources, false))}
      {button('Export', IconFileExport, selected, actions.export)}
      <Menu>
        <Menu.Target>
          <IconButton icon={IconDots} label="More for the selection" disabled={selected.length === 0} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconRepeat size={15} />} onClick={() => actions.reread(selected)}>
            Read the stored items again
          </Menu.Item>
          <Menu.Item leftSection={<IconCopy size={15} />} onClick={() => actions.copyStarts(selected)}>
            Copy the sites’ addresses
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item
            color="var(--bad)"
            leftSection={<IconTrash size={15} />}
            onClick={() => actions.askRemove(selected)}
          >
            Delete…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </>
  )
}
