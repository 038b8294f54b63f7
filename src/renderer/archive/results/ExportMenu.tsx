import { Button, Menu } from '@mantine/core'
import { IconFileExport } from '@tabler/icons-react'
import { FEED_FORMATS, type FeedFormat } from '../../../shared/item'
import { notifyFailure } from '../../common/notify'
import { exportResults } from '../queries'
import type { Listing } from './useResults'

const NAMES: Record<FeedFormat, string> = {
  rss: 'RSS',
  atom: 'Atom',
  json: 'JSON Feed',
  jsonl: 'JSON Lines',
  csv: 'CSV',
  xml: 'XML',
}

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
            {NAMES[format]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}
