import { Button, Menu, Tooltip } from '@mantine/core'
import { IconChevronDown, IconRss } from '@tabler/icons-react'
import type { SourceDetail } from '../../../shared/api'
import { FEED_FORMATS, type FeedFormat } from '../../../shared/item'
import { FORMAT_NAMES } from '../../common/format'
import { copy } from '../../common/notify'

interface Props {
  saved: SourceDetail | null
  onCopyMerged: (tag?: string) => void
}

export function FeedButton({ saved, onCopyMerged }: Props) {
  const copyFeed = (format: FeedFormat) => saved && copy(saved.feeds[format], `the ${FORMAT_NAMES[format]} address`)
  return (
    <Button.Group>
      <Tooltip label={saved ? 'Copy the address of the RSS feed' : 'The feed gets its address when you save'}>
        <Button
          variant="default"
          size="compact-xs"
          leftSection={<IconRss size={13} />}
          disabled={!saved}
          onClick={() => copyFeed('rss')}
        >
          Copy feed
        </Button>
      </Tooltip>
      <Menu>
        <Menu.Target>
          <Button variant="default" size="compact-xs" px={5} aria-label="Other feed addresses" disabled={!saved}>
            <IconChevronDown size={13} />
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah="80vh" style={{ overflowY: 'auto' }}>
          <Menu.Label>Copy this source’s address for</Menu.Label>
          {FEED_FORMATS.map((format) => (
            <Menu.Item key={format} onClick={() => copyFeed(format)}>
              {FORMAT_NAMES[format]}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Label>Copy the RSS address of</Menu.Label>
          {[...new Set(saved?.tags)].map((tag) => (
            <Menu.Item key={tag} onClick={() => onCopyMerged(tag)}>
              Sources tagged <bdi>{tag}</bdi>
            </Menu.Item>
          ))}
          <Menu.Item onClick={() => onCopyMerged()}>All sources</Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Button.Group>
  )
}
