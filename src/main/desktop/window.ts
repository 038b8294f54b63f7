import { app, BrowserWindow, Notification, nativeTheme } from 'electron'
import { ProblemError } from '../../shared/problem'
import { type Destination, NOTIFYING_SHELL, OPEN_PARAMETER } from '../../shared/shell'
import { showFailure } from './dialogs'
import { resource } from './resources'

/** The app's one window. It is made when it is first shown, and closing only hides it, so an import in it goes on. */
export class WorkbenchWindow {
  /** With the token in its fragment. */
  url: string | undefined
  private window: BrowserWindow | undefined
  private isQuitting = false

  constructor(
    private isWanted: boolean,
    private readonly onHidden: () => void,
  ) {
    app.on('before-quit', () => {
      this.isQuitting = true
    })
  }

  /** An address that differs only in its token loads nothing: the page takes the token, and keeps its state. */
  moveTo(url: string): void {
    this.url = url
    if (this.window) load(this.window, url)
    else if (this.isWanted) this.show()
  }

  /** Before there is a server, it shows as soon as there is one. */
  show(destination: Destination = null): BrowserWindow | undefined {
    this.isWanted = true
    if (!this.url || this.isQuitting) return undefined
    this.window ??= this.open(this.url)
    const { window } = this
    if (window.isMinimized()) window.restore()
    window.show()
    if (destination) {
      const fragment = new URLSearchParams({ [OPEN_PARAMETER]: JSON.stringify(destination) })
      // It waits for the page to load, and fails only if the window goes first.
      window.webContents.executeJavaScript(`location.hash = ${JSON.stringify(fragment.toString())}`).catch(() => {})
    }
    return window
  }

  private open(url: string): BrowserWindow {
    const window = new BrowserWindow({
      // Electron keeps the bounds and the maximised state under this name, and fits them to the displays there are.
      name: 'workbench',
      windowStatePersistence: true,
      width: 1440,
      height: 900,
      minWidth: 800,
      minHeight: 520,
      icon: resource('icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1c22' : '#ffffff',
      // The spell checker would download its dictionaries.
      webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
    })
    window.on('close', (event) => {
      if (this.isQuitting) return
      event.preventDefault()
      hide(window)
      this.onHidden()
    })
    window.on('closed', () => {
      this.window = undefined
      this.isWanted = false
    })
    const { webContents } = window
    if (Notification.isSupported()) webContents.setUserAgent(`${webContents.getUserAgent()} ${NOTIFYING_SHELL}`)
    // Electron shows no "Leave this page?", so a page that asked would make it impossible to quit.
    webContents.on('will-prevent-unload', (event) => event.preventDefault())
    // Or a blank window would come back each time that it is shown.
    webContents.on('render-process-gone', () => window.destroy())
    load(window, url)
    return window
  }
}

function hide(window: BrowserWindow): void {
  // On macOS a hidden window would leave its full screen behind, black.
  if (process.platform === 'darwin' && window.isFullScreen())
    window.once('leave-full-screen', () => window.hide()).setFullScreen(false)
  else window.hide()
}

function load(window: BrowserWindow, url: string): void {
  window.loadURL(url).catch((error) => {
    // A reload or a close during the load also rejects.
    if (window.isDestroyed() || error.code === 'ERR_ABORTED') return
    // Only its code, as its message holds the token.
    const problem = { code: 'not-loaded', message: error.code, fix: 'Choose View > Reload to try again.' }
    void showFailure('The workbench could not be loaded', new ProblemError(problem))
  })
}
