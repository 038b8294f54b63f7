import { IconCheck } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { Channel } from '../../../shared/archive'
import { problemOf } from '../../../shared/problem'
import { call } from '../../api/client'
import { BusyButton } from '../../common/BusyButton'
import { Problems } from '../../common/Problems'
import { askPermission } from './permission'

interface Props {
  /** Null while it is not filled in. */
  channel: Channel | null
  label: string
  /** What must be done before it is sent. */
  prepare?: () => Promise<unknown>
}

/** The button, and under its row the reason if the test failed. What it says holds only until the channel is changed. */
export function TestButton({ channel, label, prepare }: Props) {
  const test = useMutation({
    async mutationFn(tried: Channel) {
      if (tried.kind === 'desktop') askPermission()
      await prepare?.()
      await call('sendTestAlert', { channel: tried })
    },
  })
  const isCurrent = JSON.stringify(test.variables) === JSON.stringify(channel)
  const isSent = isCurrent && test.isSuccess
  return (
    <>
      <BusyButton
        variant="default"
        className="test-button"
        aria-label={`${isSent ? 'Sent' : 'Send a test'}: ${label}`}
        disabled={!channel}
        loading={test.isPending}
        leftSection={isSent && <IconCheck size={14} color="var(--good)" />}
        onClick={() => channel && test.mutate(channel)}
      >
        {isSent ? 'Sent' : 'Send a test'}
      </BusyButton>
      {isCurrent && test.error && <Problems problems={[problemOf(test.error)]} />}
    </>
  )
}
