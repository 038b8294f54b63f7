import { Button, Menu } from '@mantine/core'
import {
  IconDots,
  IconFileExport,
  IconFileImport,
  IconFileZip,
  IconNews,
  IconPlus,
  IconRefresh,
  IconSearchOff,
} from '@tabler/icons-react'
import { type Ref, useImperativeHandle, useMemo, useState } from 'react'
import type { Problem } from '../../../shared/problem'
import { freeId } from '../../../shared/source/id'
import { Blank, Loaded } from '../../common/Blank'
import { IconButton } from '../../common/IconButton'
import { VirtualList } from '../../common/VirtualList'
import { ImportBar } from '../import/ImportBar'
import { ImportDialog } from '../import/ImportDialog'
import { useDroppedFiles } from '../import/useDroppedFiles'
import { useImport } from '../import/useImport'
import { Pane } from '../Pane'
import { focusPane } from '../paneFocus'
import { type NewSourceActions, NewSourceDialog } from '../suggestion/NewSourceDialog'
import { untold } from '../untold'
import { DeleteDialog } from './DeleteDialog'
import { type Entry, filterEntries, NO_FILTER, tagsOf } from './entries'
import { IdDialog } from './IdDialog'
import { SourceFilter } from './SourceFilter'
import { SourceRow } from './SourceRow'
import { SourceStatus } from './SourceStatus'
import type { Sources } from './useSources'
import './sources.css'

type OpenDialog =
  { kind: 'new' } | { kind: 'import'; files: File[] } | { kind: 'rename' | 'duplicate' | 'delete'; entry: Entry }

const NO_ENTRIES: Entry[] = []

export interface SourcesHandle {
  askNew(): void
  askImport(): void
  askRename(): void
  clearFilter(): void
}

interface Props {
  ref: Ref<SourcesHandle>
  sources: Sources
  newSource: NewSourceActions
  /** What the other panes say already. */
  told: Problem[]
  onRename: Sources['rename']
  onOpenPage: (url: string) => void
}

export function SourcesPane({ ref, sources, newSource, told, onRename, onOpenPage }: Props) {
  const { list, chosen, scans, isTaken } = sources
  const [filter, setFilter] = useState(NO_FILTER)
  const [dialog, setDialog] = useState<OpenDialog | null>(null)
  const importing = useImport()
  const showImport = (files: File[] = []) => setDialog({ kind: 'import', files })
  const isDragging = useDroppedFiles((files) => {
    if (!importing.isRunning) importing.clear()
    showImport(files)
  })

  const entries = list.kind === 'ready' ? list.value : NO_ENTRIES
  const shown = useMemo(() => filterEntries(entries, filter), [entries, filter])
  const tags = useMemo(() => tagsOf(entries), [entries])
  const scansById = useMemo(() => new Map(scans.map((scan) => [scan.id, scan])), [scans])
  const hasSaved = entries.some(({ saved }) => saved)

  const close = () => setDialog(null)
  const askNew = () => setDialog({ kind: 'new' })
  const ask = (kind: 'rename' | 'duplicate' | 'delete') => chosen && setDialog({ kind, entry: chosen })
  const openSource = (id: string) => {
    close()
    setFilter(NO_FILTER)
    sources.choose(id)
  }
  useImperativeHandle(ref, () => ({
    askNew,
    askImport: () => showImport(),
    askRename: () => ask('rename'),
    clearFilter: () => setFilter(NO_FILTER),
  }))
  const enterList = () => {
    if (shown[0] && !shown.some(({ id }) => id === chosen?.id)) sources.choose(shown[0].id)
    focusPane('sources')
  }

  const tools = (
    <>
      <span className="muted grow clip">
        {shown.length < entries.length && `${shown.length.toLocaleString('en')} of `}
        {entries.length.toLocaleString('en')}
      </span>
      <Button variant="default" size="compact-xs" leftSection={<IconPlus size={13} />} onClick={askNew}>
        New
      </Button>
      <IconButton icon={IconRefresh} label="Scan all" disabled={!hasSaved} onClick={sources.scanAll} />
      <Menu>
        <Menu.Target>
          <IconButton icon={IconDots} label="Import and export" />
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<IconFileImport size={15} />} onClick={() => showImport()}>
            Import…
          </Menu.Item>
          <Menu.Item leftSection={<IconFileZip size={15} />} disabled={!hasSaved} onClick={sources.exportAll}>
            Export all as a zip
          </Menu.Item>
          <Menu.Item leftSection={<IconFileExport size={15} />} disabled={!hasSaved} onClick={sources.exportOpml}>
            Export the feeds as OPML
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </>
  )

  function renderList() {
    if (entries.length === 0) {
      return (
        <Blank icon={IconNews} title="No sources yet" action={<Button onClick={askNew}>New source</Button>}>
          Start from a site’s address, or drop a list of sites here.
        </Blank>
      )
    }
    if (shown.length === 0) {
      const clear = (
        <Button variant="default" onClick={() => setFilter(NO_FILTER)}>
          Clear the filter
        </Button>
      )
      return <Blank icon={IconSearchOff} title="No source matches" action={clear} />
    }
    return (
      <VirtualList
        label="Sources"
        rows={shown}
        rowHeightPx={28}
        selectedIndex={shown.findIndex(({ id }) => id === chosen?.id)}
        onSelect={({ id }) => sources.choose(id)}
        keys={{
          Enter: () => focusPane('configurator'),
          N: askNew,
          S: () => chosen?.saved && sources.scan(chosen.id),
          F2: () => ask('rename'),
          Delete: () => ask('delete'),
        }}
      >
        {(entry) => <SourceRow entry={entry} scan={scansById.get(entry.id)} />}
      </VirtualList>
    )
  }

  return (
    <Pane name="sources" label="Sources" tools={tools}>
      <ImportBar importing={importing} onShow={() => showImport()} />
      <SourceFilter filter={filter} tags={tags} onChange={setFilter} onEnter={enterList} />
      <Loaded state={list}>{renderList}</Loaded>
      {chosen && (
        <SourceStatus
          entry={chosen}
          scan={scansById.get(chosen.id)}
          problems={untold(chosen.saved?.problems ?? [], told)}
          actions={sources}
          onAsk={ask}
          onOpenPage={onOpenPage}
        />
      )}
      {isDragging && <div className="drop-cover">Drop lists of sites, source files or a zip to import them</div>}

      {dialog?.kind === 'new' && (
        <NewSourceDialog {...newSource} startingAt={sources.startingAt} onOpenSource={openSource} onClose={close} />
      )}
      {dialog?.kind === 'import' && (
        <ImportDialog
          dropped={dialog.files}
          importing={importing}
          onOpenSource={openSource}
          onResume={sources.resume}
          onClose={close}
        />
      )}
      {dialog?.kind === 'rename' && (
        <IdDialog
          verb="Rename"
          id={dialog.entry.id}
          proposed={dialog.entry.id}
          note={
            dialog.entry.saved
              ? 'The items and the feed’s address stay as they are.'
              : 'It names the source in commands and exported files.'
          }
          isTaken={(id) => isTaken(id) && id.toLowerCase() !== dialog.entry.id.toLowerCase()}
          onSubmit={(id) => onRename(dialog.entry, id)}
          onClose={close}
        />
      )}
      {dialog?.kind === 'duplicate' && (
        <IdDialog
          verb="Duplicate"
          id={dialog.entry.id}
          proposed={freeId(`${dialog.entry.id}-copy`, isTaken)}
          note="The copy is a draft until you save it. It takes no items and no secrets."
          isTaken={isTaken}
          onSubmit={(id) => sources.duplicate(dialog.entry, id)}
          onClose={close}
        />
      )}
      {dialog?.kind === 'delete' && (
        <DeleteDialog entry={dialog.entry} onDelete={(purge) => sources.remove(dialog.entry, purge)} onClose={close} />
      )}
    </Pane>
  )
}
