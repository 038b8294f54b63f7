import { Button, Tooltip } from '@mantine/core'
import { IconPlayerRecordFilled } from '@tabler/icons-react'
import { withKeys } from '../../common/shortcuts'

export function RecordButton({
  isOn,
  isDisabled,
  onClick,
}: {
  isOn: boolean
  isDisabled?: boolean
  onClick: () => void
}) {
  return (
    <Tooltip
      label={isOn ? 'Stop recording (Esc)' : withKeys('Record a login, or clicks for the scanner to repeat', 'record')}
    >
      <Button
        variant={isOn ? 'filled' : 'default'}
        color="red.9"
        size="compact-xs"
        flex="none"
        leftSection={<IconPlayerRecordFilled size={14} />}
        aria-pressed={isOn}
        disabled={isDisabled}
        onClick={onClick}
      >
        Record
      </Button>
    </Tooltip>
  )
}
