import type { Notice } from '../../../../shared/archive'
import { alertOf } from '../../../publish/alerts/alert'
import { noticeOf, shortList } from '../../../publish/alerts/notice'
import type { Store } from '../../../store/store'
import type { Engine } from '../../engine'

/** Shows a notification on the desktop. */
export type Notifier = (notice: Notice) => void

const DESKTOP = { kind: 'desktop' } as const
const MOST_AT_ONCE = 3
/** Starts the key of a notice that stands for a delivery and all before it. */
const UP_TO = 'up-to:'

/** What has piled up while no window was open becomes one notice. */
export function waitingNotices(store: Store): Notice[] {
  const notices = store.outbox.waitingFor(DESKTOP).flatMap((delivery) => {
    const content = store.outbox.contentOf(delivery)
    const alert = content && alertOf(store, content)
    if (content && !alert) store.outbox.drop(delivery.key)
    return alert ? noticeOf(alert, delivery.key) : []
  })
  const latest = notices.at(-1)
  if (!latest || notices.length <= MOST_AT_ONCE) return notices
  const titles = notices.map(({ title }) => title).reverse()
  const title = `${notices.length.toLocaleString('en')} alerts from Feedwright`
  return [{ key: UP_TO + latest.key, title, body: shortList(titles, titles.length), opens: latest.opens }]
}

export function markShown({ store, now }: Engine, keys: string[]): void {
  store.transaction(() => {
    const waiting = store.outbox.waitingFor(DESKTOP)
    const last = waiting.findLastIndex(({ key }) => keys.includes(UP_TO + key))
    for (const [at, { key }] of waiting.entries())
      if (at <= last || keys.includes(key)) store.outbox.markSent(key, now())
  })
}

export function showNotices(engine: Engine, notify: Notifier): void {
  for (const notice of waitingNotices(engine.store)) {
    notify(notice)
    markShown(engine, [notice.key])
  }
}
