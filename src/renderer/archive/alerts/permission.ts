/** A page that is not served from this machine or over HTTPS may have no notifications at all. */
export const permission = (): NotificationPermission => ('Notification' in window ? Notification.permission : 'denied')

/** A browser asks only in answer to a click. */
export function askPermission(): void {
  if (permission() === 'default') void Notification.requestPermission()
}
