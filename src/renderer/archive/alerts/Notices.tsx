import { notifications } from '@mantine/notifications'
import { useQuery } from '@tanstack/react-query'
import { useEffect, useEffectEvent, useRef } from 'react'
import type { Notice } from '../../../shared/archive'
import { NOTIFYING_SHELL } from '../../../shared/shell'
import { call } from '../../api/client'
import { useHasNotices } from '../../api/queries'
import { permission } from './permission'
import './alerts.css'

type Open = (opens: Notice['opens']) => void

const POLL_MS = 2500
const TOAST_MS = 15_000

function show({ key, title, body, opens }: Notice, onOpen: Open): void {
  const system = permission() === 'granted' ? new Notification(title, { body, tag: key }) : undefined
  function open() {
    system?.close()
    notifications.hide(key)
    window.focus()
    onOpen(opens)
  }
  system?.addEventListener('click', open)
  notifications.show({
    id: key,
    role: 'status',
    position: 'bottom-right',
    // One that nobody was there to see stays.
    autoClose: document.hasFocus() && TOAST_MS,
    withBorder: true,
    closeButtonProps: { 'aria-label': 'Close' },
    message: (
      <button type="button" className="alert-toast" onClick={open}>
        <strong dir="auto">{title}</strong> <span>{body}</span>
      </button>
    ),
  })
}

/** Shows the desktop's alerts where no shell does, and draws nothing itself. */
export function Notices({ onOpen }: { onOpen: Open }) {
  const { data, dataUpdatedAt } = useQuery({
    queryKey: ['notices'],
    queryFn: () => call('listNotices', undefined),
    enabled: useHasNotices() && !navigator.userAgent.includes(NOTIFYING_SHELL),
    refetchInterval: POLL_MS,
    refetchIntervalInBackground: true,
  })
  const shownKeys = useRef(new Set<string>())
  const showNew = useEffectEvent(() => {
    if (!data?.length) return
    for (const notice of data.filter(({ key }) => !shownKeys.current.has(key))) {
      shownKeys.current.add(notice.key)
      show(notice, onOpen)
    }
    // If this fails, the next poll brings them again, and it is tried again.
    call('markNoticesShown', { keys: data.map(({ key }) => key) }).catch(() => {})
  })
  useEffect(() => {
    if (dataUpdatedAt) showNew()
  }, [dataUpdatedAt])
  return null
}
