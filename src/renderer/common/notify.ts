import { notifications } from '@mantine/notifications'
import { problemOf } from '../../shared/problem'
import { refreshStored } from '../api/queries'

const closeButtonProps = { 'aria-label': 'Close' }

/** Said once, however often it is asked for while it shows. */
export function notify(message: string): void {
  notifications.show({
    id: message,
    message,
    autoClose: 2000,
    withBorder: true,
    withCloseButton: false,
    role: 'status',
  })
}

export function warn(message: string): void {
  notifications.show({ message, color: 'yellow', autoClose: 10_000, withBorder: true, closeButtonProps })
}

export function notifyFailure(error: unknown): void {
  const { message, fix } = problemOf(error)
  notifications.show({
    title: message,
    message: fix,
    color: 'red',
    autoClose: 10_000,
    withBorder: true,
    closeButtonProps,
  })
}

/** Runs what a button asked for, then shows what it changed or why it failed. */
export function act(work: () => Promise<unknown>): void {
  work().then(refreshStored, notifyFailure)
}

export function copy(text: string | Promise<string>, what: string): void {
  Promise.resolve(text)
    .then(async (value) => {
      // A page that another machine serves over plain HTTP has no clipboard.
      if (!isSecureContext) return void prompt(`Copy ${what}`, value)
      await navigator.clipboard.writeText(value)
      notify(`Copied ${what}`)
    })
    .catch(notifyFailure)
}
