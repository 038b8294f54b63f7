import { Button, Menu } from '@mantine/core'
import { IconFileExport } from '@tabler/icons-react'
import { FEED_FORMATS } from '../../../shared/item'
import { FORMAT_NAMES } from '../../common/format'
import { notifyFailure } from '../../common/notify'
import { exportResults } from '../queries'
import type { Listing } from './useResults'

export function ExportMenu({ listing: { query, order }, disabled }: { listing: Listing; disabled: boolean }) {
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" size="compact-xs" disabled={disabled} leftSection={<IconFileExport size={14} />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Every match, as</Menu.Label>
        {FEED_FORMATS.map((format) => (
          <Menu.Item key={format} onClick={() => exportResults(query, order, format).catch(notifyFailure)}>
            {FORMAT_NAMES[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
