import { Menu, Tray } from 'electron'
import type { Destination } from '../../shared/shell'
import { resource } from './resources'
import { type Status, trayIconFile, trayViewOf } from './status'

interface TrayActions {
  show(destination?: Destination): void
  scanAll(): void
  setPaused(isPaused: boolean): void
}

/** Returns the function that keeps it up to date. Whoever holds that keeps the tray from being collected. */
export function openTray({ show, scanAll, setPaused }: TrayActions): (status: Status | null) => void {
  const tray = new Tray(resource(trayIconFile('idle', process.platform)))
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => show())
  let shown = ''

  return (status) => {
    const { icon, activity, attention } = trayViewOf(status)
    const isPaused = status?.isPaused ?? false
    // A new menu would close one that is open.
    const next = JSON.stringify([activity, attention, isPaused])
    if (next === shown) return
    shown = next
    tray.setImage(resource(trayIconFile(icon, process.platform)))
    tray.setToolTip(['Feedwright', activity, attention ?? []].flat().join('\n'))
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: activity, enabled: false },
        ...(attention ? [{ label: attention, click: () => show({ screen: 'monitor' }) }] : []),
        { type: 'separator' },
        { label: 'Open Feedwright', click: () => show() },
        { label: 'Scan All', enabled: !!status, click: scanAll },
        { label: isPaused ? 'Resume' : 'Pause', enabled: !!status, click: () => setPaused(!isPaused) },
        { label: 'Settings…', click: () => show({ screen: 'settings' }) },
        { type: 'separator' },
        { label: 'Quit Feedwright', role: 'quit' },
      ]),
    )
  }
}
