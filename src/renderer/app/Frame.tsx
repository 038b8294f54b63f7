import { useDisclosure } from '@mantine/hooks'
import { IconKeyboard, IconPlugConnectedX } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { call } from '../api/client'
import { useConnection, useIsSchedulePaused, useScanFailure, useScans, useServerProblems } from '../api/queries'
import { Blank } from '../common/Blank'
import { IconButton } from '../common/IconButton'
import { act } from '../common/notify'
import { Problems } from '../common/Problems'
import { useShortcuts } from '../common/shortcuts'
import { ColorSchemeMenu } from './ColorSchemeMenu'
import logo from './logo.svg'
import { PausedNotice } from './PausedNotice'
import { ScanStatus } from './ScanStatus'
import { ShortcutsSheet } from './ShortcutsSheet'

export function Frame({ navigation, children }: { navigation: ReactNode; children: ReactNode }) {
  const { hasConnected, problem } = useConnection()
  const scans = useScans()
  const isPaused = useIsSchedulePaused()
  const serverProblems = useServerProblems()
  const failure = useScanFailure()
  const [isSheetOpen, sheet] = useDisclosure()
  useShortcuts({ help: sheet.open })

  return (
    <div className="frame">
      <header>
        <img src={logo} alt="" width={18} height={18} />
        <h1>Feedwright</h1>
        <nav aria-label="Screens">{hasConnected && navigation}</nav>
        {scans.length > 0 && !problem && (
          <ScanStatus scans={scans} onStop={() => act(() => call('stopScans', undefined))} />
        )}
        {isPaused && !problem && <PausedNotice />}
        <IconButton icon={IconKeyboard} label="Keyboard shortcuts" shortcut="help" onClick={sheet.open} />
        <ColorSchemeMenu />
      </header>
      <main>
        {!problem && <Problems problems={serverProblems} tone="warn" />}
        {!problem && failure && (
          <Problems problems={[{ ...failure, message: `Scans cannot be stored. ${failure.message}` }]} />
        )}
        {problem && hasConnected && <Problems problems={[problem]} />}
        {problem && !hasConnected && (
          <Blank icon={IconPlugConnectedX} title={problem.message} role="alert">
            {problem.fix}
          </Blank>
        )}
        {hasConnected && children}
      </main>
      {isSheetOpen && <ShortcutsSheet onClose={sheet.close} />}
    </div>
  )
}
