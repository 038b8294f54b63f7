import { Button } from '@mantine/core'
import { IconPlayerPause } from '@tabler/icons-react'
import { pauseSchedule } from './schedule'

export function PausedNotice() {
  return (
    <div className="notice paused-notice" data-tone="warn" role="status">
      <IconPlayerPause size={14} />
      <strong>The schedule is paused</strong>
      <Button variant="default" size="compact-xs" aria-label="Resume the schedule" onClick={() => pauseSchedule(false)}>
        Resume
      </Button>
    </div>
  )
}
