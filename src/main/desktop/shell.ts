import { app, Notification, powerMonitor, shell } from 'electron'
import type { Notice } from '../../shared/archive'
import { findRunningServer, startServer } from '../api/server'
import type { Desktop } from '../api/settings-calls'
import { type Client, clientOf } from './client'
import { keepConnected } from './connection'
import { askFolderChange, showFailure } from './dialogs'
import type { FolderChange } from './folder-change'
import type { Launch } from './launch'
import { loginItemOf, startsHidden } from './login'
import { setMenu } from './menu'
import { showNotification } from './notifier'
import { confinePages, openInBrowser } from './security'
import { openTray } from './tray'
import { Watcher } from './watcher'
import { WorkbenchWindow } from './window'

const POLL_MS = 2_000

// Electron cannot tell whether the desktop has a tray, so this names a way back that needs none.
const STILL_RUNNING = {
  title: 'Feedwright goes on scanning',
  body: 'Open it from the tray, or start it again. To stop it, choose File > Quit.',
}

/** Runs the window, the tray and the server until the app quits. Resolves to the change that it quit for, if any. */
export async function runShell(launch: Launch, dataFolder: string, quit: AbortSignal): Promise<FolderChange | null> {
  let watcher: Watcher | undefined
  let change: FolderChange | null = null
  // On macOS every app outlives its window.
  let hasExplained = process.platform === 'darwin' || !Notification.isSupported()

  const window = new WorkbenchWindow(!startsHidden(launch), () => {
    if (!hasExplained) showNotification(STILL_RUNNING, () => window.show())
    hasExplained = true
  })
  app.on('second-instance', () => window.show())
  app.on('activate', () => window.show())
  confinePages(() => window.url)
  setMenu({
    openSettings: () => window.show({ screen: 'settings' }),
    openDataFolder: () => shell.openPath(dataFolder),
    openInBrowser: () => window.url && openInBrowser(window.url),
  })

  const updateTray = openTray({
    show: (destination) => window.show(destination),
    scanAll: () => act((call) => call('startScans', {})),
    setPaused: (paused) => act((call) => call('pauseSchedule', { paused })),
  })
  async function look(): Promise<void> {
    const status = await watcher?.look()
    if (status !== undefined && !quit.aborted) updateTray(status)
  }
  function act(work: (call: Client) => Promise<unknown>): void {
    if (!watcher) return
    work(watcher.call).then(look, (error) => window.show() && showFailure('Feedwright could not do that', error))
  }
  // Only a hint, as not every system sends it: the schedule polls its stored due times, and so does this.
  powerMonitor.on('resume', look)
  const timer = setInterval(look, POLL_MS)

  const loginItem = loginItemOf(launch)
  const desktop: Desktop = {
    settings: () => ({ startsAtLogin: loginItem?.isOn() ?? null, isFolderGiven: launch.givenFolder !== null }),
    setStartsAtLogin: (isOn) => loginItem?.set(isOn),
    async changeDataFolder() {
      const parent = launch.givenFolder === null && window.show()
      if (parent) change = await askFolderChange(parent, dataFolder)
      if (change) app.quit()
    },
  }
  const notify = Notification.isSupported()
    ? (notice: Notice) => showNotification(notice, () => window.show(notice.opens))
    : undefined

  await keepConnected({
    find: () => findRunningServer(dataFolder),
    start: () => startServer({ dataFolder, notify, desktop }),
    onAddress(url) {
      window.moveTo(url)
      watcher = new Watcher(clientOf(url), notify)
      void look()
    },
    pollMs: POLL_MS,
    signal: quit,
  }).finally(() => clearInterval(timer))
  return change
}
