import { type BrowserWindow, Notification } from 'electron'
import { type Notice, OPEN_PARAMETER } from '../../shared/archive'

const MOST_KEPT = 50

// One that has been collected no longer tells of its click.
const kept: Notification[] = []

/** A click brings the window forward, and names what to open in its address. */
export function showNotice({ title, body, opens }: Notice, showWindow: () => BrowserWindow | undefined): void {
  // Linux's notification servers read tags in a body.
  const notification = new Notification({ title, body: body.replaceAll('<', '‹') })
  const fragment = new URLSearchParams({ [OPEN_PARAMETER]: JSON.stringify(opens) })
  notification.on('click', () => {
    // It fails only if the window closes first.
    showWindow()
      ?.webContents.executeJavaScript(`location.hash = ${JSON.stringify(fragment.toString())}`)
      .catch(() => {})
  })
  notification.show()
  if (kept.push(notification) > MOST_KEPT) kept.shift()
}
