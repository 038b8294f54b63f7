import { join } from 'node:path'
import { BrowserWindow, dialog, nativeTheme, session, shell } from 'electron'
import { messageOf } from '../../shared/problem'
import { isWebAddress, staysInWorkbench } from './navigation'

const ICON = join(import.meta.dirname, '../../resources/icon.png')

export function openInBrowser(url: string): void {
  if (!isWebAddress(url)) return
  shell.openExternal(url).catch((error) => dialog.showErrorBox('The browser could not be opened', messageOf(error)))
}

export function denyPermissions(): void {
  // The copy buttons need this one.
  const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write'
  session.defaultSession.setPermissionCheckHandler((_contents, permission) => isAllowed(permission))
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(isAllowed(permission)))
}

export function openWindow(workbenchUrl: string, bounds?: Electron.Rectangle): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    ...bounds,
    minWidth: 800,
    minHeight: 520,
    icon: ICON,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1c22' : '#ffffff',
    // The spell checker would download its dictionaries.
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  })
  const { webContents } = window
  webContents.setWindowOpenHandler(({ url }) => {
    openInBrowser(url)
    return { action: 'deny' }
  })
  webContents.on('will-frame-navigate', (event) => {
    if (staysInWorkbench(event.url, workbenchUrl, event.isMainFrame)) return
    event.preventDefault()
    if (event.isMainFrame) openInBrowser(event.url)
  })
  // Electron shows no "Leave this page?", so a page that asked would make the window impossible to close.
  webContents.on('will-prevent-unload', (event) => event.preventDefault())
  window.loadURL(workbenchUrl).catch((error) => {
    // A reload or a close during the load also rejects.
    if (window.isDestroyed() || error.code === 'ERR_ABORTED') return
    dialog.showErrorBox('The workbench could not be loaded', `${error.code}\n\nChoose View > Reload to try again.`)
  })
  return window
}
