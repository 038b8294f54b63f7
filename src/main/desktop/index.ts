import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { app, type BrowserWindow, dialog, Notification, shell } from 'electron'
import { ProblemError, problemOf } from '../../shared/problem'
import { findRunningServer, startServer } from '../api/server'
import { defaultDataFolder } from '../store/folder'
import { keepConnected } from './connection'
import { setMenu } from './menu'
import { showNotice } from './notifier'
import { denyPermissions, openInBrowser, openWindow } from './window'

const SERVER_POLL_MS = 2_000

let workbenchUrl: string | undefined
let window: BrowserWindow | undefined

function chosenDataFolder(): string {
  // Not strict, because Chromium's own switches arrive here too.
  const { data } = parseArgs({
    args: process.argv.slice(1),
    options: { data: { type: 'string' } },
    strict: false,
  }).values
  if (data === undefined) return defaultDataFolder()
  if (typeof data === 'string' && data !== '') return resolve(data)
  throw new ProblemError({ code: 'wrong-call', message: '--data has no folder after it.', fix: 'Write --data DIR.' })
}

/** Electron's lock belongs to `userData`, so this allows one app per data folder. */
function claim(dataFolder: string): boolean {
  const userData = join(dataFolder, 'electron')
  mkdirSync(userData, { recursive: true, mode: 0o700 })
  app.setPath('userData', userData)
  return app.requestSingleInstanceLock()
}

function showWindow(): BrowserWindow | undefined {
  if (!workbenchUrl) return undefined
  if (!window || window.isDestroyed()) window = openWindow(workbenchUrl)
  if (window.isMinimized()) window.restore()
  window.focus()
  return window
}

// A new window, because an address that differs only in its token would not load the page again.
function moveTo(url: string): void {
  const old = window
  workbenchUrl = url
  if (old?.isDestroyed()) return
  window = openWindow(url, old?.getBounds())
  old?.close()
}

async function run(): Promise<void> {
  const dataFolder = chosenDataFolder()
  if (!claim(dataFolder)) return

  const quitting = new AbortController()
  app.on('second-instance', showWindow)
  app.on('activate', showWindow)
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit()
  })
  app.on('will-quit', (event) => {
    // We exit once the server has closed.
    event.preventDefault()
    quitting.abort()
  })

  await app.whenReady()
  denyPermissions()
  setMenu({
    openDataFolder: () => shell.openPath(dataFolder),
    openInBrowser: () => workbenchUrl && openInBrowser(workbenchUrl),
  })
  await keepConnected({
    find: () => findRunningServer(dataFolder),
    start: () =>
      startServer({
        dataFolder,
        notify: Notification.isSupported() ? (notice) => showNotice(notice, showWindow) : undefined,
      }),
    onAddress: moveTo,
    pollMs: SERVER_POLL_MS,
    signal: quitting.signal,
  })
}

// Not awaited: Electron becomes ready only after this module has finished loading.
run().then(
  () => app.exit(0),
  async (error) => {
    const { message, fix } = problemOf(error)
    await app.whenReady()
    dialog.showErrorBox('Feedwright cannot run', `${message}\n\n${fix}`)
    app.exit(1)
  },
)
