import { app, session, shell } from 'electron'
import { showFailure } from './dialogs'
import { isWebAddress, staysInWorkbench } from './navigation'

export function openInBrowser(url: string): void {
  if (!isWebAddress(url)) return
  shell.openExternal(url).catch((error) => showFailure('The browser could not be opened', error))
}

/** Holds every page of the app to the workbench, whose address may change. Called before the first window opens. */
export function confinePages(workbenchUrl: () => string | undefined): void {
  const isInside = (url: string, isMainFrame = true) => {
    const workbench = workbenchUrl()
    return workbench !== undefined && staysInWorkbench(url, workbench, isMainFrame)
  }

  // The copy buttons need this one.
  const isAllowed = (permission: string, url: string) => permission === 'clipboard-sanitized-write' && isInside(url)
  session.defaultSession.setPermissionCheckHandler((_contents, permission, origin) => isAllowed(permission, origin))
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isAllowed(permission, requestingUrl)),
  )

  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(({ url }) => {
      openInBrowser(url)
      return { action: 'deny' }
    })
    contents.on('will-frame-navigate', (event) => {
      if (isInside(event.url, event.isMainFrame)) return
      event.preventDefault()
      if (event.isMainFrame) openInBrowser(event.url)
    })
    contents.on('will-redirect', (event) => {
      if (!isInside(event.url, event.isMainFrame)) event.preventDefault()
    })
    contents.on('will-attach-webview', (event) => event.preventDefault())
  })
}
