import { useMantineColorScheme } from '@mantine/core'
import { IconKeyboard, IconPlayerPause, IconPlayerPlay, IconPlayerStop, IconRefresh } from '@tabler/icons-react'
import { useIsSchedulePaused } from '../../api/queries'
import { SCHEMES } from '../ColorSchemeMenu'
import { pauseSchedule, scanAll, stopScans } from '../schedule'
import type { Command } from './choices'

/** The commands that belong to no screen. */
export function useFrameCommands(showShortcuts: () => void): Command[] {
  const { setColorScheme } = useMantineColorScheme()
  const isPaused = useIsSchedulePaused()
  return [
    { label: 'Scan all', icon: IconRefresh, run: scanAll },
    { label: 'Stop scans', icon: IconPlayerStop, run: stopScans },
    isPaused
      ? { label: 'Resume the schedule', icon: IconPlayerPlay, words: 'unpause', run: () => pauseSchedule(false) }
      : { label: 'Pause the schedule', icon: IconPlayerPause, run: () => pauseSchedule(true) },
    ...SCHEMES.map(({ value, label, Icon }) => ({
      label: `Colour scheme: ${label}`,
      icon: Icon,
      words: 'color theme mode',
      run: () => setColorScheme(value),
    })),
    { label: 'Keyboard shortcuts', icon: IconKeyboard, words: 'help keys', shortcut: 'help', run: showShortcuts },
  ]
}
