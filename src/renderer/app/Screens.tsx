import {
  IconArchive,
  IconFileImport,
  IconHeartRateMonitor,
  IconLayoutBoardSplit,
  IconPlus,
  IconSettings,
  IconSitemap,
} from '@tabler/icons-react'
import { useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import type { SearchQuery } from '../../shared/archive'
import type { Destination } from '../../shared/shell'
import { type ArchiveHandle, ArchiveScreen } from '../archive/ArchiveScreen'
import { FailingAlerts } from '../archive/alerts/FailingAlerts'
import { Notices } from '../archive/alerts/Notices'
import { savedQueryOf } from '../archive/alerts/queries'
import { notifyFailure } from '../common/notify'
import { Screen } from '../common/Screen'
import { useShortcuts, withKeys } from '../common/shortcuts'
import { AttentionCount } from '../monitor/AttentionCount'
import { type MonitorHandle, MonitorScreen } from '../monitor/MonitorScreen'
import { type SettingsHandle, SettingsScreen } from '../settings/SettingsScreen'
import { type SiteMapHandle, SiteMapScreen } from '../site-map/SiteMapScreen'
import type { WorkbenchHandle } from '../workbench/Workbench'
import { WorkbenchScreen } from '../workbench/WorkbenchScreen'
import { Frame } from './Frame'
import type { Command } from './palette/choices'
import { ShellRequests } from './ShellRequests'
import { useLateHandle } from './useLateHandle'

const SCREENS = [
  { name: 'workbench', label: 'Workbench', Glyph: IconLayoutBoardSplit },
  { name: 'siteMap', label: 'Site map', Glyph: IconSitemap },
  { name: 'monitor', label: 'Monitor', Glyph: IconHeartRateMonitor },
  { name: 'archive', label: 'Archive', Glyph: IconArchive },
  { name: 'settings', label: 'Settings', Glyph: IconSettings },
] as const
type ScreenName = (typeof SCREENS)[number]['name']

const SETTINGS_WORDS = 'preferences data folder pacing delay proxy browser mail retention login'

/** Switches between the screens, and hands work from one to the other. */
export function Screens() {
  const [shown, setShown] = useState<ScreenName>('workbench')
  const [workbench, withWorkbench] = useLateHandle<WorkbenchHandle>()
  const siteMap = useRef<SiteMapHandle>(null)
  const monitor = useRef<MonitorHandle>(null)
  const archive = useRef<ArchiveHandle>(null)
  const settings = useRef<SettingsHandle>(null)
  const handles = { siteMap, monitor, archive, settings }

  function show(name: ScreenName) {
    // A screen cannot take the focus until it is in sight.
    flushSync(() => setShown(name))
    if (name === 'workbench') withWorkbench((handle) => handle.focus())
    else handles[name].current?.focus()
  }
  useShortcuts(Object.fromEntries(SCREENS.map(({ name }) => [name, () => show(name)])))

  function inWorkbench(work: (handle: WorkbenchHandle) => void) {
    show('workbench')
    withWorkbench(work)
  }
  const openSource = (id: string) => inWorkbench((handle) => handle.openSource(id))

  function search(query: SearchQuery) {
    archive.current?.search(query)
    show('archive')
  }

  function open(destination: Destination) {
    if (!destination) return
    if ('screen' in destination) show(destination.screen)
    else if ('source' in destination) openSource(destination.source)
    else if ('search' in destination) savedQueryOf(destination.search).then(search, notifyFailure)
    else {
      archive.current?.openItem(destination.item)
      show('archive')
    }
  }

  const commands: Command[] = [
    ...SCREENS.map(({ name, label, Glyph }) => ({
      label,
      icon: Glyph,
      words: `go to ${name === 'settings' ? SETTINGS_WORDS : ''}`,
      shortcut: name,
      run: () => show(name),
    })),
    { label: 'New source', icon: IconPlus, words: 'add', run: () => inWorkbench(({ askNew }) => askNew()) },
    { label: 'Import', icon: IconFileImport, words: 'opml', run: () => inWorkbench(({ askImport }) => askImport()) },
  ]

  const buttons = SCREENS.map(({ name, label, Glyph }) => (
    <button
      key={name}
      type="button"
      title={withKeys(label, name)}
      aria-current={name === shown && 'page'}
      onClick={() => show(name)}
    >
      <Glyph size={15} stroke={1.75} />
      {label}
      {name === 'monitor' && <AttentionCount />}
      {name === 'archive' && <FailingAlerts />}
    </button>
  ))

  return (
    <Frame navigation={buttons} commands={commands} onOpenSource={openSource} onSearch={(text) => search({ text })}>
      <div className="screens">
        <Screen isShown={shown === 'workbench'}>
          <WorkbenchScreen
            ref={workbench}
            onMapSite={(url) => {
              show('siteMap')
              siteMap.current?.map(url)
            }}
          />
        </Screen>
        <Screen isShown={shown === 'siteMap'}>
          <SiteMapScreen
            ref={siteMap}
            onOpenPage={(url) => inWorkbench((handle) => handle.openPage(url))}
            onMakeFeed={(plan) => inWorkbench((handle) => handle.draftFeed(plan))}
          />
        </Screen>
        <Screen isShown={shown === 'monitor'}>
          <MonitorScreen
            ref={monitor}
            onOpenSource={openSource}
            onShowItems={(id) => search({ text: '', sources: [id] })}
            onShowWorkbench={() => show('workbench')}
          />
        </Screen>
        <Screen isShown={shown === 'archive'}>
          <ArchiveScreen ref={archive} onOpenSource={openSource} onShowWorkbench={() => show('workbench')} />
        </Screen>
        <Screen isShown={shown === 'settings'}>
          <SettingsScreen ref={settings} />
        </Screen>
      </div>
      <Notices onOpen={open} />
      <ShellRequests onOpen={open} />
    </Frame>
  )
}
