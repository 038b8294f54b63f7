import { useDisclosure } from '@mantine/hooks'
import { IconCommand, IconKeyboard, IconPlugConnectedX } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import {
  useConnection,
  useIsSchedulePaused,
  useQueueObstacle,
  useScanFailure,
  useScans,
  useServerProblems,
} from '../api/queries'
import { Blank } from '../common/Blank'
import { IconButton } from '../common/IconButton'
import { Problems } from '../common/Problems'
import { useShortcuts } from '../common/shortcuts'
import { ColorSchemeMenu } from './ColorSchemeMenu'
import logo from './logo.svg'
import { PausedNotice } from './PausedNotice'
import { Palette, type PaletteExits } from './palette/Palette'
import { useFrameCommands } from './palette/useFrameCommands'
import { ScanStatus } from './ScanStatus'
import { ShortcutsSheet } from './ShortcutsSheet'
import { SignIn } from './SignIn'
import { stopScans } from './schedule'

interface Props extends PaletteExits {
  navigation: ReactNode
  children: ReactNode
}

export function Frame({ navigation, children, commands, ...exits }: Props) {
  const { hasConnected, problem } = useConnection()
  const scans = useScans()
  const isPaused = useIsSchedulePaused()
  const serverProblems = useServerProblems()
  const obstacle = useQueueObstacle()
  const failure = useScanFailure()
  const [isSheetOpen, sheet] = useDisclosure()
  const [isPaletteOpen, palette] = useDisclosure()
  const ownCommands = useFrameCommands(sheet.open)
  useShortcuts({ help: sheet.open, palette: hasConnected ? palette.open : undefined })
  const signIn = problem?.code === 'wrong-token' && <SignIn />

  return (
    <div className="frame">
      <header>
        <img src={logo} alt="" width={18} height={18} />
        <h1>Feedwright</h1>
        <nav aria-label="Screens">{hasConnected && navigation}</nav>
        {scans.length > 0 && !problem && <ScanStatus scans={scans} onStop={stopScans} />}
        {isPaused && !problem && <PausedNotice />}
        {hasConnected && (
          <IconButton icon={IconCommand} label="Command palette" shortcut="palette" onClick={palette.open} />
        )}
        <IconButton icon={IconKeyboard} label="Keyboard shortcuts" shortcut="help" onClick={sheet.open} />
        <ColorSchemeMenu />
      </header>
      <main>
        {!problem && <Problems problems={serverProblems} tone="warn" />}
        {!problem && obstacle && <Problems problems={[obstacle]} tone="warn" />}
        {!problem && failure && (
          <Problems problems={[{ ...failure, message: `Scans cannot be stored. ${failure.message}` }]} />
        )}
        {problem && hasConnected && <Problems problems={[problem]} />}
        {hasConnected && signIn}
        {problem && !hasConnected && (
          <Blank icon={IconPlugConnectedX} title={problem.message} role="alert" action={signIn}>
            {problem.fix}
          </Blank>
        )}
        {hasConnected && children}
      </main>
      {isPaletteOpen && <Palette commands={[...commands, ...ownCommands]} {...exits} onClose={palette.close} />}
      {isSheetOpen && <ShortcutsSheet onClose={sheet.close} />}
    </div>
  )
}
