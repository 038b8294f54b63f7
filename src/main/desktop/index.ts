import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { app } from 'electron'
import { usualDataFolder } from '../store/usual-folder'
import { showFailure } from './dialogs'
import { changeFolder } from './folder-change'
import { type Command, launchOf } from './launch'
import { runShell } from './shell'

/** The installer's `appId`. Windows shows notifications only for an id that a shortcut in the Start menu has. */
const APP_ID = 'app.feedwright'
/** Windows hands a notification's click to this class. Electron would make up a new one at each start. */
const TOAST_ACTIVATOR = '{F5F91FD8-1615-446F-96B6-70821CA046B2}'

/** Electron's lock belongs to `userData`, so this allows one app per data folder. */
function claim(dataFolder: string): boolean {
  const userData = join(dataFolder, 'electron')
  mkdirSync(userData, { recursive: true, mode: 0o700 })
  app.setPath('userData', userData)
  return app.requestSingleInstanceLock()
}

// Not `app.relaunch`, whose helper runs from an AppImage's mount and ends with it.
async function startAgain({ program, args }: Command): Promise<void> {
  app.releaseSingleInstanceLock()
  await once(spawn(program, args, { detached: true, stdio: 'ignore' }), 'spawn')
}

async function run(): Promise<void> {
  const launch = launchOf(process, app.isPackaged ? null : app.getAppPath())
  const dataFolder = launch.givenFolder ?? usualDataFolder()
  if (!claim(dataFolder)) return
  if (process.platform === 'win32') {
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath)
    if (app.isPackaged) app.setToastActivatorCLSID(TOAST_ACTIVATOR)
  }

  const quitting = new AbortController()
  // With no listener, Electron would quit.
  app.on('window-all-closed', () => {})
  app.on('will-quit', (event) => {
    // We exit once the server has closed.
    event.preventDefault()
    quitting.abort()
  })

  await app.whenReady()
  // In place of Electron's own handlers, which serve once: under npm one Ctrl+C arrives twice, and would kill the app.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => app.quit())
  const change = await runShell(launch, dataFolder, quitting.signal)
  if (!change) return
  await changeFolder(change).catch((error) => showFailure('The data folder has not been changed', error))
  await startAgain(launch.command)
}

// Not awaited: Electron becomes ready only after this module has finished loading.
run().then(
  () => app.exit(0),
  async (error) => {
    await app.whenReady()
    await showFailure('Feedwright cannot run', error)
    app.exit(1)
  },
)
