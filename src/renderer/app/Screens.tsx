import { IconArchive, IconHeartRateMonitor, IconLayoutBoardSplit, IconSitemap } from '@tabler/icons-react'
import { useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import type { Notice } from '../../shared/archive'
import { type ArchiveHandle, ArchiveScreen } from '../archive/ArchiveScreen'
import { FailingAlerts } from '../archive/alerts/FailingAlerts'
import { Notices } from '../archive/alerts/Notices'
import { savedQueryOf } from '../archive/alerts/queries'
import { notifyFailure } from '../common/notify'
import { Screen } from '../common/Screen'
import { useShortcuts, withKeys } from '../common/shortcuts'
import { AttentionCount } from '../monitor/AttentionCount'
import { type MonitorHandle, MonitorScreen } from '../monitor/MonitorScreen'
import { type SiteMapHandle, SiteMapScreen } from '../site-map/SiteMapScreen'
import type { WorkbenchHandle } from '../workbench/Workbench'
import { WorkbenchScreen } from '../workbench/WorkbenchScreen'
import { Frame } from './Frame'

const SCREENS = [
  { name: 'workbench', label: 'Workbench', Glyph: IconLayoutBoardSplit },
  { name: 'siteMap', label: 'Site map', Glyph: IconSitemap },
  { name: 'monitor', label: 'Monitor', Glyph: IconHeartRateMonitor },
  { name: 'archive', label: 'Archive', Glyph: IconArchive },
] as const
type ScreenName = (typeof SCREENS)[number]['name']

/** Switches between the screens, and hands work from one to the other. */
export function Screens() {
  const [shown, setShown] = useState<ScreenName>('workbench')
  const workbench = useRef<WorkbenchHandle>(null)
  const siteMap = useRef<SiteMapHandle>(null)
  const monitor = useRef<MonitorHandle>(null)
  const archive = useRef<ArchiveHandle>(null)
  const handles = { workbench, siteMap, monitor, archive }

  function show(name: ScreenName) {
    // A screen cannot take the focus until it is in sight.
    flushSync(() => setShown(name))
    handles[name].current?.focus()
  }
  useShortcuts(Object.fromEntries(SCREENS.map(({ name }) => [name, () => show(name)])))

  function openSource(id: string) {
    show('workbench')
    workbench.current?.openSource(id)
  }

  async function openNotice(opens: Notice['opens']) {
    if (!opens) return
    if ('source' in opens) return openSource(opens.source)
    if ('item' in opens) archive.current?.openItem(opens.item)
    else archive.current?.search(await savedQueryOf(opens.search))
    show('archive')
  }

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
    <Frame navigation={buttons}>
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
            onOpenPage={(url) => {
              show('workbench')
              workbench.current?.openPage(url)
            }}
            onMakeFeed={(plan) => {
              show('workbench')
              workbench.current?.draftFeed(plan)
            }}
          />
        </Screen>
        <Screen isShown={shown === 'monitor'}>
          <MonitorScreen
            ref={monitor}
            onOpenSource={openSource}
            onShowItems={(id) => {
              archive.current?.search({ text: '', sources: [id] })
              show('archive')
            }}
            onShowWorkbench={() => show('workbench')}
          />
        </Screen>
        <Screen isShown={shown === 'archive'}>
          <ArchiveScreen ref={archive} onOpenSource={openSource} onShowWorkbench={() => show('workbench')} />
        </Screen>
      </div>
      <Notices onOpen={(opens) => openNotice(opens).catch(notifyFailure)} />
    </Frame>
  )
}
