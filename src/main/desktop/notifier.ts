import { Notification } from 'electron'
import type { Notice } from '../../shared/archive'

const MOST_KEPT = 50

// One that has been collected no longer tells of its click.
const kept: Notification[] = []

export function showNotification({ title, body }: Pick<Notice, 'title' | 'body'>, onClick: () => void): void {
  // Linux's notification servers read tags in a body.
  const notification = new Notification({ title, body: body.replaceAll('<', '‹') })
  notification.on('click', onClick)
  notification.show()
  if (kept.push(notification) > MOST_KEPT) kept.shift()
}
