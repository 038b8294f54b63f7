import { Menu, Text } from '@mantine/core'
import { IconAlertTriangle, IconBell, IconBookmark, IconDots } from '@tabler/icons-react'
import { useState } from 'react'
import type { SavedSearch, SearchQuery } from '../../../shared/archive'
import { counted } from '../../../shared/counted'
import { FEED_FORMATS } from '../../../shared/item'
import { call } from '../../api/client'
import { loadable, useFailingCount } from '../../api/queries'
import { FormDialog } from '../../common/Dialog'
import { FORMAT_NAMES } from '../../common/format'
import { IconButton } from '../../common/IconButton'
import { copy } from '../../common/notify'
import { AlertsDialog } from './AlertsDialog'
import { changing, useSavedSearches } from './queries'
import { SearchDialog } from './SearchDialog'
import { isSameSearch } from './saved-query'
import './alerts.css'

interface Props {
  query: SearchQuery
  onSearch: (query: SearchQuery) => void
}

type Opened = { dialog: 'alerts' } | { dialog: 'edit' | 'remove'; search: SavedSearch }

export function SavedSearches({ query, onSearch }: Props) {
  const searches = loadable(useSavedSearches())
  const failing = useFailingCount()
  const [opened, setOpened] = useState<Opened | null>(null)
  const close = () => setOpened(null)
  const openAlerts = () => setOpened({ dialog: 'alerts' })

  return (
    <fieldset className="sidebar-group saved-searches" aria-label="Saved searches">
      <header>
        <h3 className="caption">Saved searches</h3>
        <IconButton icon={IconBell} label="Alerts" size={24} onClick={openAlerts} />
      </header>
      {failing > 0 && (
        <button type="button" className="sidebar-row" data-tone="bad" onClick={openAlerts}>
          <IconAlertTriangle size={15} stroke={1.75} />
          <span className="clip">{counted(failing, 'alert')} not delivered</span>
        </button>
      )}
      {searches.kind === 'failed' && (
        <p className="muted" role="alert">
          {searches.problem.message}
        </p>
      )}
      {searches.kind === 'ready' && searches.value.length === 0 && (
        <p className="muted">Save a search to get its feed and alerts.</p>
      )}
      {searches.kind === 'ready' &&
        searches.value.map((search) => (
          <Row
            key={search.id}
            search={search}
            isShown={isSameSearch(search.query, query)}
            onSearch={onSearch}
            onOpen={(dialog) => setOpened({ dialog, search })}
          />
        ))}
      {opened?.dialog === 'alerts' && <AlertsDialog onClose={close} />}
      {opened?.dialog === 'edit' && <SearchDialog shown={query} saved={opened.search} onClose={close} />}
      {opened?.dialog === 'remove' && (
        <FormDialog
          title="Remove the saved search?"
          submitLabel="Remove"
          isDestructive
          onSubmit={() => changing(call('removeSearch', { id: opened.search.id }))}
          onClose={close}
        >
          <Text>
            The feed of “<bdi>{opened.search.name}</bdi>” ends, and so do its alerts, with any that still wait. No item
            is deleted.
          </Text>
        </FormDialog>
      )}
    </fieldset>
  )
}

interface RowProps extends Pick<Props, 'onSearch'> {
  search: SavedSearch
  isShown: boolean
  onOpen: (dialog: 'edit' | 'remove') => void
}

function Row({ search: { name, query, feeds, channels, problem }, isShown, onSearch, onOpen }: RowProps) {
  const Glyph = problem ? IconAlertTriangle : channels.length > 0 ? IconBell : IconBookmark
  return (
    <div className="saved-search">
      <button
        type="button"
        className="sidebar-row"
        title={problem ? `${problem.message} ${problem.fix}` : name}
        data-tone={problem ? 'warn' : undefined}
        aria-current={isShown}
        onClick={() => onSearch(query)}
      >
        <Glyph size={15} stroke={1.75} />
        <bdi className="clip">{name}</bdi>
      </button>
      <Menu position="bottom-start">
        <Menu.Target>
          <IconButton icon={IconDots} label={`More for ${name}`} size={24} />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => onOpen('edit')}>Edit…</Menu.Item>
          <Menu.Item onClick={() => onOpen('remove')}>Remove…</Menu.Item>
          <Menu.Divider />
          <Menu.Label>Copy the feed’s address for</Menu.Label>
          {FEED_FORMATS.map((format) => (
            <Menu.Item key={format} onClick={() => copy(feeds[format], `the ${FORMAT_NAMES[format]} address`)}>
              {FORMAT_NAMES[format]}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </div>
  )
}
